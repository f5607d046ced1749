"""A name that is spelled another way switches no control off."""

import pytest

from core.errors import Forbidden, Missing, Refusal
from invoices.export.selectors import held_back
from invoices.models import Invoice, Term, Vendor
from invoices.selectors.terms import known_details, term_warnings
from invoices.services.merging import merge_vendors
from invoices.services.vendors import save_vendor
from memory.models import Memory
from tests.invoices.desk import export, now_is, said, upload
from tests.invoices.factories import IBAN, OTHER_IBAN, Supplier, charge, cited, found, load, settle, store, tick

pytestmark = pytest.mark.django_db
FEE = [charge("20.00", "Cold storage fee")]


class TestCharges:
    @pytest.fixture
    def mer(self, mer):
        mer.past("2026-05-05", "2026-06-05", finding="extra_charge", detail="Cold storage fee", amount="20.00")
        return mer

    @pytest.mark.parametrize(
        ("name", "recommendation"),
        [
            ("Cold storage fees", "reject"),
            ("Storage fee", "escalate"),
            ("Charges for storage", "escalate"),
            ("Admin fee", "approve"),
        ],
    )
    def test_a_ban_in_other_words(self, mer, name, recommendation):
        mer.term("2026-09-10", "forbid", "extra_charge", detail=name)
        bill = mer.bill(charges=FEE)
        assert (bill.review.recommendation, bill.automatic) == (recommendation, recommendation == "approve")
        assert cited(bill, "term") == ["Clause of 2026-09-10"] * (not bill.automatic)

    def test_so_does_a_cap(self, mer):
        mer.term("2026-09-10", "allow", "extra_charge", detail="Storage", limit="15")
        assert [mer.bill(charges=[charge(n, "Cold storage fee")]).automatic for n in ("15", "20")] == [True, False]

    def test_a_newer_term_that_names_it_settles_the_doubt(self, mer):
        mer.term("2026-07-01", "allow", "extra_charge", detail="Cold storage fee")
        mer.term("2026-08-01", "forbid", "extra_charge", detail="Storage fee")
        assert not mer.bill(charges=FEE).automatic
        mer.term("2026-09-01", "allow", "extra_charge", detail="Cold storage fees")
        assert mer.bill(charges=FEE).automatic

    def test_a_ban_on_freight_filed_as_an_extra_charge(self, habitual):
        habitual.term("2026-08-01", "forbid", "extra_charge", detail="Delivery fee")
        assert "may mean this" in habitual.bill(freight="100.00").review.obstacles[0]

    def test_a_ban_on_payment_terms_in_other_words(self, mer):
        mer.past("2026-05-05", "2026-06-05", finding="terms", detail="Net 7 days")
        assert mer.bill(terms="Net 7 days").automatic
        mer.term("2026-08-01", "forbid", "terms", detail="Net 7")
        assert not mer.bill(terms="Net 7 days").automatic

    def test_rejecting_the_plural_ends_the_precedent(self, mer):
        settle(mer.bill(charges=[charge("20.00", "Cold storage fees")]), "reject")
        assert not mer.bill(charges=FEE).automatic

    def test_known_charges_are_offered_and_a_name_that_matches_none_is_warned_of(self, mer):
        mer.bill(order="", charges=[charge("5.00", "Crate deposit")], number="1")
        assert {"Cold storage fee", "Crate deposit"} <= set(known_details(mer.row))
        row = {
            "vendor": "MER",
            "effective_from": "2026-10-01",
            "finding": "extra_charge",
            "effect": "forbid",
            "text": "No.",
        }
        [note] = load("terms", row | {"detail": "Storage fee"}, row | {"detail": "Crate deposits"}).notes
        assert note.endswith("No bill so far names “Storage fee”. Billed so far: “Cold storage fee”.")
        assert term_warnings(Term.objects.get(detail="Crate deposits")) == []


class TestTwins:
    @pytest.fixture
    def pair(self):
        return Supplier("S004", name="Birch Linen"), Supplier("s004", name="Birch Linen")

    def merge(self, twin, kept, by=None):
        return merge_vendors(vendor_id=twin.row.id, into_id=kept.row.id, actor=by, now=tick())

    def test_the_same_file_is_a_duplicate_whoever_the_vendor(self):
        body = Supplier("S004", name="Birch Linen").body(vendor="Birch Linen")
        assert upload(body).automatic
        Supplier("s004", name="Birch Linen")
        assert "filed under S004: the same file" in said(upload(body), "duplicate")

    def test_so_is_the_same_number_and_total_under_a_twin(self, pair):
        first, second = (each.bill(number="7") for each in pair)
        assert (first.automatic, list(found(second))) == (True, ["duplicate"])
        assert Supplier("OTHER").bill(number="7").automatic

    def test_merging_brings_terms_precedents_orders_and_memories_together(self, pair, ap_clerk):
        kept, twin = pair
        kept.past("2026-03-12")
        twin.past("2026-04-14")
        twin.term("2026-01-01", "forbid", "price")
        waiting = twin.bill(freight="450.00")
        with pytest.raises(Forbidden):
            self.merge(twin, kept, ap_clerk)
        twin_id, vendor = twin.row.id, self.merge(twin, kept)
        assert (now_is(waiting).automatic, waiting.vendor, Term.objects.get().vendor) == (True, vendor, vendor)
        assert set(Memory.objects.values_list("scope", flat=True)) == {"vendor:S004"}
        with pytest.raises(Missing):
            merge_vendors(vendor_id=twin_id, into_id=vendor.id, actor=None, now=tick())

    def test_the_old_code_and_name_lead_to_the_one_that_is_kept(self, mer):
        twin = Supplier("OLD", name="Meridian Haulage")
        self.merge(twin, mer)
        assert "merged into MER" in load("vendors", {"code": "OLD", "name": "Meridian Haulage"}).notes[0]
        assert [twin.bill(vendor=name).vendor.code for name in ("OLD", "Meridian Haulage")] == ["MER", "MER"]
        assert Vendor.objects.count() == 1

    def test_history_under_both_is_one_precedent(self, pair):
        kept, twin = pair
        for each in pair:
            each.past("2026-03-12", invoice="H-1")
        self.merge(twin, kept)
        assert (Invoice.objects.approved().count(), kept.bill(freight="450.00").automatic) == (1, False)

    def test_a_copy_that_only_the_merge_shows_is_held_back(self, mer):
        twin = Supplier("OLD", iban=OTHER_IBAN)
        _, copy = mer.bill(number="7"), twin.bill(number="7")
        self.merge(twin, mer)
        assert (list(held_back()), list(export()), mer.row.iban) == ([copy], ["7"], IBAN)

    def test_terms_that_disagree_stop_it(self, pair):
        for each, effect in zip(pair, ("allow", "forbid"), strict=True):
            each.term("2026-01-01", effect)
        with pytest.raises(Refusal, match="disagree"):
            self.merge(*pair)
        assert Vendor.objects.count() == 2


def test_one_past_invoice_under_two_dates_is_one_precedent(mer):
    mer.past("2026-03-12", "2026-04-14")
    Invoice.objects.update(number="H-1")  # as release 1.0 stored a corrected date
    assert not mer.bill(freight="450.00").automatic


class TestAccounts:
    @pytest.mark.parametrize("iban", ["GB00 NOT AN IBAN", OTHER_IBAN[:-3]])
    def test_a_bad_one_is_refused_for_a_new_vendor_and_a_known_one(self, mer, iban):
        for vendor_id, values in ((None, {"code": "NEW", "name": "New"}), (mer.row.id, {})):
            with pytest.raises(Refusal, match="not a valid IBAN"):
                save_vendor(vendor_id=vendor_id, values=values | {"iban": iban}, actor=None, now=tick())

    def test_a_bad_one_that_is_on_file_is_never_paid_to(self, mer):
        approved, document = mer.bill(), mer.document()
        Vendor.objects.update(iban="GB00 NOT AN IBAN")
        assert (list(held_back()), list(found(store(document)))) == ([approved], ["bank_change"])
        assert save_vendor(vendor_id=mer.row.id, values={"name": "N", "iban": mer.row.iban}, actor=None, now=tick())
