"""The page reader on the published hybrid PDFs: what it reads from the visible text, against the XML inside.

python -m tests.invoices.intake.published [--misses]
"""

import json
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

from core.tables.text import fold
from invoices.documents import read_document
from invoices.intake.pages.reader import propose
from invoices.intake.pages.text_layer import read_sheets

CORPUS = Path(__file__).resolve().parents[4] / "shared" / "data" / "e-invoices"
FIELDS = (
    "number",
    "issue_date",
    "currency",
    "seller_name",
    "order_ref",
    "total_without_tax",
    "tax_total",
    "total",
    "payable",
)
ROWS = (*FIELDS, "all lines", "line amounts", "line quantities")


def cases():
    rows = map(json.loads, (CORPUS / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    return [row | {"total": row["total_with_tax"]} for row in rows if row["container"] == "pdf"]


def verdicts(case):
    """(field, "right", "blank" or "wrong", what was read, what the XML states), for each field and each line."""
    content = (CORPUS / case["path"]).read_bytes()
    proposal = propose(read_sheets(content))
    for name in FIELDS:
        if case[name] is not None:
            read = getattr(proposal.document, name)
            # A credit is printed with or without its sign.
            same = (
                abs(read) == abs(Decimal(case[name]))
                if isinstance(read, Decimal)
                else fold(str(read)) == fold(case[name])
            )
            yield name, "right" if same else "blank" if read in (None, "") else "wrong", read, case[name]
    stated, read = (
        [(abs(line.amount or 0), abs(line.quantity or 0)) for line in lines]
        for lines in (read_document(content, "").lines, proposal.lines)
    )
    if stated:
        shown = [[f"{quantity:f}: {amount}" for amount, quantity in lines[:8]] for lines in (read, stated)]
        yield "all lines", "right" if read == stated else "wrong" if read else "blank", *shown
    for name, width in (("line amounts", 1), ("line quantities", 2)):
        left = Counter(line[:width] for line in read)
        for line in stated:
            left[line[:width]] -= 1
            yield name, "right" if left[line[:width]] >= 0 else "wrong" if read else "blank", None, None


def main():
    counts = Counter()
    for case in cases():
        for name, verdict, read, stated in verdicts(case):
            counts[name, verdict] += 1
            if verdict != "right" and stated and "--misses" in sys.argv:
                print(f"  {Path(case['path']).name}: {name} {read!s}, not {stated}")
    print(f"{len(cases())} files")
    for name in ROWS:
        print(f"  {name:18}" + "".join(f"{counts[name, each]:4} {each}" for each in ("right", "blank", "wrong")))


if __name__ == "__main__":
    main()
