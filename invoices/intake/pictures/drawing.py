"""A page as it is shown beside its reading: turned and straightened, so that the reading's places fit it."""

import io

from invoices.intake.pages.sheets import AS_IT_LIES, Corners
from invoices.intake.pictures.opening import open_page


def page_jpeg(content: bytes, number: int, longest_side: int, corners: Corners = AS_IT_LIES) -> bytes:
    """Call it through `in_child`."""
    from PIL import Image  # slow to load, and most commands never need it

    page, output = open_page(content, number, longest_side, "RGB"), io.BytesIO()
    if corners != AS_IT_LIES:
        import numpy as np

        from invoices.intake.pictures.straightening import warped

        page = Image.fromarray(warped(np.asarray(page), corners))
    page.save(output, "JPEG", quality=88)
    return output.getvalue()
