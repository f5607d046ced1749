"""python -m tests.papers.score FOLDER [--misses]: the reader on a set that `python -m tests.papers` has written."""

import json
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

from invoices.intake.pages.reader import propose_all
from invoices.intake.pages.text_layer import read_sheets

HEAD = ("number", "issue_date", "currency", "seller_name")
MONEY = ("total_without_tax", "tax_total", "payable")
LINES = {"line_amounts": "amount", "line_quantities": "quantity", "line_prices": "unit_price"}


def misses(case, proposals):
    """The names of the fields that are read wrongly. The order's number is not judged: the books' orders decide it."""
    if case["group"] == "several":
        return ["numbers"] * ([each.document.number for each in proposals] != case["numbers"])
    read, document = proposals[0], proposals[0].document
    wrong = ["split"] * (len(proposals) > 1) + ["kind"] * (read.kind != case["kind"])
    wrong += [name for name in HEAD if case.get(name) and str(getattr(document, name)) != case[name]]
    wrong += [name for name in MONEY if case.get(name) and getattr(document, name) != abs(Decimal(case[name]))]
    for name, field in LINES.items():
        got, stated = [getattr(line, field) for line in read.lines], case.get(name)
        if stated and (len(got) != len(stated) or any(b and a != Decimal(b) for a, b in zip(got, stated, strict=True))):
            wrong.append(name)
    return wrong


def read(path, group):
    content = path.read_bytes()
    if group != "picture":
        return propose_all(read_sheets(content))
    from invoices.intake.reading import read_any, read_pictures  # needs Django's settings

    return read_pictures(content, read_any(path.name, content)[0].sheets)


def main():
    from django.conf import settings

    settings.configure(OCR="")
    folder, counts = Path(sys.argv[1]), Counter()
    for case in map(json.loads, (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()):
        proposals = read(folder / case["path"], case["group"])
        wrong, is_sure = misses(case, proposals), not proposals[0].doubts
        for group in (case["group"], "all"):
            counts[group, "papers"] += 1
            counts[group, "right"] += not wrong
            counts[group, "with no doubt"] += is_sure
            counts[group, "wrong with no doubt"] += is_sure and bool(wrong)
            counts[group, "of those, in the amount to pay"] += is_sure and "payable" in wrong
        if wrong and "--misses" in sys.argv:
            print(f"  {case['path']}: {', '.join(wrong)}")
    for group in ("text", "picture", "other", "several", "all"):
        print(f"{group:8}", "; ".join(f"{count} {what}" for (each, what), count in counts.items() if each == group))


if __name__ == "__main__":
    main()
