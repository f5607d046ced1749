"""A page as it is shown beside its reading: turned and straightened, so that the reading's places fit it."""

import io
import math

from invoices.intake.pages.sheets import AS_IT_LIES, Corners
from invoices.intake.pictures.opening import open_page


def page_jpeg(content: bytes, number: int, longest_side: int, corners: Corners = AS_IT_LIES) -> bytes:
    """Call it through `in_child`."""
    from PIL import Image  # slow to load, and most commands never need it

    page, output = open_page(content, number, longest_side, "RGB"), io.BytesIO()
    if corners != AS_IT_LIES:
        points = [(x * page.width, y * page.height) for x, y in corners]
        top, right, bottom, left = map(math.dist, points, points[1:] + points[:1])
        size = max(round((top + bottom) / 2), 1), max(round((left + right) / 2), 1)
        page = page.transform(
            size, Image.Transform.PERSPECTIVE, _perspective(size, points), Image.Resampling.BICUBIC, fillcolor="white"
        )
    page.save(output, "JPEG", quality=88)
    return output.getvalue()


def _perspective(size: tuple[int, int], points: list[tuple[float, float]]) -> list[float]:
    """Pillow's eight coefficients, which take the corners of a page of this size to these points."""
    import numpy as np

    equations = []
    for (across, down), (u, v) in zip(AS_IT_LIES, points, strict=True):
        x, y = across * size[0], down * size[1]
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return np.linalg.solve(np.array(equations), np.array(points).ravel()).tolist()
