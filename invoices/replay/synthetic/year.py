"""Plays the year: orders and deliveries, the vendors' habits, chance mishaps, and clerks who are sometimes wrong."""

import csv
import json
from collections import defaultdict
from copy import deepcopy
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random

from invoices.replay.synthetic.bill import TAX_RATE, Bill, Line, cents
from invoices.replay.synthetic.cast import POLICY, YEAR, Supplier, cast, invent_account

SEED = 20250101

# The chance, for each invoice, of each mishap. At most one befalls it, and only if it was in order before.
MISHAPS = {
    "overcharge": 0.015,
    "overbilled": 0.01,
    "wrong sum": 0.004,
    "wrong tax rate": 0.005,
    "one-off fee": 0.01,
    "billed early": 0.02,  # this and the next only where deliveries are recorded
    "short delivery": 0.01,
}
DUPLICATED, FORGED, CREDITED, BILLED_IN_TWO, LARGE_ORDER = 0.015, 0.004, 0.01, 0.08, 0.01
# Clerks' slips: a wrong invoice approved, a rightful exception rejected, a one-off not marked "once".
WAVED_THROUGH, WRONGLY_REJECTED, ONCE_FORGOTTEN = 0.06, 0.01, 0.3
REISSUED = 0.8

_GOODS = ["Towels", "Soap", "Coffee", "Light bulbs", "Napkins", "Glasses", "Detergent", "Stationery"]
Row = dict[str, object]


def write_year(folder: Path, seed: int = SEED) -> None:
    """Write the year as the files that a user would give to a replay."""
    year = _Year(Random(seed))
    folder.mkdir(parents=True, exist_ok=True)
    year.entries.sort(key=lambda entry: entry[0].received_date)
    documents = (json.dumps(bill.document(), default=str) + "\n" for bill, _ in year.entries)
    (folder / "invoices.jsonl").write_text("".join(documents), encoding="utf-8")
    for name, rows in (year.tables | {"decisions": [row for _, row in year.entries]}).items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(column for row in rows for column in row)))
            writer.writeheader()
            writer.writerows(rows)


class _Year:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.tables: dict[str, list[Row]] = defaultdict(list, terms=[dict(POLICY)])
        self.entries: list[tuple[Bill, Row]] = []
        self.orders = 0
        for vendor in cast(rng):
            self.play(vendor)

    def days(self, fewest: int, most: int) -> timedelta:
        return timedelta(days=self.rng.randint(fewest, most))

    def number(self, vendor: Supplier) -> str:
        vendor.numbered += self.rng.randint(1, 9)
        return f"{vendor.code}-{1000 + vendor.numbered:05}"

    def play(self, vendor: Supplier) -> None:
        name = f"Supplier {vendor.code}"
        self.tables["vendors"].append(
            {"code": vendor.code, "name": name, "currency": "USD", "iban": vendor.iban, "terms": "Net 30"}
        )
        self.tables["terms"] += vendor.terms
        for month in range(1, 13):
            days = sorted(self.rng.sample(range(1, 29), vendor.monthly)) if vendor.monthly > 1 else [5]
            for day in days:
                self.trade(vendor, date(YEAR, month, day))

    def trade(self, vendor: Supplier, issued: date) -> None:
        """One order, its delivery and its invoices."""
        rng, scale = self.rng, 20 if self.rng.random() < LARGE_ORDER else 1
        lines: list[Line] = [
            (f"{vendor.code}-{item}", _GOODS[item], rng.randint(4, 60) * scale, vendor.prices[item])
            for item in sorted(rng.sample(range(len(_GOODS)), rng.randint(1, 4)))
        ]
        self.orders += 1
        order = f"PO-{self.orders:05}"
        first = Bill(
            vendor=vendor.code,
            number=self.number(vendor),
            order=order,
            quoted_order=order,
            order_date=issued - self.days(4, 14),
            issue_date=issued,
            received_date=issued + self.days(0, 3),
            iban=vendor.iban,
            lines=lines,
        )
        bills = [first]
        if vendor.monthly > 1 and rng.random() < BILLED_IN_TWO:
            later = self.days(3, 6)
            first.lines = [(item, text, count // 3, price) for item, text, count, price in lines]
            rest = [(item, text, count - count // 3, price) for item, text, count, price in lines]
            dates = {"issue_date": issued + later, "received_date": first.received_date + later}
            bills.append(replace(first, number=self.number(vendor), lines=rest, charges=[], **dates))  # type: ignore[arg-type]
        for bill in bills:
            self.send(vendor, bill)
        if first.order:
            head: Row = {"order": order, "vendor": vendor.code, "date": first.order_date, "terms": "Net 30"}
            head |= {"currency": "USD", "tax_rate": TAX_RATE, "needs_receipt": "yes" if vendor.needs_receipt else "no"}
            self.tables["orders"] += [
                head
                | {
                    "line": _line_number(item),
                    "item": item,
                    "description": text,
                    "quantity": count,
                    "unit_price": price,
                }
                for item, text, count, price in lines
            ]

    def send(self, vendor: Supplier, bill: Bill) -> None:
        rng, faultless = self.rng, deepcopy(bill)
        vendor.habit(vendor, bill, rng)
        mishap = rng.choices([*MISHAPS, ""], [*MISHAPS.values(), 1 - sum(MISHAPS.values())])[0]
        if bill.correct == "reject" or not bill.order:
            mishap = ""
        self.befall(bill, mishap)
        if vendor.needs_receipt:
            faultless.lines = self.deliver(bill, faultless.lines, mishap)
        self.move_bank(vendor, bill)
        if rng.random() < FORGED and bill.correct == "approve":
            forged = replace(bill, number=self.number(vendor), iban=invent_account(rng), once=False)
            forged.refuse("changed account", "The vendor knows nothing of this account.", asked=True)
            self.decide(forged)
            later = self.days(6, 10)
            bill.issue_date, bill.received_date = bill.issue_date + later, bill.received_date + later
        decision, decided = self.decide(bill)
        if decision == bill.correct == "reject" and rng.random() < REISSUED:
            again = decided + self.days(3, 10)
            faultless.accept("reissued", "Corrected as we asked.")
            self.decide(replace(faultless, number=self.number(vendor), issue_date=again, received_date=again))
        elif decision == bill.correct == "approve":
            self.follow_up(vendor, bill)

    def befall(self, bill: Bill, mishap: str) -> None:
        rng = self.rng
        if mishap == "overcharge":
            bill.raise_price(rng.randint(5, 30))
            bill.refuse(mishap, "Not the price that we ordered at.", asked=True)
        elif mishap == "overbilled":
            bill.raise_quantity(rng.randint(10, 50))
            bill.refuse(mishap, "More than was delivered.", asked=True)
        elif mishap == "wrong sum":
            bill.total_slip = Decimal(rng.choice([9, 10, 90, 100]))
            bill.refuse(mishap, "The total does not add up.", asked=True)
        elif mishap == "wrong tax rate":
            bill.tax_rate = 18
            bill.refuse(mishap, "The wrong tax rate.", asked=True)
        elif mishap == "one-off fee":
            bill.charges.append(("Weekend call-out", cents(Decimal(rng.randint(40, 220)))))
            bill.accept(mishap, "We asked for it this time.", asked=True)
            bill.once = True

    def deliver(self, bill: Bill, lines: list[Line], mishap: str) -> list[Line]:
        """Record the goods' arrival, and return what came."""
        arrived = bill.issue_date - self.days(0, 2)
        if mishap == "billed early":
            arrived = bill.settled_date = bill.received_date + self.days(2, 6)
            bill.accept(mishap, "The goods have now come.", asked=True)
        elif mishap == "short delivery":
            item, text, count, price = lines[0]
            lines = [(item, text, count * 2 // 3, price), *lines[1:]]
            bill.refuse(mishap, "Part of it never came.", asked=True)
        receipt: Row = {"receipt": f"GR-{bill.number}", "order": bill.order, "date": arrived}
        self.tables["receipts"] += [
            receipt | {"line": _line_number(item), "quantity": count} for item, _, count, _ in lines if count
        ]
        return lines

    def move_bank(self, vendor: Supplier, bill: Bill) -> None:
        """A real change of bank. The hotel learns of it from an invoice, and confirms it by phone the next day."""
        if vendor.moves_bank and bill.issue_date >= vendor.moves_bank and bill.correct == "approve":
            vendor.moves_bank = None
            vendor.iban = bill.iban = invent_account(self.rng)
            confirmed = bill.received_date + timedelta(days=1)
            bill.settled_date = max(confirmed, bill.settled_date or confirmed)
            bill.accept("confirmed new account", "The vendor confirmed the account by phone.", asked=True)
            self.tables["bank_changes"].append({"vendor": vendor.code, "date": confirmed, "iban": vendor.iban})

    def follow_up(self, vendor: Supplier, bill: Bill) -> None:
        """What may follow a good invoice: a second copy of it, or a credit note."""
        draw, later = self.rng.random(), bill.received_date + self.days(7, 40)
        if draw < DUPLICATED:
            copy = replace(bill, received_date=later, once=False, settled_date=None)
            disguise = self.rng.randrange(5)
            copy.number = [
                bill.number,
                bill.number.replace("-0", "/").lower(),
                f"{bill.number}-COPY",
                self.number(vendor),
                self.number(vendor),
            ][disguise]
            if disguise == 4:
                copy.issue_date = later
            copy.refuse("duplicate", "We have had this one already.", asked=disguise == 4)
            self.decide(copy)
        elif draw < DUPLICATED + CREDITED and bill.order:
            item, text, _, price = bill.lines[0]
            credit = replace(bill, number=self.number(vendor), issue_date=later, received_date=later, once=False)
            credit.lines, credit.charges, credit.credits = [(item, text, 1, price)], [], bill.number
            credit.asked, credit.settled_date, credit.tax_slip = False, None, Decimal(0)
            credit.accept("credit note", "Credit for damaged goods.")
            self.decide(credit)

    def decide(self, bill: Bill) -> tuple[str, date]:
        rng, decision, reason = self.rng, bill.correct, bill.reason
        if bill.correct == "reject" and rng.random() < WAVED_THROUGH:
            decision, reason = "approve", "Looks fine."
        elif bill.correct == "approve" and bill.label != "clean" and rng.random() < WRONGLY_REJECTED:
            decision, reason = "reject", "Not on the order."
        decided = max(bill.received_date, bill.settled_date or bill.received_date) + self.days(1, 4)
        once = bill.once and decision == "approve" and rng.random() >= ONCE_FORGOTTEN
        row: Row = {"vendor": bill.vendor, "invoice": bill.number, "received_on": bill.received_date}
        row |= {"decision": decision, "reason": reason, "decided_on": decided, "once": "yes" if once else "no"}
        row |= {"correct": bill.correct, "asked": "yes" if bill.asked else "no", "label": bill.label}
        self.entries.append((bill, row))
        return decision, decided


def _line_number(item: str) -> int:
    return int(item.rpartition("-")[2]) + 1
