"""Cuts a page into strips of writing, each of which the engine reads by itself, at one size and contrast.

Left to itself, the engine drops a table's lone digits, and reads small print and large totals badly.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from invoices.intake.pictures import cleaning
from invoices.intake.pictures.cleaning import WHITE, Pixels

MOST_STRIPS = 900


class Style(NamedTuple):
    size: int  # of capitals, in pixels
    stretch: float = 1
    blur: float = 0  # joins the dots of a till's or a needle printer's letters
    darker: float = 1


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

    def drawn(self, style: Style) -> Pixels:
        """With a margin of half a letter at each end."""
        scale, (height, width) = style.size / self.size, self.pixels.shape
        shape = max(round(width * scale * style.stretch), 1), max(round(height * scale), 1)
        pixels = cv2.resize(self.pixels, shape, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA)
        pixels = np.pad(pixels, ((style.size // 6,), (style.size // 2,)), constant_values=WHITE)
        if style.blur:
            pixels = cv2.GaussianBlur(pixels, (0, 0), style.blur * style.size)
        darkest = float(np.percentile(pixels, 2)) if style.blur else 0
        shades = np.clip((np.arange(256) - darkest) / (WHITE + 1 - darkest), 0, 1) ** style.darker
        return np.round(WHITE * shades / shades[-1]).astype(np.uint8)[pixels]


def strips_of(page: Pixels, size: float) -> list[Strip]:
    """In reading order."""
    _, marks, boxes, _ = cv2.connectedComponentsWithStats(cleaning.ink(page))
    owner = _joined(boxes, page.shape, size)
    groups = [group for group, _ in Counter(owner[owner > 0].tolist()).most_common(MOST_STRIPS)]
    edges = np.array([_edges(boxes[owner == group]) for group in groups]).reshape(-1, 4)
    for group, (left, top, right, bottom) in zip(groups, edges, strict=True):
        # A large comma or accent can pass for a letter.
        reach = (edges[:, 3] - edges[:, 1]) * 0.45
        holds = (edges[:, 0] < left) & (right < edges[:, 2] + reach) & (bottom - top < reach * 1.4)
        if (holds & (edges[:, 1] - reach < top) & (bottom < edges[:, 3] + reach)).any():
            owner[owner == group] = 0
    strips = [_strip(page, marks, boxes, owner, group, size) for group in groups if group in owner]
    return _in_order([strip for strip in strips if strip])


def _edges(boxes: Pixels) -> tuple[int, int, int, int]:
    return *boxes[:, :2].min(0), *(boxes[:, :2] + boxes[:, 2:4]).max(0)


def _joined(boxes: Pixels, shape: tuple[int, ...], size: float) -> Pixels:
    """For each mark, its strip's number: 0 for a small one that has none yet, and -1 for a drawing.

    Letters are joined by bars through their middles, which two close lines do not share.
    """
    widths, heights, areas = boxes[:, 2:].T
    is_letter = (heights >= 0.36 * size) & (heights <= 4.5 * size) & (areas > 0.08 * widths * heights)
    is_letter &= (widths < 30 * heights) & (areas >= 0.03 * size**2)
    is_letter[0] = False
    is_dash = ~is_letter & (heights < 0.36 * size) & (widths > 1.2 * heights) & (widths < 1.5 * size)
    bars, small = np.zeros((shape[0] // 2 + 1, shape[1] // 2 + 1), np.uint8), boxes // 2
    for left, top, width, height, _ in small[is_letter | is_dash]:
        reach, thick = round(0.62 * max(height, 0.45 * size)), max(int(0.17 * min(height, 0.65 * size)), 1)
        middle = top + height // 2
        bars[max(middle - thick, 0) : middle + thick + 1, max(left - reach, 0) : left + width + reach] = 1
    joined = cv2.connectedComponents(bars)[1][small[:, 1] + small[:, 3] // 2, small[:, 0] + small[:, 2] // 2]
    return np.where(is_letter, joined, -1 * ((heights > 4.5 * size) | (widths > 2 * size)))


def _strip(page: Pixels, marks: Pixels, boxes: Pixels, owner: Pixels, group: int, usual: float) -> Strip | None:
    left, top, right, bottom = _edges(members := boxes[owner == group])
    own = owner[marks[top:bottom, left:right]] == group
    inked = own[:, own.any(0)]
    baseline = bottom - float(np.percentile(inked[::-1].argmax(0), 30))
    size = max(baseline - top - float(np.percentile(inked.argmax(0), 6)), 0.4 * usual)
    is_speck = len(members) == 1 and right - left < 2 * size and not 0.62 * usual < size < 1.8 * usual
    if is_speck or bottom - top > 3.2 * size or (right - left > 0.6 * size and own.mean() > 0.8):
        return None
    left, top = max(int(left - size), 0), max(int(min(top, baseline - 1.3 * size)) - 1, 0)
    bottom, right = int(max(bottom, baseline + 0.35 * size)) + 2, int(right + size)
    labels = marks[top:bottom, left:right]
    owners = np.where(labels > 0, owner[labels], 0)
    # Points, accents and signs go with the strip that they lie in.
    x, y, width, height, area = boxes.T
    inside = (x >= left) & (x + width <= right) & (y >= top) & (y + height <= bottom + size / 5)
    kept = (owners == group) | (inside & (owner == 0) & (area >= 0.008 * size**2))[labels]
    near = cv2.dilate(kept.astype(np.uint8), np.ones((int(size / 3) | 1,) * 2, np.uint8)) > 0
    pixels = np.where(near & (kept | (labels == 0)), page[top:bottom, left:right], WHITE).astype(np.float32)
    darkest = float(np.percentile(pixels[owners == group], 4))
    if darkest > 205:
        return None
    columns = np.flatnonzero(kept.any(0))
    pixels = np.clip((pixels[:, columns[0] : columns[-1] + 1] - darkest) / (240 - darkest) * WHITE, 0, WHITE)
    return Strip(pixels.astype(np.uint8), left + int(columns[0]), top, baseline, size)


def _in_order(strips: list[Strip]) -> list[Strip]:
    rows: list[list[Strip]] = []
    for strip in sorted(strips, key=lambda strip: strip.baseline):
        if not rows or strip.baseline - rows[-1][0].baseline > 0.6 * strip.size:
            rows.append([])
        rows[-1].append(strip)
    return [strip for row in rows for strip in sorted(row, key=lambda strip: strip.left)]
