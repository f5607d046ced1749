"""The invented suppliers' layouts that the reader was tuned on, as text and as pictures, with the real Tesseract."""

import io
from importlib import import_module

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from invoices.documents import UnreadableDocument
from invoices.intake.pages.reader import propose_all
from invoices.intake.pages.text_layer import read_sheets
from invoices.intake.pictures.drawing import page_jpeg
from invoices.intake.pictures.engine import NO_OCR
from invoices.intake.reading import MOST_PICTURES, read_any, read_pictures
from tests.papers import fonts, pictures
from tests.papers.__main__ import drawn, save, suppliers_of
from tests.papers.bills import Bill
from tests.papers.score import misses

SETS = ("first", "second", "third", "fourth")
# What a careful person could read either way.
OPEN = {
    ("second", "heating"): ["seller_name"],  # the trading name, over the owner's
    ("third", "acquirer"): ["line_quantities", "line_prices"],  # a card fee's turnover is taken for its base
    ("third", "marketplace"): ["line_amounts", "line_quantities", "line_prices"],  # postage stands in the table
}


def bill(name, key, path, index=0):
    if not all(any(fonts.FOLDER.glob(f"*/{file}")) for files in fonts.FILES.values() for file in files):
        pytest.skip("the fonts that tests/papers/README.md lists are not installed")
    one = Bill(suppliers_of(name)[key], import_module(f"tests.papers.{name}").BUYER, index)
    sheet = drawn(one)
    save(path, sheet)
    return {"group": "text", "kind": "invoice"} | one.facts(sheet.used)


def with_ocr(content):
    (waiting,) = read_any("picture", content)
    assert waiting.awaits_ocr
    return read_pictures(content, waiting.sheets)


@pytest.mark.parametrize("name", SETS)
def test_each_suppliers_long_bill(name, tmp_path):
    wrong = {}
    for key in suppliers_of(name):
        case = bill(name, key, tmp_path / "bill.pdf", 1)
        if found := misses(case, propose_all(read_sheets((tmp_path / "bill.pdf").read_bytes()))):
            wrong[name, key] = found
    assert wrong == {supplier: fields for supplier, fields in OPEN.items() if supplier[0] == name}


@pytest.mark.parametrize(
    ("key", "take", "turns"),
    [
        ("produce", pictures.scan, 0),
        ("brewery", pictures.scan, 2),
        ("textiles", pictures.photo, 1),
        ("butcher", pictures.scan, 0),
    ],
)
def test_scans_and_photos_in_any_turn_and_script(key, take, turns, tmp_path):
    case = bill("first", key, tmp_path / "bill.pdf")
    take(tmp_path / "bill.pdf", tmp_path / "picture", 1, turns)
    content = (tmp_path / "picture").read_bytes()
    proposals = with_ocr(content)
    assert misses(case, proposals) == []
    assert proposals[0].is_picture
    sheet = proposals[0].sheets[0]
    shown = Image.open(io.BytesIO(page_jpeg(content, 1, 900, sheet.corners)))
    assert shown.width / shown.height == pytest.approx(sheet.width / sheet.height, rel=0.02)


@pytest.mark.parametrize("form", ["TIFF", "WEBP", "PNG"])
def test_a_picture_in_any_format(form, tmp_path):
    case = bill("first", "software", tmp_path / "bill.pdf")
    Image.fromarray(pictures.pixels(tmp_path / "bill.pdf", 170)[0][..., ::-1]).save(saved := io.BytesIO(), form)
    assert misses(case, with_ocr(saved.getvalue())) == []


def test_unseen_text_over_a_picture_is_not_read(tmp_path):
    canvas = Canvas(str(tmp_path / "scan.pdf"))
    canvas.rect(0, 0, 500, 800, fill=1)
    text = canvas.beginText(50, 700)
    text.setTextRenderMode(3)
    text.textLines("Invoice no: 1 of a seller that nobody can see\nTotal EUR 9,000.00\n" * 3)
    canvas.drawText(text)
    canvas.save()
    (sheet,) = read_sheets((tmp_path / "scan.pdf").read_bytes())
    assert (sheet.is_picture, sheet.words) == (True, ())


def blank(pages=1):
    first, *others = (Image.new("L", (300, 400), 255) for _ in range(pages))
    first.save(saved := io.BytesIO(), "TIFF", save_all=True, append_images=others)
    return saved.getvalue()


def test_a_picture_with_no_writing_says_so():
    assert "No text could be read" in with_ocr(blank())[0].doubts[0].text


def test_without_ocr_a_picture_says_so(settings):
    settings.OCR = "off"
    (proposal,) = read_any("picture", blank())
    assert (proposal.awaits_ocr, proposal.doubts[0].text) == (False, NO_OCR)


def test_too_many_pictures_are_refused_at_once():
    with pytest.raises(UnreadableDocument, match="smaller piles"):
        read_any("pile", blank(MOST_PICTURES + 1))
