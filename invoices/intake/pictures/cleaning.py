"""Leaves dark writing on white: no shadows, no coloured bands and no ruled lines."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
WHITE = 255


def cleaned(page: Pixels, size: float) -> Pixels:
    """`size` is the height of its usual letters."""
    page = evenly_lit(_bands_inverted(page, size), size)
    return _without_rules(page, size)


def evenly_lit(page: Pixels, size: float = 0) -> Pixels:
    paper = _paper_under(page, 1.6 * size or max(page.shape) / 70)
    return cv2.divide(page, paper, scale=WHITE)


def ink(page: Pixels) -> Pixels:
    """Faint print counts too, so the bar stands nearer to the paper than Otsu's does."""
    soft = cv2.GaussianBlur(page, (0, 0), 0.8)
    bar = cv2.threshold(soft, 0, WHITE, cv2.THRESH_OTSU)[0]
    paper = float(np.median(soft[::7, ::7]))
    return (soft < min(bar + 0.35 * (paper - bar), paper - 22)).astype(np.uint8)


def letters(marks: Pixels) -> Pixels:
    """Left, top, width and height of each mark that is shaped like a letter."""
    boxes = cv2.connectedComponentsWithStats(marks)[2][1:]
    longer, shorter = boxes[:, 2:4].max(1), boxes[:, 2:4].min(1)
    return boxes[(longer >= 6) & (shorter >= 3) & (longer < max(marks.shape) / 20) & (longer < 4 * shorter)]


def _box(width: float, height: float) -> Pixels:
    return np.ones((max(int(height), 1) | 1, max(int(width), 1) | 1), np.uint8)


def _paper_under(page: Pixels, reach: float) -> Pixels:
    """The page without whatever is dark and narrower than `reach`."""
    shrink = max(reach / 12, 1)
    small = cv2.resize(cv2.blur(page, (3, 3)), None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, _box(reach / shrink, reach / shrink))
    return np.maximum(cv2.resize(closed, page.shape[::-1], interpolation=cv2.INTER_LINEAR), 1)


def _bands_inverted(page: Pixels, size: float) -> Pixels:
    """A heading is often white on a dark band."""
    margin = int(max(page.shape) / 12)
    padded = cv2.copyMakeBorder(
        page, margin, margin, 0, 0, cv2.BORDER_CONSTANT, value=(int(np.median(page[::9, ::9])),)
    )
    lit = cv2.divide(page, _paper_under(padded, 2 * margin)[margin:-margin], scale=WHITE)
    dark = cv2.morphologyEx((lit < 175).astype(np.uint8), cv2.MORPH_OPEN, _box(size / 5, size / 5))
    page = page.copy()
    for outline in cv2.findContours(dark, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        if width < 4 * size or height < 1.3 * size:
            continue
        box = np.s_[top : top + height, left : left + width]
        inside = cv2.fillConvexPoly(np.zeros((height, width), np.uint8), cv2.convexHull(outline - (left, top)), (1,))
        within = lit[box][inside > 0]
        ground = float(np.median(within))
        # A shadow has darker writing in it, and a band lighter.
        if (dark[box] > 0)[inside > 0].mean() > 0.62 and (within < 0.6 * ground).mean() < 0.02 + 0.5 * (ground < 60):
            paper = _paper_under(page[max(top - 2 * int(size), 0) : top + height + 2 * int(size), box[1]], 1)
            writing = np.clip((lit[box] - ground) / (WHITE - ground), 0, 1) * cv2.erode(
                inside, _box(5, 5), borderValue=(0,)
            )
            wider = cv2.dilate(inside, _box(5, 5)) > 0
            page[box] = np.where(wider, paper.max(0)[None] * (1 - writing), page[box])
    return page


def _without_rules(page: Pixels, size: float) -> Pixels:
    rules = np.zeros_like(page)
    for long, thick in ((_box(6 * size, 1), _box(1, 3)), (_box(1, 2.2 * size), _box(3, 1))):
        # A rule is as dark all along. Letters that run together are not.
        shade = cv2.morphologyEx(cv2.erode(page, thick), cv2.MORPH_CLOSE, long)
        rules |= (shade < 222) & (page > cv2.subtract(shade, 70))  # type: ignore[call-overload]
    # A rule runs on, or meets another. The stem of a title's letter does neither.
    outlines = cv2.findContours(rules, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    cv2.drawContours(
        rules, [one for one in outlines if max(cv2.boundingRect(one)[2:]) < 4.5 * size], -1, (0,), cv2.FILLED
    )
    return cv2.max(page, rules * np.uint8(WHITE))
