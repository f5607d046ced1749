"""Finds the page in a picture, and which way its lines run."""

import cv2
import numpy as np
from numpy.typing import NDArray

from invoices.intake.pages.sheets import AS_IT_LIES, Corners, turned
from invoices.intake.pictures import cleaning
from invoices.intake.pictures.cleaning import Pixels

SMALL = 480  # pixels: enough to see a page's edges
LEAST_PAGE = 0.2  # of the picture
MOST_SKEW = 12  # degrees


def find_page(picture: Pixels) -> tuple[Corners, float]:
    """The corners that make its lines level, perhaps upside down; and its letters' height in the picture's pixels."""
    corners = _paper(picture)
    page = warped(picture, corners)
    scale = min(1, 1800 / max(page.shape))
    page = cv2.resize(page, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    letters = cleaning.letters(cleaning.ink(cleaning.evenly_lit(page)))
    if len(letters) < 12:
        return corners, 0
    height, width = page.shape
    centres = letters[:, :2] + letters[:, 2:4] / 2
    sizes = letters[:, 3]
    if _run_down(centres, letters[:, 2:4]):
        corners, sizes, (width, height) = turned(corners, 1), letters[:, 2], (height, width)
        centres = np.column_stack([centres[:, 1], height - centres[:, 0]])
    size = float(np.percentile(sizes, 65))
    return _levelled(corners, centres - (width / 2, height / 2), size, width, height), size / scale


def warped(picture: Pixels, corners: Corners, scale: float = 1) -> Pixels:
    points = np.array(corners, np.float32) * np.array(picture.shape[1::-1], np.float32)
    top, right, bottom, left = np.linalg.norm(points - np.roll(points, -1, axis=0), axis=1) * scale
    size = max(round((top + bottom) / 2), 1), max(round((left + right) / 2), 1)
    matrix = cv2.getPerspectiveTransform(points, np.array(AS_IT_LIES, np.float32) * np.array(size, np.float32))
    return cv2.warpPerspective(picture, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _paper(picture: Pixels) -> Corners:
    """The largest four-sided edge that has little writing outside it. A scan has none, and is taken whole."""
    scale = SMALL / max(picture.shape)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    blank = cv2.medianBlur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)), 5)
    writing = cv2.subtract(blank, small) > 0.2 * blank
    # By ratio, an edge is as plain in a shadow as in the light.
    logarithm = (np.log(blank.astype(np.float32) + 8) * 45).astype(np.uint8)
    edges = cv2.dilate(cv2.Canny(logarithm, 8, 24), np.ones((3, 3), np.uint8))
    bright = cv2.threshold(blank, 0, 255, cv2.THRESH_OTSU)[1]
    outlines = [cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0] for mask in (edges, bright)]
    for hull in sorted((cv2.convexHull(one) for found in outlines for one in found), key=cv2.contourArea)[::-1][:8]:
        quad = cv2.approxPolyDP(hull, 0.02 * cv2.arcLength(hull, True), True).reshape(-1, 2)
        if len(quad) == 4 and LEAST_PAGE < cv2.contourArea(quad) / small.size < 0.97:
            inside = cv2.fillConvexPoly(np.zeros_like(small), quad, (1,)) > 0
            darker_outside = np.median(blank[~inside]) < 0.93 * np.percentile(blank[inside], 70)
            at_edge = ((quad < 3) | (quad > np.array(small.shape[::-1]) - 4)).any(1)
            if darker_outside and at_edge.sum() < 3 and writing[inside].sum() > 0.6 * writing.sum():
                clockwise = quad[np.argsort(np.arctan2(*(quad - quad.mean(0)).T[::-1]))]
                ordered = np.roll(clockwise, -int(clockwise.sum(1).argmin()), axis=0)
                return _as_corners((ordered + 0.5) / small.shape[::-1])
    return AS_IT_LIES


def _run_down(centres: NDArray[np.float64], sizes: Pixels) -> bool:
    """A letter's nearest neighbour is in its own line."""
    step = max(len(centres) // 300, 1)
    gaps = np.abs(centres[::step, None] - centres[None]) - (sizes[::step, None] + sizes[None]) / 2
    distances = np.where(gaps.max(2) > 0, gaps.max(2), np.inf)
    across, down = gaps[np.arange(len(gaps)), distances.argmin(1)].T
    # Small letters run together into words, which are longer than they are high.
    return bool(
        (down > across).mean() + (sizes[:, 1] > 2.2 * sizes[:, 0]).mean() / 4
        > 0.58 + (sizes[:, 0] > 2.2 * sizes[:, 1]).mean()
    )


def _levelled(corners: Corners, centres: NDArray[np.float64], size: float, width: int, height: int) -> Corners:
    """Lines are level where the letters fall into the fewest rows. In a photo, they may also fan out."""
    x, y = centres.T

    def sharpness(slope: float, fan: float = 0) -> float:
        level = (y - x * (slope + fan * y / height)) / (size / 6)
        counts = np.convolve(np.bincount((level - level.min()).astype(int)), (1, 2, 3, 2, 1))
        return float((counts**2).sum()) * (1 - 0.2 * abs(fan) - 0.02 * abs(slope))

    slope = max(np.tan(np.radians(np.arange(-MOST_SKEW, MOST_SKEW, 0.25))), key=sharpness)
    trials = [(slope + step, fan) for step in np.linspace(-0.012, 0.012, 25) for fan in np.linspace(-0.09, 0.09, 31)]
    slope, fan = max(trials, key=lambda trial: sharpness(*trial))
    across, down = ((np.array(AS_IT_LIES) - 0.5) * (width, height)).T
    moved = np.column_stack([across - slope * down, down + across * (slope + fan * down / height)])
    matrix = cv2.getPerspectiveTransform(np.array(AS_IT_LIES, np.float32), np.array(corners, np.float32))
    return _as_corners(cv2.perspectiveTransform((moved / (width, height) + 0.5)[None], matrix)[0])


def _as_corners(points: NDArray[np.floating]) -> Corners:
    return tuple((round(float(x), 5), round(float(y), 5)) for x, y in points)
