import io
import struct
import zipfile
from email.message import EmailMessage
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from invoices.documents import MAX_DOCUMENT_BYTES, UnreadableDocument
from invoices.intake.archives import Budget
from invoices.intake.unpacking import unpack
from tests.invoices.documents.national import fapiao, fattura, signed

BILL = fattura()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def mail(files, kind="application/octet-stream", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "billing@example.com", "Invoices"
    message.set_content("Good morning.")
    for name, content in files.items():
        message.add_attachment(content, *kind.split("/"), filename=name, **options)
    return bytes(message)


def opened(*contents):
    """{name: bytes, or the reason in words}"""
    found = unpack(zip("abcdef", contents, strict=False))
    return {name: each.message if isinstance(each, UnreadableDocument) else each for name, each in found}


def patched(archive, offset, value):
    """With a field of its first file's directory entry overwritten."""
    place = archive.index(b"PK\x01\x02") + offset
    return archive[:place] + value + archive[place + len(value) :]


def picture(width, height, kind="PNG"):
    if kind == "HEIC":
        sizes = (b"\0\0\0\x14ispe\0\0\0\0" + struct.pack(">II", *size) for size in ((64, 64), (width, height)))
        return b"\0\0\0\x10ftypheic\0\0\0\0" + b"".join(sizes)
    output = io.BytesIO()
    Image.new("L", (width, height)).save(output, kind)
    return output.getvalue()


def test_mails_and_archives_open_inside_each_other():
    archive = zipped({"may/": b"", "may/1.xml": BILL, "m.eml": mail({"in.zip": zipped({"2.xml": BILL})})})
    assert opened(mail({"all.zip": archive})) == {"a/all.zip/may/1.xml": BILL, "a/all.zip/m.eml/in.zip/2.xml": BILL}


@pytest.mark.parametrize("pack", [zipped, mail])
def test_signatures_and_receipts_are_left_out_but_a_signed_bill_is_not(pack):
    beside = {
        "1_MT_001.xml": b'<n:FileMetadati xmlns:n="urn:sdi"/>',
        "daticert.xml": b"<postacert/>",
        "receipt.xml": '<?xml version="1.0" encoding="windows-1251"?><Файл ИдФайл="DP_PDPOL_1"/>'.encode("cp1251"),
        "1.xml.p7m": signed(None),
        "1.xml.sig": b"\x01\x02",
    }
    assert list(opened(pack(beside | {"2.xml.sig": signed(BILL), "3_MT_001.xml": BILL}))) == [
        "a/2.xml.sig",
        "a/3_MT_001.xml",
    ]


def test_an_archive_of_clutter_says_that_it_is_empty():
    clutter = dict.fromkeys(["__MACOSX/may/._1.xml", "may/.DS_Store", "Thumbs.db"], b"x")
    assert opened(zipped(clutter), zipped({})) == dict.fromkeys("ab", "The archive holds no document.")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Счёт №7.xml", "cp866"), ("发票.xml", "gbk"), ("März.xml", "cp437"), ("Żuraw.xml", "utf-8")]
)
def test_names_in_unstated_encodings(name, encoding):
    raw = name.encode(encoding)
    assert list(opened(zipped({"?" * len(raw): BILL}).replace(b"?" * len(raw), raw))) == [f"a/{name}"]


def test_a_name_keeps_no_path_outside_its_archive_and_no_control_characters():
    assert list(opened(zipped({"../..\\up\x1b\n.xml": BILL, "/" + "x" * 999: BILL}))) == ["a/up.xml", "a/" + "x" * 255]


PAIR = zipped({"bad": BILL * 9, "good": BILL})
FAULTS = {
    "needs a password": lambda: patched(PAIR, 8, b"\x01"),
    "packed in an unusual way": lambda: patched(PAIR, 10, b"\x0c"),
    "damaged in its archive": lambda: patched(PAIR, 24, struct.pack("<I", 10)),  # it understates its size
    "larger than the limit": lambda: zipped({"bad": bytes(MAX_DOCUMENT_BYTES + 1), "good": BILL}),
}


@pytest.mark.parametrize("reason", FAULTS)
def test_a_bad_member_gets_its_reason_and_the_rest_are_taken(reason):
    found = opened(FAULTS[reason]())
    assert reason in found["a/bad"]
    assert found["a/good"] == BILL


def test_limits_on_files_size_and_depth():
    many = zipped({str(number): b"x" for number in range(1001)})
    large = zipped(dict.fromkeys("123456", bytes(18 * 2**20)))
    deep = BILL
    for _ in range(5):
        deep = zipped({"z": deep})
    found = opened(many, large, deep, PAIR[:-30], BILL)
    assert "more than 1,000 files" in found["a"]
    assert "more than 100 MB" in found["b"]
    assert "only 4 deep" in found["c/z/z/z/z"]
    assert "damaged or incomplete" in found["d"]
    assert found["e"] == BILL


def test_one_budget_holds_for_the_whole_upload_however_it_is_nested(monkeypatch):
    monkeypatch.setattr("invoices.intake.unpacking.Budget", partial(Budget, files=5))
    found = opened(zipped({"1": PAIR, "2": mail({"x": BILL, "y": BILL})}), PAIR, mail({"x": BILL}))
    assert {name: isinstance(each, bytes) for name, each in found.items()} == {
        "a/1/bad": True,
        "a/1/good": True,
        "a/2": False,
        "b": False,
        "c/x": True,
    }


def test_an_office_document_is_left_whole():
    sheet = zipped({"[Content_Types].xml": b"<Types/>", "xl/workbook.xml": b"<workbook/>"})
    assert opened(sheet) == {"a": sheet}


def test_an_ofd_gives_its_invoice_or_says_that_it_has_none():
    pages = {"OFD.xml": b"<OFD/>", "Doc_0/Tags/CustomTag.xml": b"<eInvoice/>", "Doc_0/Attachs/Attachments.xml": b"<a/>"}
    assert opened(zipped(pages | {"Doc_0/Attachs/bill.xml": fapiao()})) == {"a/bill.xml": fapiao()}
    assert "OFD file carries no invoice data" in opened(zipped(pages))["a"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(4, 230), st.binary(min_size=1, max_size=4))
def test_a_damaged_archive_gives_its_own_bytes_or_a_reason(position, damage):
    archive = zipped({"ä": b"one", "b": b"two"})
    found = opened(archive[:position] + damage + archive[position + len(damage) :])
    assert found
    assert {each for each in found.values() if isinstance(each, bytes)} <= {b"one", b"two"}


@pytest.mark.parametrize("disposition", ["inline", "attachment"])
def test_a_photo_counts_and_a_logo_does_not_whatever_their_names(disposition):
    photos = {
        "logo.jpg": picture(480, 640, "JPEG"),
        "image001.png": picture(1280, 720),
        "till.webp": picture(384, 1400, "WEBP"),
        "sideways.tif": picture(3000, 700, "TIFF"),
        "phone.heic": picture(3024, 4032, "HEIC"),
    }
    logos = {
        "invoice.png": picture(200, 280),
        "bill.jpg": picture(1200, 628, "JPEG"),
        "scan.png": picture(1024, 1024),
        "pixel.gif": picture(1, 1, "GIF"),
        "icon.heic": picture(128, 128, "HEIC"),
    }
    found = opened(mail(logos | photos, "image/png", disposition=disposition, cid="<picture>"))
    assert list(found) == [f"a/{name}" for name in photos]


def test_a_photo_needs_no_name_and_a_mail_of_logos_says_so():
    photo = picture(600, 800)
    found = opened(mail({None: photo}, "image/png", disposition="inline"), mail({"logo": picture(90, 90)}))
    assert found["a/attachment.png"] == photo
    assert "no attachment but pictures that look like logos" in found["b"]


def test_a_damaged_attached_picture_is_not_dropped_in_silence():
    assert opened(mail({"bill.jpg": b"\xff\xd8\xff"}, "image/jpeg")) == {"a/bill.jpg": b"\xff\xd8\xff"}
