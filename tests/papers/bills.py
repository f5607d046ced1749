"""A supplier's habits, and one bill's contents and sums."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from random import Random

from babel.dates import format_date

from tests.papers.goods import ZERO, catalogue, cents, choose, work_out
from tests.papers.places import PLACES, TITLES, bank_account, digits, tax_number


@dataclass
class Supplier:
    name: str
    locale: str
    address: str
    number: str
    rate: str
    goods: str
    terms: str = ""
    rows: tuple = (6, 48, 11)  # in each of the three bills
    order: str = "PO-#####"
    dates: str = ""
    marks: str = ""
    minus: str = "-{}"
    credit: int = 0  # the sign that a credit note prints; 0 if the third bill is an invoice
    deliveries: bool = False
    inclusive: bool = False
    tax_by_line: bool = False
    tax_codes: dict | None = None
    line_off: tuple = ()  # percentages, one picked for each row
    discount: str = "0"  # percent of the whole
    freight: str = "0"
    prepaid: str = "0"  # percent of the total
    withheld: str = "0"  # percent of the sum without tax
    withheld_tax: str = "0"  # percent of the tax
    rounding: str = "0.01"
    surcharge: str = "0"  # percent of the rows, added to the freight
    currency: str = ""  # if not the country's own
    buyer_locale: str = ""  # if the buyer may be in another country
    adjust: Callable | None = None  # changes the rows before they are added up
    draw: Callable | None = None

    def __call__(self, draw):
        self.draw = draw
        return self

    @property
    def key(self):
        return self.draw.__name__


class Bill:
    def __init__(self, supplier, buyer, index, *, kind="invoice", count=None):
        self.supplier, self.kind, self.place = supplier, kind, PLACES[supplier.locale]
        self.buyer_locale = supplier.buyer_locale or supplier.locale
        currency = supplier.currency or self.place.currency
        self.place = replace(self.place, currency=currency, hotel=PLACES[self.buyer_locale].hotel)
        self.index, self.credit = index, kind == "credit_note"
        self.rng = rng = Random(f"{supplier.key} {index}")
        fixed = Random(supplier.key)
        self.date = date(2026, 1, 26) + timedelta(fixed.randrange(120) + index % 10 * 23 + rng.randrange(9))
        self.serial = fixed.randint(140, 3900) + index % 10 * 97 + rng.randrange(60)
        self.goods = catalogue(supplier, fixed)
        count = count or (3 if self.credit else supplier.rows[index])
        self.rows = choose(self.goods, count, rng, deliveries=supplier.deliveries, credit=self.credit)
        for row in self.rows:
            work_out(row, supplier, rng, supplier.credit if self.credit else 1)
        if supplier.adjust:
            supplier.adjust(self)
        self.add_up()
        self.check()
        self.fields = self.parties(buyer, fixed) | self.heading(index) | self.sums()

    def add_up(self):
        s, extras = self.supplier, not self.credit
        self.sub = sum(row.amount for row in self.rows)
        self.freight = cents((Decimal(s.freight) + self.sub * Decimal(s.surcharge) / 100) * extras)
        self.discount, self.rates = ZERO, {}
        for rate in sorted({row.rate for row in self.rows} | ({Decimal(s.rate)} if self.freight else set())):
            rows = [row for row in self.rows if row.rate == rate]
            base = sum((row.amount for row in rows), ZERO)
            off = cents(base * Decimal(s.discount) / 100)
            self.discount += off
            base += self.freight * (rate == Decimal(s.rate)) - off
            vat = sum(row.vat for row in rows) if s.tax_by_line else cents(base * rate / (100 + rate * s.inclusive))
            self.rates[rate] = (base - vat * s.inclusive, vat)
        self.net, self.tax = map(sum, zip(*self.rates.values(), strict=True))
        self.total = self.net + self.tax
        self.prepaid = cents(self.total * Decimal(s.prepaid) * extras // 1000 * 10)
        self.withheld = cents((self.net * Decimal(s.withheld) + self.tax * Decimal(s.withheld_tax)) / 100)
        exact, step = self.total - self.prepaid - self.withheld, Decimal(s.rounding)
        self.payable = cents((exact / step).quantize(1, ROUND_HALF_UP) * step)
        self.rounding = self.payable - exact
        self.previous = cents(self.total * self.rng.randint(70, 130) / 100)

    def check(self):
        for row in self.rows:
            if row.quantity is not None:
                assert abs(row.quantity * row.price / row.per - row.off - row.amount) <= Decimal("0.005")
        lines = sum(row.amount for row in self.rows) - self.discount + self.freight
        assert lines == (self.total if self.supplier.inclusive else self.net)
        assert all(abs(base * rate / 100 - vat) < Decimal("0.1") for rate, (base, vat) in self.rates.items())
        assert self.net + self.tax - self.prepaid - self.withheld + self.rounding == self.payable
        assert self.payable * (self.supplier.credit if self.credit else 1) > 0

    def figure(self, value):
        marks = self.supplier.marks or self.place.marks
        text = f"{abs(value):,f}".translate({ord(","): marks[:-1], ord("."): marks[-1]})
        return self.supplier.minus.format(text) if value < 0 else text

    def day(self, after=0, pattern=None):
        pattern = pattern or self.supplier.dates or self.place.dates
        return format_date(self.date + timedelta(after), pattern, self.supplier.locale)

    def numbered(self, before=0):
        return self.supplier.number.format(self.serial - before)

    def parties(self, buyer, rng):
        s = self.supplier
        return {
            "seller": s.name,
            "address": s.address,
            "address_line": s.address.replace("|", ", "),
            "taxid": tax_number(s.locale, rng),
            "iban": bank_account(s.locale, rng),
            "account": digits("1####", rng),
            "buyer": buyer,
            "hotel": self.place.hotel,
            "hotel_line": self.place.hotel.replace("|", ", "),
            "buyer_taxid": tax_number(self.buyer_locale, Random(buyer)),
        }

    def heading(self, index):
        s = self.supplier
        invoice, credit, credit_terms = TITLES[s.locale[:2]]
        title = credit if self.credit else invoice
        return {
            "title": title,
            "TITLE": title.upper(),
            "number": self.numbered(),
            "earlier": self.numbered(31),
            "date": self.day(),
            "due": self.day(30) if self.kind == "invoice" else None,
            "soon": self.day(10),
            "sent": self.day(-2),
            "start": self.day(-25),
            "order": digits(s.order, self.rng) if index != 2 or self.rng.random() < 0.5 else None,
            "ref": digits("4#####", self.rng),
            "count": str(len(self.rows)),
            "terms": credit_terms if self.credit else s.terms,
        }

    def sums(self):
        early = cents(self.payable / 50)
        sums = {name: getattr(self, name) for name in ("sub", "net", "tax", "total", "payable", "previous")}
        sums |= {"balance": self.previous + self.payable, "early": early, "early_total": self.payable - early}
        extras = {name: getattr(self, name) for name in ("discount", "freight", "prepaid", "withheld", "rounding")}
        return {k: self.figure(v) for k, v in sums.items()} | {k: self.optional(v) for k, v in extras.items()}

    def optional(self, value):
        return self.figure(value) if value else None

    def rate_fields(self, rate):
        code = (self.supplier.tax_codes or {}).get(str(rate))
        return {"rate": self.figure(rate), "rate2": self.figure(cents(rate)), "tc": code}

    def tax_rows(self):
        return [
            self.rate_fields(rate) | {"base": self.figure(b), "vat": self.figure(v), "gross": self.figure(b + v)}
            for rate, (b, v) in self.rates.items()
        ]

    def row_fields(self, row, position):
        lump = row.quantity is None
        ago = (row.delivery - self.rows[-1].delivery - 1) * 24 // (self.rows[-1].delivery + 1)
        return self.rate_fields(row.rate) | {
            "pos": str(position),
            "code": str(row.code),
            "text": row.text,
            "section": row.section,
            "unit": row.unit,
            "qty": None if lump else self.figure(row.quantity),
            "qty2": None if lump else self.figure(cents(row.quantity)),
            "qty3": None if lump else self.figure(row.quantity.quantize(Decimal("0.001"))),
            "ordered": None if lump else self.figure(row.quantity + (position % 5 == 3)),
            "packs": None if lump else str(int(abs(row.quantity)) // 4 + 1),
            "price": None if lump else self.figure(row.price),
            "per": str(row.per),
            "percent": self.optional(row.percent),
            "percent2": self.figure(cents(row.percent)),
            "off": self.figure(row.off),
            "amount": self.figure(row.amount),
            "vat": self.figure(row.vat),
            "gross": self.figure(row.amount + row.vat),
            "note": str(self.serial * 17 + row.delivery * 13),
            "day": self.day(ago),
            "batch": f"L{(row.code * 7 + self.serial + row.delivery) % 900000 + 100000}",
            "expiry": self.day(12 + row.code % 40),
        }

    def facts(self, used):
        """What the paper says, given the fields that its layout printed."""
        assert {"seller", "number", "date", "amount", "text"} <= used
        assert "payable" in used or ("total" in used and self.total == self.payable)
        for extra in ("discount", "freight", "prepaid", "withheld", "rounding"):
            assert extra in used or not getattr(self, extra), f"{self.supplier.key} does not print its {extra}"
        assert used & {"percent", "percent2", "off"} or not self.supplier.line_off
        one_rate = len(self.rates) == 1
        net = "net" in used or ("sub" in used and self.sub == self.net) or (one_rate and "base" in used) or not self.tax
        tax = "tax" in used or (one_rate and "rate_vat" in used)

        def column(name, *fields):
            shown = used & set(fields)
            return [str(getattr(row, name)) if shown and row.quantity is not None else None for row in self.rows]

        return {
            "number": self.fields["number"],
            "issue_date": self.date.isoformat(),
            "currency": self.place.currency,
            "seller_name": self.supplier.name,
            "order_ref": self.fields["order"] if "order" in used else None,
            "total_without_tax": str(self.net) if net else None,
            "tax_total": str(self.tax) if tax else None,
            "payable": str(self.payable),
            "line_amounts": [str(row.amount) for row in self.rows],
            "line_quantities": column("quantity", "qty", "qty2", "qty3"),
            "line_prices": column("price", "price"),
            "line_descriptions": [row.text for row in self.rows],
            "true_sums": {"without_tax": str(self.net), "tax": str(self.tax), "with_tax": str(self.total)},
        }
