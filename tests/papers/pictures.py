"""A text PDF as a scanner or a phone would deliver it."""

from io import BytesIO

import cv2
import numpy as np
import pypdfium2
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas


def pixels(source, dpi):
    with pypdfium2.PdfDocument(source) as pdf:
        return [np.array(page.render(scale=dpi / 72).to_pil().convert("RGB"))[..., ::-1] for page in pdf]


def jpeg(image, turns, quality):
    image = np.ascontiguousarray(np.rot90(np.clip(image, 0, 255).astype(np.uint8), turns))
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def scan(source, target, seed, turns):
    rng = np.random.default_rng(seed)
    dpi = int(rng.choice([150, 175, 200]))
    canvas = Canvas(str(target), invariant=True)
    for page in pixels(source, dpi * 2):
        grey = cv2.resize(cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        height, width = grey.shape
        skew = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-2, 2), 0.98)
        grey = cv2.warpAffine(grey, skew, (width, height), flags=cv2.INTER_CUBIC, borderValue=255)
        grey = cv2.GaussianBlur(grey, (0, 0), 0.45) * rng.uniform(0.86, 0.93) + 12 + rng.normal(0, 5, grey.shape)
        grey[rng.random(grey.shape) < 0.00006] = 90
        size = [side * 72 / dpi for side in ((height, width) if turns % 2 else (width, height))]
        canvas.setPageSize(size)
        canvas.drawImage(ImageReader(BytesIO(jpeg(grey, turns, int(rng.integers(55, 76))))), 0, 0, *size)
        canvas.showPage()
    canvas.save()


def photo(source, target, seed, turns):
    rng = np.random.default_rng(seed)
    pages = pixels(source, 200)
    assert len(pages) == 1, f"{source.name} does not fit one photo"
    page = cv2.GaussianBlur(pages[0], (0, 0), 0.5)
    size = (1600, 2134) if page.shape[0] > page.shape[1] else (2134, 1600)
    extent, square = np.array(page.shape[1::-1]), np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    corners = (square - 0.5) * extent * min(size / extent) * 0.9 + np.array(size) / 2 + rng.uniform(-55, 55, (4, 2))
    view = cv2.getPerspectiveTransform(np.float32(square * extent), np.float32(corners))
    paper = cv2.warpPerspective(page, view, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(np.ones(page.shape[:2], np.float32), view, size)[..., None]
    grain = cv2.resize(rng.normal(1, 0.1, (160, 6)), size, interpolation=cv2.INTER_CUBIC)[..., None]
    desk = grain * [(48, 72, 104), (70, 68, 66), (84, 108, 132)][rng.integers(3)]
    image = (paper * 0.88 + 18) * rng.uniform(0.94, 1, 3) * cover + desk * (1 - cover)
    x, y = np.meshgrid(np.linspace(-1, 1, size[0]), np.linspace(-1, 1, size[1]))
    lamp, angle = rng.uniform(-0.7, 0.7, 2), rng.uniform(0, 2 * np.pi)
    light = 1 - 0.06 * ((x - lamp[0]) ** 2 + (y - lamp[1]) ** 2)
    edge = x * np.cos(angle) + y * np.sin(angle) + 0.08 * np.sin(4 * x + 3 * y) - rng.uniform(0.3, 0.7)
    light *= 1 - rng.uniform(0.09, 0.16) * (1 + np.tanh(edge * 14))
    image = cv2.GaussianBlur(image * light[..., None], (0, 0), rng.uniform(0.5, 0.8))
    target.write_bytes(jpeg(image + rng.normal(0, 3, (*image.shape[:2], 1)), turns, 82))
