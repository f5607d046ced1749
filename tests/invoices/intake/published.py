"""The page reader on the published hybrid PDFs: what it reads from the visible text, against the XML inside.

python -m tests.invoices.intake.published [--misses]
"""

import json
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

from core.tables.text import fold
from invoices.intake.pages.reader import propose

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
# The rules were written while looking at these producers' files, and no others.
STUDIED = ("/intarsys/", "/xml-rechnung/")


def cases(*, studied):
    rows = map(json.loads, (CORPUS / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    pdfs = [row | {"total": row["total_with_tax"]} for row in rows if row["container"] == "pdf"]
    return [row for row in pdfs if any(name in row["path"].lower() for name in STUDIED) == studied]


def verdicts(case):
    """(field, "right", "blank" or "wrong", what was read) for each field that the XML states."""
    document = propose((CORPUS / case["path"]).read_bytes()).document
    for name in FIELDS:
        if case[name] is not None:
            read = getattr(document, name)
            # A credit is printed with or without its sign.
            same = (
                abs(read) == abs(Decimal(case[name]))
                if isinstance(read, Decimal)
                else fold(str(read)) == fold(case[name])
            )
            yield name, "right" if same else "blank" if read in (None, "") else "wrong", read


def main():
    for title, studied in (("Studied", True), ("Other producers", False)):
        counts, files = Counter(), cases(studied=studied)
        for case in files:
            for name, verdict, read in verdicts(case):
                counts[name, verdict] += 1
                if verdict != "right" and "--misses" in sys.argv:
                    print(f"  {Path(case['path']).name}: {name} {read!s}, not {case[name]}")
        print(f"{title}: {len(files)} files")
        for name in FIELDS:
            print(f"  {name:18}" + "".join(f"{counts[name, each]:4} {each}" for each in ("right", "blank", "wrong")))


if __name__ == "__main__":
    main()
