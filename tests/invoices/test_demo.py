import json
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from core.access import holders
from invoices import demo
from invoices.contracts.selectors import waiting_contracts
from invoices.insight.rises import item_prices
from invoices.models import BankChange, Invoice, Mail, Order, Paper, Term, Vendor
from invoices.selectors.trust import standing_trust, trust_offers
from invoices.selectors.vendors import never_name_orders, twins_of
from invoices.triage.reasons import why
from memory.models import Memory
from tests.invoices.desk import upload
from tests.invoices.factories import found

pytestmark = pytest.mark.django_db
NOW = datetime(2026, 10, 1, 9, tzinfo=UTC)


def compared(*options):
    printed = StringIO()
    call_command("compare_memory", *options, stdout=printed)
    return printed.getvalue()


def test_the_demo_loads_once_and_tells_the_meridian_story():
    demo.load(now=NOW)
    demo.load(now=NOW)
    assert Invoice.objects.live().count() == 8
    assert 66 <= Memory.objects.count() <= 74
    assert sorted(Invoice.objects.waiting().values_list("number", flat=True)) == ["BRI-3516", "MER-2208", "SWI-101"]
    review = Invoice.objects.get(number="MER-2208").review
    assert review.recommendation == "reject"
    assert "clause 4.2" in review.evidence.get(kind="term").text
    assert review.evidence.filter(kind="compliant").count() == 2


def test_verdicts_are_computed_from_the_books():
    demo.load(now=NOW)
    summary = {line.split("  ")[0]: line.split()[-6:] for line in compared().splitlines()}
    assert summary["Right"] == ["8", "of", "8", "4", "of", "8"]
    assert summary["Handled with no person"] == ["5", "of", "8", "2", "of", "8"]

    Term.objects.filter(vendor__code="MER").update(withdrawn_at=NOW)
    meridian = json.loads(compared("--json").splitlines()[0])["with_memory"]
    assert (meridian["automatic"], meridian["right"]) == (True, False)


def test_the_comparison_says_when_there_is_no_demo():
    with pytest.raises(CommandError, match="--demo"):
        compared()


def test_the_demo_has_a_clerks_entries_and_a_sample_for_each_safeguard():
    for _ in range(2):
        demo.load(now=NOW)
        demo.load_clerks_entries(now=NOW)
    assert (BankChange.objects.get().vendor.code, Order.objects.get(confirmed=False).number) == ("TER", "PO-7806")
    assert [vendor.code for vendor in twins_of(Vendor.objects.all())] == ["TER", "TERN"]
    names = ("meridian-corrected.json", "pixelmoor-another-buyer.json", "valdorne-freight-allowed-cii.xml")
    correction, stray, euros = (upload((settings.SEEDS_DIR / "samples" / name).read_bytes()) for name in names)
    assert (correction.corrects.number, "wrong_buyer" in found(stray), euros.automatic) == ("MER-2208", True, True)


@pytest.mark.parametrize(("year", "ocr", "photo"), [(2025, "off", ""), (2031, "", "TH-7718")])
def test_the_bakerys_story_ends_yesterday_whenever_it_is_loaded(year, ocr, photo, settings, time_machine, run_queue):
    settings.OCR = ocr
    time_machine.move_to(now := datetime(year, 3, 9, 12, tzinfo=UTC))
    demo.load(now=now)
    for _ in range(2):
        demo.load_post(now=now)
    run_queue()
    bakery = Vendor.objects.get(code="QUI")
    (stopped,) = bakery.invoices.waiting()
    assert (stopped.issue_date, why(stopped)[:8]) == (now.date() - timedelta(days=1), "Price up")
    assert (bakery.invoices.filter(automatic=True).count(), bool(standing_trust(bakery.id))) == (25, True)
    rise = item_prices(until=now.date())[0]
    assert (rise.description, rise.yearly_cost > 2000) == ("Butter croissant", True)
    assert list(Mail.objects.values_list("status", flat=True)) == ["taken"] * 35
    assert sorted(Paper.objects.values_list("kind", "vendor")) == [("contract", bakery.id), ("statement", bakery.id)]
    assert (waiting_contracts().count(), Paper.objects.to_check().count()) == (1, 0)
    assert [vendor.code for vendor in (*trust_offers(), *never_name_orders())] == ["WRE", "WRE"]
    assert [why(each) for each in Invoice.objects.filter(vendor__code="WRE")] == ["Only lacks an order"] * 3
    waiting = Invoice.objects.waiting().get(original__media_type="image/jpeg")
    assert (waiting.number, waiting.stated.unconfirmed) == (photo, True)
    assert not holders("invoices.decide_invoice").exists()
