import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from invoices.models import Invoice
from tests.invoices.factories import LINEN, OTHER_IBAN, Supplier, line, load, settle


class Caller:
    def __init__(self, client):
        self.client = client

    def __call__(self, route, body=None, method=None, expect=None, **more):
        method = method or ("get" if body is None else "post")
        response = getattr(self.client, method)(f"/api/v1/{route}", body, **more)
        assert response.status_code == expect if expect else response.status_code < 300, response.content
        return response.json()


@pytest.fixture
def clerk(api_as, staff):
    return Caller(api_as(staff("ap_clerk")))


@pytest.fixture
def approver(api_as, staff):
    return Caller(api_as(staff("ap_approver")))


def test_an_invoice_is_reviewed_and_decided(mer, clerk, approver):
    mer.term("2026-08-01", "forbid", text="Freight is included.")
    review = clerk("invoices/", mer.body(freight="450"), expect=201)
    assert review == clerk(f"invoices/{review['id']}/")
    head = [review[name] for name in ("status", "automatic", "recommendation", "confidence", "total")]
    assert head == ["needs_review", False, "reject", 0.95, "2646.00"]
    assert [(each["kind"], each["amount"]) for each in review["findings"]] == [("freight", "450.00")]
    assert [(e["kind"], e["date"], e["text"]) for e in review["evidence"]] == [
        ("term", "2026-08-01", "Freight is included.")
    ]
    route, body = f"invoices/{review['id']}/decision/", {"decision": "reject", "reason": "See the contract."}
    assert clerk(route, body, expect=403)["error"]["code"] == "forbidden"
    assert approver(route, body, expect=200)["status"] == "rejected"
    assert approver(route, body, expect=409)["error"]["code"] == "decided"
    approver("invoices/999999/decision/", body, expect=404)


def test_a_duplicate_is_stored_but_a_repeated_key_is_not(mer, clerk):
    body, key = mer.body(), {"headers": {"Idempotency-Key": "k"}}
    assert clerk("invoices/", body, **key) == clerk("invoices/", body, **key)
    assert clerk("invoices/", body, expect=201)["recommendation"] == "reject"
    assert Invoice.objects.count() == 2


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"total": "many"}, "total is not a number"), ({"number": "9" * 201}, "longer than 200"), ({"ibn": "x"}, "ibn")],
)
def test_a_bad_invoice_is_refused_with_the_cause(mer, clerk, fields, cause):
    assert cause in clerk("invoices/", mer.body() | fields, expect=400)["error"]["message"]


def test_extreme_figures_and_texts_are_reviewed(mer, clerk, approver):
    huge = line(quantity="999999999999", unit_price="999999999999.999999999", base_quantity="0.000000001")
    tiny = line(quantity="1e-30", unit_price="1e-30", amount="999999999999", unit="g")
    words = "".join(chr(0x4E00 + each * 7 % 20000) for each in range(5000))
    body = mer.body(terms=words, order=f"{mer.order(line(unit='kg'))}, {words}", iban=words)
    for lines in ([huge], [tiny], [line(description=words, item=words)], [line(quantity="0")]):
        review = clerk("invoices/", body | {"lines": lines})
        approver(f"invoices/{review['id']}/decision/", {"decision": "reject", "reason": "Nonsense."})


def test_the_original_is_kept(mer, clerk):
    content = json.dumps(mer.body(), indent=3).encode()
    review = clerk(
        "invoices/upload/", {"file": SimpleUploadedFile("März.json", content)}, format="multipart", expect=201
    )
    assert clerk.client.get(f"/api/v1/invoices/{review['id']}/original/").content == content
    refusal = clerk("invoices/upload/", {"file": SimpleUploadedFile("a.xml", b"<a")}, format="multipart", expect=400)
    assert refusal["error"]["code"] == "unreadable"


def test_a_document_can_be_read_corrected_and_put_back(mer, clerk):
    route = f"invoices/{mer.bill(freight='450.00').id}/"
    document = clerk(f"{route}document/")
    assert clerk(f"{route}document/", document, "put")["status"] == "needs_review"
    corrected = document | {"charges": [], "tax_total": "160.00", "total": "2160.00", "payable": None}
    assert clerk(f"{route}document/", corrected, "put")["automatic"]
    first, last = clerk(f"{route}reviews/")["results"]
    assert ([each["differences"] for each in first["lines"]], last["findings"]) == ([[], ["freight"]], [])


def test_books_are_kept_through_the_api(db, clerk, approver, run_queue):
    vendor = clerk("vendors/", {"code": "NEW", "name": "New Ltd"}, expect=201)
    assert "already exists" in clerk("vendors/", {"code": "NEW", "name": "Twin"}, expect=400)["error"]["message"]
    head = {"number": "PO-1", "vendor": "NEW", "date": "2026-09-01"}
    order = clerk("orders/", head | {"lines": [line(needs_receipt=True, quantity="90")]})
    clerk(f"orders/{order['id']}/", {"lines": [{"line": "1", "quantity": "100"}]}, "patch")
    invoice = clerk("invoices/", Supplier().body(vendor="New Ltd", order="PO-1", iban=OTHER_IBAN, freight="20.00"))
    receipt = clerk("receipts/", {"number": "G", "order": "PO-1", "line": "1", "date": "2026-09-02", "quantity": "9"})
    approver(f"receipts/{receipt['id']}/", {"quantity": "100"}, "patch")
    clerk(f"orders/{order['id']}/confirm/", {}, expect=403)
    assert approver(f"orders/{order['id']}/confirm/", {})["confirmed"]
    assert clerk(f"vendors/{vendor['id']}/", {"iban": OTHER_IBAN}, "patch")["pending_iban"] == OTHER_IBAN
    [change] = approver("bank-changes/?status=pending")["results"]
    approver(f"bank-changes/{change['id']}/decision/", {"decision": "confirm"})
    term = {"vendor": "NEW", "effective_from": "2026-01-01", "finding": "freight", "effect": "allow", "text": "Yes."}
    clerk("terms/", term, expect=403)
    term_id = approver("terms/", term)["id"]
    approver("terms/", term, expect=409)
    approver("payables-controls/", {"sample_percent": 100}, "patch")
    run_queue()
    assert clerk(f"invoices/{invoice['id']}/")["automatic"]
    [balance] = clerk(f"orders/{order['id']}/")["lines"]
    assert (balance["billed"], balance["received"], balance["unit_price"]) == ("100", "100", "20.00")
    [claim] = approver(f"terms/{term_id}/", {"limit": "15.00"}, "patch")["overpaid"]
    assert (claim["invoice"]["id"], claim["amount"]) == (invoice["id"], "5.00")
    assert approver(f"terms/{term_id}/withdraw/", {})["withdrawn_at"]
    [sample] = approver("samples/?result=pending")["results"]
    checked = approver(f"samples/{sample['id']}/check/", {"result": "wrong", "note": "Too much."})
    assert checked["invoice"]["status"] == "needs_review"
    assert clerk(f"invoices/{invoice['id']}/review/", {})["recommendation"] == "escalate"


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("orders/", {"number": "P", "vendor": "MER", "date": "2026-01-01", "lines": []}, "at least one line"),
        (
            "orders/",
            {"number": "P", "vendor": "MER", "date": "2026-01-01", "lines": [line(price_base="0")]},
            "price_base",
        ),
        ("orders/", {"number": "P", "vendor": "X", "date": "2026-01-01", "lines": [LINEN]}, "does not exist"),
        ("receipts/", {"number": "G", "order": "X", "line": "1", "date": "2026-01-01", "quantity": "1"}, "no order X"),
        ("terms/", {"effective_from": "2026-02-01", "effective_to": "2026-01-01", "text": "x"}, "before the first"),
        ("terms/", {"effective_from": "2026-02-01", "effect": "allow", "text": "x"}, "which finding"),
        ("vendors/", {"code": "A", "name": "A", "currency": "usd"}, "three-letter"),
    ],
)
def test_bad_records_are_refused_with_the_cause(mer, approver, route, body, cause):
    assert cause in approver(route, body, expect=400)["error"]["message"]


def test_a_withdrawal_answers_with_what_relied_on_the_decision(habitual, approver):
    relied = habitual.bill(freight="1")
    decision = approver("decisions/?vendor=MER&decision=approve&withdrawn=false")["results"][0]
    answer = approver(f"decisions/{decision['id']}/withdraw/", {"reason": "A slip."})
    assert [each["id"] for each in answer["relied_on"]] == [relied.id]
    assert approver(f"invoices/{relied.id}/reopen/", {"reason": "Its precedent fell."})["status"] == "needs_review"


def test_filters(habitual, clerk):
    clean, waiting = habitual.bill(day="2026-10-01", terms="Net 30"), habitual.bill(freight="999")
    for query, expected in [
        ("status=needs_review&status=escalated", waiting),
        ("finding=freight&source=typed", waiting),
        ("recommendation=escalate&due_by=2026-10-15", waiting),
        ("automatic=true&exported=false", clean),
        (f"order={clean.order.number}", clean),
        ("vendor=MER&issued_from=2026-10-01", clean),
    ]:
        assert [each["id"] for each in clerk(f"invoices/?{query}")["results"]] == [expected.id], query
    assert clerk("invoices/?source=history")["results"][0]["recommendation"] is None


def test_lists_take_a_constant_number_of_queries(db, staff, approver):
    approver("payables-controls/", {"sample_percent": 100}, "patch")
    routes = ("invoices", "decisions", "vendors", "bank-changes", "orders", "receipts", "terms", "samples")

    def costs(*codes):
        for supplier in map(Supplier, codes):
            supplier.term("2026-01-01", "forbid")
            supplier.receipt(supplier.bill().order.number, 1)
            settle(supplier.bill(freight="1", by=staff("ap_clerk")))
            load("vendors", {"code": supplier.code, "name": "x", "iban": OTHER_IBAN}, actor=staff("ap_clerk"))
        for route in routes:
            with CaptureQueriesContext(connection) as queries:
                assert approver(f"{route}/")["results"]
            yield len([query for query in queries if "core_profile" not in query["sql"]])

    assert list(costs("A")) == list(costs("B", "C"))


class TestTheReviewCommand:
    @pytest.fixture
    def files(self, mer, tmp_path):
        mer.term("2026-08-01", "forbid", text="Freight is included.")
        (tmp_path / "bad.json").write_text("{")
        (tmp_path / "good.json").write_text(json.dumps(mer.body(freight="450.00", number="M\x1b[2J1")))
        return [str(tmp_path / name) for name in ("bad.json", "good.json")]

    def test_it_prints_verdict_and_evidence_and_goes_on_after_a_bad_file(self, files, capsys):
        with pytest.raises(CommandError, match="1 of 2"):
            call_command("review", *files)
        out, errors = capsys.readouterr()
        assert "recommends reject" in out
        assert "2026-08-01 term: Freight is included." in out
        assert "\x1b" not in out
        assert "The JSON is broken" in errors

    def test_json_for_programs(self, files, capsys):
        with pytest.raises(CommandError):
            call_command("review", "--json", *files)
        bad, good = map(json.loads, capsys.readouterr().out.splitlines())
        assert (set(bad), good["path"], good["recommendation"]) == ({"path", "error"}, files[1], "reject")
