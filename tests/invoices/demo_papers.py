"""Draws the demo's mail into seeds/payables/post: python -m tests.invoices.demo_papers

The demo moves every date in the PDFs, so they are written as 2026-09-30, and the PDFs are not compressed.
"""

import csv
import random
from datetime import date, timedelta
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from reportlab.lib.pagesizes import A5
from reportlab.pdfgen.canvas import Canvas

from tests.papers.pictures import photo

FOLDER = Path(__file__).parents[2] / "seeds/payables/post"
FIRST, LAST = date(2026, 9, 1), date(2026, 9, 30)
LEFT, RIGHT = 36, 384


class Seller(NamedTuple):
    name: str
    address: str
    account: str
    mail: str
    colour: str


def iban(number):
    body = f"10000000{number:010}"
    return f"DE{98 - int(body + '131400') % 97:02}{body}"


BAKERY = Seller("Quillfeather Bakery", "4 Oven Lane, Larkspur", iban(8101), "accounts@quillfeather.example", "#8a4b16")
FARM = Seller("Wrenfield Egg Farm", "Wrenfield Road, Larkspur", iban(8214), "office@wrenfield.example", "#2f6b3a")
SHOP = Seller("Tolliver Hardware", "19 Chandler Street, Larkspur", iban(8327), "", "#222222")
# By the day of September: what the staff did, and the approver's reason.
HANDLED = {
    1: ("confirm approve", "Our new baker. The prices are as we agreed by phone."),
    2: ("confirm approve", "Checked against the delivery."),
    3: ("confirm trust", ""),
    14: ("approve", "Butter has gone up. The chef has agreed to 1.05 a croissant."),
    15: ("approve", "Croissants at 1.05, as agreed."),
}


class Page:
    def __init__(self, seller, title, *facts):
        self.file, self.y = BytesIO(), 420
        self.canvas = Canvas(self.file, A5, pageCompression=0, invariant=True)
        self.canvas.setFillColor(seller.colour)
        self.write(LEFT, 548, seller.name, "Helvetica-Bold", 16)
        self.canvas.setFillColor("#222222")
        self.write(LEFT, 534, seller.address)
        self.write(LEFT, 498, title, "Helvetica-Bold", 13)
        for at, text in enumerate(facts):
            self.write(LEFT, 480 - 13 * at, text)
        for at, text in enumerate(("Bill to:", "Larkspur Quay Hotels Ltd", "1 Larkspur Quay")):
            self.write(260, 480 - 13 * at, text)

    def write(self, x, y, text, font="Helvetica", size=9):
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, y, text)

    def row(self, text, *figures, left=LEFT, bold=False):
        self.write(left, self.y, text, "Helvetica-Bold" if bold else "Helvetica")
        for at, figure in enumerate(reversed(figures)):
            self.canvas.drawRightString(RIGHT - 70 * at, self.y, str(figure))
        self.y -= 17

    def table(self, headings, rows):
        self.canvas.line(LEFT, self.y - 5, RIGHT, self.y - 5)
        self.row(*headings, bold=True)
        for row in rows:
            self.row(*row)
        self.y -= 8

    def done(self, *sentences):
        for text in sentences:
            self.y -= 14
            self.row(text)
        self.canvas.save()
        return self.file.getvalue()


def total_of(goods):
    net = sum(quantity * Decimal(price) for _, quantity, price in goods)
    return net, round(net * Decimal("0.08"), 2)


def bill(seller, number, day, goods):
    """`goods` are each a description, a quantity and a price."""
    page = Page(seller, "Invoice", f"Invoice no: {number}", f"Date: {day}", f"Due date: {day + timedelta(days=30)}")
    rows = [(text, quantity, price, quantity * Decimal(price)) for text, quantity, price in goods]
    page.table(("Description", "Qty", "Unit price", "Amount"), rows)
    net, tax = total_of(goods)
    page.row("Subtotal", net, left=240)
    page.row("Tax 8%", tax, left=240)
    page.row("Total USD", net + tax, left=240, bold=True)
    return page.done(f"IBAN {seller.account}")


def bread(day):
    """Croissants go up in mid-month, and sourdough on the last day."""
    dice = random.Random(day.day)
    return [
        ("Butter croissant", dice.randrange(70, 95, 5), "0.95" if day.day < 14 else "1.05"),
        ("Sourdough loaf", dice.randrange(14, 19), "3.40" if day < LAST else "4.40"),
        ("Breakfast roll", dice.randrange(100, 140, 10), "0.34"),
    ]


def statement(day, bills):
    page = Page(BAKERY, "Statement of account", f"Date: {day}")
    page.table(("Date and invoice", "Amount"), [(f"{each}   Invoice {number}", total) for each, number, total in bills])
    page.row("Balance due USD", sum(total for *_, total in bills), left=220, bold=True)
    return page.done()


def price_list(day):
    page = Page(BAKERY, "Price list", f"Date: {day}")
    prices = {"Butter croissant": "1.05", "Sourdough loaf": "3.60", "Breakfast roll": "0.36", "Rye loaf": "3.80"}
    page.table(("Description", "Unit price"), prices.items())
    start = f"These prices are valid from {LAST + timedelta(days=8)}. They are in USD, before tax."
    return page.done(start, "Delivery is free.", "Invoices are payable within 30 days.")


def post():
    """Each mail's day, seller, subject, file name, PDF, steps and reason."""
    billed = []
    for day in (FIRST + timedelta(days=count) for count in range((LAST - FIRST).days + 1)):
        number, goods = f"QB-{4100 + day.day}", bread(day)
        billed.append((day, number, sum(total_of(goods))))
        handled = HANDLED.get(day.day, ("", ""))
        yield day, BAKERY, f"Invoice {number}", number, bill(BAKERY, number, day, goods), *handled
        if day.day in (22, 25, 29):
            number, goods = f"WE-{290 + day.day}", [("Free-range eggs, tray", day.day - 10, "7.20")]
            yield day, FARM, f"Eggs, invoice {number}", number, bill(FARM, number, day, goods), "confirm", ""
        if day.day == 16:
            yield day, BAKERY, "Your statement", "statement", statement(day, billed), "", ""
        if day.day == 28:
            yield day, BAKERY, "Our new prices", "price-list", price_list(day), "", ""


def write_table(name, rows):
    with (FOLDER / name).open("w", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def main():
    FOLDER.mkdir(exist_ok=True)
    rows = [("date", "from", "subject", "file", "then", "reason")]
    for day, seller, subject, name, content, *handled in post():
        (FOLDER / f"{name}.pdf").write_bytes(content)
        rows.append((day, f"{seller.name} <{seller.mail}>", subject, f"{name}.pdf", *handled))
    write_table("mail.csv", rows)
    write_table(
        "vendors.csv",
        [
            ("code", "name", "category", "currency", "iban", "terms", "needs_order"),
            ("QUI", BAKERY.name, "bakery", "USD", BAKERY.account, "Net 30", "no"),
            ("WRE", FARM.name, "eggs", "USD", FARM.account, "Net 30", "yes"),
        ],
    )
    goods = [("Door hinge, brass", 6, "4.80"), ("Wood screws, box", 2, "6.25"), ("LED bulb", 12, "3.10")]
    photo(bill(SHOP, "TH-7718", LAST, goods), path := FOLDER / "tolliver-photo.jpg", seed=3, turns=0)
    Image.open(path).resize((1200, 1600)).save(path, quality=60)


if __name__ == "__main__":
    main()
