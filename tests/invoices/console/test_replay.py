import ast
import csv
import hashlib
import io
import json
from collections import Counter
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from invoices.models import Vendor
from invoices.replay import synthetic
from invoices.replay.scratch import scratch_books
from invoices.services.decisions import decide
from tests.invoices.console import books
from tests.invoices.documents.files import json_body, ubl, ubl_line

MONTHS = range(1, 7)


def replay(*arguments):
    output = io.StringIO()
    call_command("replay", *arguments, stdout=output)
    return json.loads(output.getvalue()) if "--json" in arguments else output.getvalue()


def everything():
    return {model: list(model._default_manager.order_by("pk").values()) for model in apps.get_models()}


@pytest.fixture
def folder(tmp_path, db):
    """Freight on an invoice a month. People approve it until May, and reject it in June."""
    freight = {"charges": [{"description": "Freight", "amount": "100.00", "tax_rate": "8"}]}
    freight |= {"tax_total": "168.00", "total": "2268.00"}
    invoices = (json_body(number=f"N{m}", issue_date=f"2026-0{m}-10", order=f"PO-{m}", **freight) for m in MONTHS)
    contents = {
        "vendors.csv": ["code,name,currency", "MER,Meridian Logistics,USD"],
        "orders.csv": [
            "order,vendor,date,item,description,quantity,unit_price,tax_rate,status",
            *(f"PO-{m},MER,2026-0{m}-01,LINEN,Linen sets,100,20.00,8,closed" for m in MONTHS),
        ],
        "invoices.jsonl": map(json.dumps, invoices),
        "decisions.csv": [
            "vendor,invoice,decision,decided_on",
            *(f"Meridian Logistics,N{m},{'reject' if m == 6 else 'approve'},2026-0{m}-12" for m in MONTHS),
        ],
    }
    for name, lines in contents.items():
        (tmp_path / name).write_text("\n".join(lines))
    return tmp_path


def test_a_wrong_approval_is_reported_first_with_its_money(folder):
    runs = replay(folder, "--json")
    assert (runs["with_memory"]["automatic"], runs["without_memory"]["automatic"]) == (4, 0)
    assert [(one["invoice"], one["total"], one["at_stake"]) for one in runs["with_memory"]["wrong_approvals"]] == [
        ("N6", "2268.00", "100.00")
    ]
    text = replay(folder)
    assert text.index("Wrong automatic approvals") < text.index("Right recommendations") < text.index("Touchless")
    assert "N6  2,268.00 USD, findings 100.00 USD" in text


def test_a_term_rules_from_its_day_and_only_with_memory(folder):
    (folder / "terms.csv").write_text("vendor,effective_from,finding,effect,text\nMER,2026-06-01,freight,forbid,No.")
    runs = replay(folder, "--json")
    assert (runs["with_memory"]["automatic"], runs["with_memory"]["wrong_approvals"]) == (3, [])
    assert runs["without_memory"]["needlessly_escalated"] == 6


def test_a_decision_is_no_precedent_before_it_was_made(folder):
    decisions = folder / "decisions.csv"
    decisions.write_text(decisions.read_text().replace("2026-02-12", "2026-07-01").replace("2026-03-12", "2026-07-01"))
    # From May, after January's and April's; and March's at last, once February's is decided.
    assert replay(folder, "--json")["with_memory"]["automatic"] == 3


def test_documents_and_spreadsheets_are_replayed_and_strays_are_named(folder):
    (folder / "invoices.jsonl").unlink()
    (folder / "invoices").mkdir()
    (folder / "invoices" / "one.xml").write_bytes(ubl(ubl_line(), number="N1"))
    (folder / "invoices" / "two.pdf").write_bytes(b"%PDF-broken")
    header = "vendor,invoice,date,order,item,description,quantity,unit_price,tax_rate"
    (folder / "invoices.csv").write_text(f"{header}\nMER,N2,2026-02-10,PO-2,LINEN,Linen sets,100,20.00,8")
    runs = replay(folder, "--json")
    assert (runs["with_memory"]["same"], runs["with_memory"]["automatic"]) == (2, 2)
    assert [note.split(":")[0] for note in runs["notes"]] == ["Left out two.pdf", "Decisions that fit no invoice"]


def test_a_faulty_file_is_named_with_its_row(folder):
    (folder / "receipts.csv").write_text("receipt,order,line,date,quantity\nGR,PO-99,1,2026-01-05,1")
    with pytest.raises(CommandError, match="In receipts: Row 2, column order: There is no order PO-99"):
        replay(folder)


def test_the_books_replay_themselves_and_nothing_changes(folder):
    september = books.meridian_story()
    decide(invoice_id=september.pk, outcome="reject", reason="Included.", actor=None, now=september.received_at)
    before = everything()
    own, _ = replay("--json")["with_memory"], replay(folder)
    assert (own["invoices"], own["judged"], own["automatic"], own["wrong_approvals"]) == (8, 6, 2, [])
    assert everything() == before
    assert books.invoice(Vendor.objects.get()).automatic  # the connection can write again


def test_postgresql_refuses_a_write_to_the_real_books(meridian):
    with pytest.raises(DatabaseError, match="read-only"), scratch_books(), connection.cursor() as cursor:
        cursor.execute("UPDATE public.invoices_vendor SET name = ''")


def test_nothing_to_replay_is_said_plainly(db):
    with pytest.raises(CommandError, match="no invoices to replay"):
        replay()


def test_the_synthetic_year_is_the_one_that_was_measured(tmp_path):
    replay("--write-synthetic", tmp_path)
    with (tmp_path / "decisions.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), len({row["vendor"] for row in rows})) == (2553, 40)
    labels = Counter(row["label"] for row in rows)
    assert all(labels[label] for label in ("against a contract", "creeping charge", "duplicate", "changed account"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(tmp_path.iterdir()))).hexdigest()
    assert digest[:16] == "5d407ebdf6d950c9"


def test_the_generator_knows_nothing_of_the_rules():
    trees = [ast.parse(path.read_text()) for path in Path(synthetic.__file__).parent.glob("*.py")]
    imported = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {name.rpartition(".")[0] for name in imported if name.startswith("invoices")} == {synthetic.__name__}
