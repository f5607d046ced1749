import io
import json
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from invoices.documents import read_document
from tests.invoices.documents.files import ubl, ubl_line

ROOT = Path(__file__).parents[3]
PUBLISHED = ROOT.parent / "shared" / "data" / "e-invoices"


def test_a_bad_file_gets_its_line_and_the_rest_go_on(tmp_path):
    good, absent = tmp_path / "good.xml", tmp_path / "absent.xml"
    good.write_bytes(ubl(ubl_line()))
    output = io.StringIO()
    with pytest.raises(CommandError, match="1 of 2 files"):
        call_command("read_invoice", str(absent), str(good), stdout=output)
    refused, read = map(json.loads, output.getvalue().splitlines())
    assert refused == {"path": str(absent), "error": "The file cannot be opened: No such file or directory."}
    assert (read["number"], read["issue_date"], read["line_count"]) == ("MER-1", "2026-09-15", 1)
    assert (read["total_without_tax"], read["tax_total"], read["payable"]) == ("2000.00", "160.00", "2160.00")


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="the published e-invoices are not in ../shared/data")
def test_published_invoices_are_read_as_stated():
    for case in map(json.loads, (PUBLISHED / "expected.jsonl").read_text().splitlines()):
        invoice = read_document((PUBLISHED / case["path"]).read_bytes(), case["path"])
        stated = [case[name] and Decimal(case[name]) for name in ("total_with_tax", "tax_total", "prepaid", "payable")]
        assert [invoice.total, invoice.tax_total, invoice.prepaid, invoice.payable] == stated, case["path"]
        assert invoice.direct_debit == ("direct_debit_or_card" in case["traps"]), case["path"]
        assert invoice.printed_total is None or "pdf_page_differs_from_xml" in case["traps"], case["path"]
