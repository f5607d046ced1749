"""Cuts a page into strips of writing, and lays them out at one size and contrast for the engine.

Left to itself, the engine drops a table's lone digits, and reads small print and large totals badly.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from invoices.intake.pictures import cleaning
from invoices.intake.pictures.cleaning import WHITE, Pixels

MOST_STRIPS = 900
LINE_LENGTH = 70  # in letter heights


@dataclass(frozen=True, eq=False)
class Strip:
    pixels: Pixels
    left: int
    top: int
    baseline: float
    size: float  # the height of its capitals

    @property
    def right(self) -> int:
        return self.left + self.pixels.shape[1]


@dataclass(frozen=True)
class Laid:
    """Where a strip lies in the picture that the engine reads."""

    strip: Strip
    left: int
    right: int
    line: int
    scale: float


def strips_of(page: Pixels, size: float) -> list[Strip]:
    """In reading order."""
    _, marks, boxes, _ = cv2.connectedComponentsWithStats(cleaning.ink(page))
    widths, heights = boxes[:, 2], boxes[:, 3]
    is_letter = (heights >= 0.36 * size) & (heights <= 4.5 * size) & (boxes[:, 4] > 0.08 * widths * heights)
    is_letter &= (widths < 14 * heights) & (boxes[:, 4] >= 0.03 * size**2)
    is_letter[0] = False
    # Letters are joined by bars through their middles, which two close lines do not share.
    bars, small = np.zeros((page.shape[0] // 2 + 1, page.shape[1] // 2 + 1), np.uint8), boxes // 2
    for left, top, width, height, _ in small[is_letter]:
        reach, thick = round(0.62 * max(height, 0.45 * size)), max(int(0.17 * min(height, 0.65 * size)), 1)
        middle = top + height // 2
        bars[max(middle - thick, 0) : middle + thick + 1, max(left - reach, 0) : left + width + reach] = 1
    joined = cv2.connectedComponents(bars)[1]
    owner = np.where(is_letter, joined[small[:, 1] + small[:, 3] // 2, small[:, 0] + small[:, 2] // 2], 0)
    is_large = ~is_letter & ((heights > 4.5 * size) | (widths > 2 * size))
    owner[1:][is_large[1:]] = -1
    groups = sorted(set(owner[is_letter].tolist()), key=lambda group: -int((owner == group).sum()))[:MOST_STRIPS]
    strips = [_strip(page, marks, boxes, owner, group, size) for group in groups]
    return _in_order([strip for strip in strips if strip])


def _strip(page: Pixels, marks: Pixels, boxes: Pixels, owner: Pixels, group: int, usual: float) -> Strip | None:
    lefts, tops, widths, heights, areas = boxes[owner == group].T
    tall = heights >= 0.6 * np.percentile(heights, 75)
    baseline = float(np.median((tops + heights)[tall]))
    size = max(float(np.percentile((baseline - tops)[tall], 85)), 0.4 * usual)
    extent = (tops + heights).max() - tops.min()
    is_speck = len(lefts) == 1 and (size < 0.62 * usual or widths[0] < 0.1 * size or size > 1.8 * usual)
    if is_speck or extent > 3.2 * size or (len(lefts) < 4 and areas.sum() > 0.8 * (widths * heights).sum() > size**2):
        return None
    left, top = max(int(lefts.min() - size), 0), max(int(min(tops.min(), baseline - 1.3 * size)) - 1, 0)
    box = np.s_[
        top : int(max((tops + heights).max(), baseline + 0.35 * size)) + 2, left : int((lefts + widths).max() + size)
    ]
    owners = np.where(marks[box] > 0, owner[marks[box]], 0)
    # Points, accents and signs are too small to join by themselves, and go with the strip that they lie in.
    kept = (owners == group) | ((marks[box] > 0) & (owners == 0) & (boxes[marks[box], 4] >= 0.008 * size**2))
    near = cv2.dilate(kept.astype(np.uint8), np.ones((int(size / 3) | 1,) * 2, np.uint8)) > 0
    pixels = np.where(near & ((owners == group) | (owners == 0)), page[box], WHITE).astype(np.float32)
    darkest = float(np.percentile(pixels[owners == group], 8))
    if darkest > 205:
        return None
    columns = np.flatnonzero(kept.any(0))
    pixels = np.clip((pixels[:, columns[0] : columns[-1] + 1] - darkest) / (245 - darkest) * WHITE, 0, WHITE)
    return Strip(pixels.astype(np.uint8), left + int(columns[0]), top, baseline, size)


def _in_order(strips: list[Strip]) -> list[Strip]:
    rows: list[list[Strip]] = []
    for strip in sorted(strips, key=lambda strip: strip.baseline):
        if not rows or strip.baseline - rows[-1][0].baseline > 0.6 * strip.size:
            rows.append([])
        rows[-1].append(strip)
    return [strip for row in rows for strip in sorted(row, key=lambda strip: strip.left)]


def lay_out(strips: Sequence[Strip], size: int, stretch: float = 1) -> tuple[Pixels, list[Laid]]:
    """All on common baselines, with capitals `size` pixels high and `stretch` times their width."""
    laid, line, left = [], 0, size
    for strip in strips:
        scale = size / strip.size * stretch
        width = max(round(strip.pixels.shape[1] * scale), 1)
        if left > size and left + width > LINE_LENGTH * size:
            line, left = line + 1, size
        laid.append(Laid(strip, left, left + width, line, scale))
        left += width + 2 * size
    picture = np.full((pitch(size) * (line + 1), max(one.right for one in laid) + size), WHITE, np.uint8)
    for one in laid:
        scale = one.scale / stretch
        shape = one.right - one.left, max(round(one.strip.pixels.shape[0] * scale), 1)
        pixels = cv2.resize(one.strip.pixels, shape, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA)
        top = max(pitch(size) * one.line + 2 * size - round((one.strip.baseline - one.strip.top) * scale), 0)
        target = picture[top : top + shape[1], one.left : one.right]
        np.minimum(target, pixels[: len(target)], out=target)
    return picture, laid


def pitch(size: int) -> int:
    return 3 * size
