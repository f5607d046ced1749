"""A page as words and their positions, whether they come from a PDF's text or from a picture."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

Corners = tuple[tuple[float, ...], ...]
AS_IT_LIES: Corners = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))


class Box(Protocol):
    @property
    def left(self) -> float: ...

    @property
    def right(self) -> float: ...


@dataclass(frozen=True, eq=False, slots=True)
class Word:
    """Its box is as high as a line of its type, and is measured from the top left of the upright page."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    sure: float = 1.0  # OCR's confidence
    also: tuple[str, ...] = ()  # what other looks at the picture read, where the digits differ

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True)
class Place:
    """Where something stands, in shares of the upright page's width and height."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Sheet:
    number: int  # in its file, from 1
    width: float
    height: float
    words: tuple[Word, ...] = ()
    is_picture: bool = False  # its words come from OCR, or have yet to
    # The upright page's corners, clockwise from its top left, in shares of the picture that the file holds.
    corners: Corners = AS_IT_LIES

    def place(self, words: Iterable[Word]) -> Place:
        lefts, tops, rights, bottoms = zip(*((one.left, one.top, one.right, one.bottom) for one in words), strict=True)
        shares = min(lefts) / self.width, min(tops) / self.height, max(rights) / self.width, max(bottoms) / self.height
        return Place(self.number, *(round(min(max(share, 0.0), 1.0), 4) for share in shares))


def turned(corners: Corners, quarters: int) -> Corners:
    """The corners of the same page, turned anticlockwise."""
    return corners[quarters % 4 :] + corners[: quarters % 4]


def overlap(one: Box, other: Box) -> float:
    """The share of the narrower that stands over or under the other. Negative if there is a gap between them."""
    shared = min(one.right, other.right) - max(one.left, other.left)
    return shared / max(min(one.right - one.left, other.right - other.left), 0.1)
