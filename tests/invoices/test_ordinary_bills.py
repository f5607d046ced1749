"""A document that is no ordinary bill, to this hotel, is never paid as one."""

import pytest

from core.errors import Conflict
from invoices.documents import read_document
from invoices.export.selectors import held_back
from invoices.models import Invoice, OrderLine, Verdict
from invoices.selectors.orders import with_balances
from tests.invoices.desk import control, export, now_is, said, upload, withdraw
from tests.invoices.documents.files import cii, cii_line, ubl, ubl_line
from tests.invoices.factories import OTHER_IBAN, Supplier, found, line, settle


@pytest.fixture
def mer(db):
    supplier = Supplier(name="Meridian Logistics")
    supplier.order(line(quantity="300"), order="PO-1")
    return supplier


def party(role, name="", tax_id=""):
    inner = f"<cac:PartyName><cbc:Name>{name}</cbc:Name></cac:PartyName>"
    inner += f"<cac:PartyTaxScheme><cbc:CompanyID>{tax_id}</cbc:CompanyID></cac:PartyTaxScheme>"
    return f"<cac:{role}>{inner if role == 'PayeeParty' else f'<cac:Party>{inner}</cac:Party>'}</cac:{role}>"


class TestTypes:
    @pytest.mark.parametrize("code", ["380", "388", "389", "SATIS"])
    def test_an_ordinary_one(self, mer, code):
        assert upload(ubl(ubl_line(), type_code=code)).automatic

    @pytest.mark.parametrize("code", ["325", "326", "383", "384", "393", "751", "999", "SGK", "IADE"])
    def test_any_other_goes_to_a_person(self, mer, code):
        bill = upload(ubl(ubl_line(), type_code=code))
        assert (bill.status, list(found(bill)), bill.is_credit) == ("needs_review", ["document_type"], code == "IADE")

    def test_so_does_a_copy_a_test_and_a_bill_that_names_an_earlier_one(self, mer):
        test = (
            "<rsm:ExchangedDocumentContext><ram:TestIndicator><udt:Indicator>true</udt:Indicator></ram:TestIndicator>"
        )
        marked = cii(cii_line(), number="B").replace(
            b"<rsm:ExchangedDocument>", f"{test}</rsm:ExchangedDocumentContext><rsm:ExchangedDocument>".encode()
        )
        copy = ubl(ubl_line(), number="A", extra="<cbc:CopyIndicator>true</cbc:CopyIndicator>")
        assert "a copy" in said(upload(copy), "document_type")
        assert "a test" in said(upload(marked), "document_type")
        assert "earlier invoice X-9" in said(mer.bill(original_invoice="X-9"), "document_type")

    def test_a_negative_credit_note_is_owed_by_the_hotel(self, mer):
        lines = ubl_line("-100", amount="-2000.00", root="CreditNote")
        bill = upload(ubl(lines, net="-2000", tax="-160", total="-2160", root="CreditNote", type_code="381"))
        assert "the hotel owes it" in said(bill, "document_type")
        settle(bill)
        assert export() == {"MER-1": ("2160.00", True)}


class TestCorrections:
    @pytest.fixture
    def first(self, mer):
        return mer.bill(line(quantity="300"), order="PO-1", number="FIRST")  # 6,480.00

    def correct(self, mer, quantity, number="SECOND", of="FIRST", **more):
        fields = {"order": "PO-1", "type": "correction", "original_invoice": of, "day": "2026-09-20"}
        return mer.bill(line(quantity=quantity), number=number, **fields | more)

    @pytest.mark.parametrize(("number", "of"), [("SECOND", "first"), ("FIRST", "FIRST"), ("FIRST", "")])
    def test_an_approved_one_replaces_its_original(self, mer, first, number, of):
        correction = self.correct(mer, "200", number, of)
        assert (list(found(correction)), correction.corrects, list(held_back())) == (["document_type"], first, [first])
        settle(correction)
        assert (now_is(first).status, with_balances(OrderLine.objects.all()).get().billed) == ("replaced", 200)
        assert export() == {number: ("4320.00", True)}

    def test_a_rejected_one_replaces_nothing(self, mer, first):
        settle(self.correct(mer, "200"), "reject")
        assert export() == {"FIRST": ("6480.00", True)}

    def test_of_a_paid_original_only_the_difference_is_settled(self, mer, first):
        export()
        settle(self.correct(mer, "200"))
        assert export() == {"SECOND": ("0.00", False)}
        settle(self.correct(mer, "250", "THIRD"))
        mer.bill(line(quantity="50"), order="PO-1", number="REST")
        assert export() == {"THIRD": ("0.00", False), "REST": ("0.00", False)}  # 6,480.00 in all, as was paid at first
        assert list(Invoice.objects.approved().order_by("id").values_list("number", flat=True)) == ["THIRD", "REST"]

    def test_withdrawing_its_approval_leaves_both_to_a_person(self, mer, first):
        correction = settle(self.correct(mer, "200"))
        withdraw(correction)
        assert [now_is(each).status for each in (first, correction)] == ["needs_review"] * 2
        settle(correction)
        assert list(export()) == ["SECOND"]

    def test_a_paid_original_stands_again(self, mer, first):
        export()
        withdraw(settle(self.correct(mer, "200")))
        assert now_is(first).status == "approved"

    def test_of_two_that_wait_the_second_replaces_the_first(self, mer, first):
        one, two = self.correct(mer, "200"), self.correct(mer, "100", "THIRD")
        settle(one)
        with pytest.raises(Conflict, match="Review it again"):
            settle(two)
        settle(now_is(two))
        assert list(export()) == ["THIRD"]

    def test_an_original_that_comes_after_its_correction_is_held(self, mer):
        settle(self.correct(mer, "90"))
        assert "corrected it with SECOND" in said(mer.bill(order="PO-1", number="FIRST"), "document_type")

    def test_a_credited_original_is_not_taken_back_twice(self, mer, first):
        settle(mer.bill(line(quantity="300"), order="PO-1", type="credit_note", original_invoice="FIRST"))
        settle(self.correct(mer, "200"))
        assert sum(float(amount) for amount, transfer in export().values() if transfer) == 4320

    def test_the_two_are_one_precedent(self, mer):
        settle(mer.bill(order="PO-1", number="FIRST", freight="40.00"))
        settle(self.correct(mer, "90", freight="40.00"))
        assert Verdict.objects.filter(kind="freight", standing=True).count() == 1

    def test_a_rejected_bill_that_comes_back_corrected_is_no_copy(self, mer):
        first = settle(mer.bill(order="PO-1", number="7", freight="450.00"), "reject")
        again = mer.bill(order="PO-1", number="7")
        assert (again.corrects, again.review.recommendation, list(found(again))) == (
            first,
            "escalate",
            ["document_type"],
        )
        assert "duplicate" in found(mer.bill(order="PO-1", number="7", freight="450.00"))
        settle(again)
        assert (now_is(first).status, export()) == ("rejected", {"7": ("2160.00", True)})


class TestParties:
    def test_a_factor_is_held_and_its_claim_is_not_paid_to_the_seller(self, mer):
        bill = upload(ubl(ubl_line(), extra=party("PayeeParty", "Harbour Factoring")))
        assert "Harbour Factoring, who is not the seller" in said(bill, "bank_change")
        settle(bill)
        assert export() == {"MER-1": ("2160.00", False)}

    def test_a_payee_in_other_forms(self, mer):
        assert upload(ubl(ubl_line(), extra=party("PayeeParty", "MERIDIAN LOGISTICS LTD."))).automatic
        by_number = "<ram:PayeeTradeParty><ram:ID>4711</ram:ID></ram:PayeeTradeParty>"
        assert "bank_change" in found(upload(cii(cii_line(), number="B", extra=by_number)))

    @pytest.mark.parametrize(
        ("hotel", "name", "tax_id", "held"),
        [
            ({}, "Other Hotel", "1", False),
            ({"legal_name": "Larkspur Hotels Ltd"}, "LARKSPUR HOTELS LIMITED", "", False),
            ({"legal_name": "Larkspur Hotels Ltd|Quay Inn"}, "Quay Inn", "", False),
            ({"legal_name": "Larkspur Hotels Ltd"}, "Larkspur Spa Resorts Ltd", "", True),
            ({"legal_name": "Larkspur Hotels Ltd"}, "", "", False),
            ({"tax_id": "123456789"}, "Reception", "GB 123456789", False),
            ({"tax_id": "123456789"}, "Other Hotel", "", True),
            ({"legal_name": "Larkspur", "tax_id": "123456789"}, "Larkspur", "987654321", True),
        ],
    )
    def test_the_buyer(self, mer, hotel, name, tax_id, held):
        control(**hotel)
        bill = upload(ubl(ubl_line(), extra=party("AccountingCustomerParty", name, tax_id)))
        assert list(found(bill)) == ["wrong_buyer"] * held

    def test_the_buyer_in_cii_and_json(self, mer):
        control(legal_name="Larkspur")
        buyer = b"<ram:BuyerTradeParty><ram:Name>Other</ram:Name></ram:BuyerTradeParty><ram:SellerTradeParty>"
        for bill in (upload(cii(cii_line()).replace(b"<ram:SellerTradeParty>", buyer)), mer.bill(buyer="Other")):
            assert "made out to Other" in said(bill, "wrong_buyer")

    def test_a_bad_account_on_a_bill_is_named(self, mer):
        assert "not a valid IBAN" in said(mer.bill(iban=OTHER_IBAN[:-1]), "bank_change")


class TestSettled:
    @pytest.mark.parametrize(
        ("code", "automatic", "transfer"),
        [("58", True, True), ("48", True, False), *((code, False, False) for code in ("10", "20", "68", "97", "X"))],
    )
    def test_by_its_code(self, mer, code, automatic, transfer):
        means = f"<cac:PaymentMeans><cbc:PaymentMeansCode>{code}</cbc:PaymentMeansCode></cac:PaymentMeans>"
        bill = upload(ubl(ubl_line(), extra=means))
        assert bill.automatic == automatic
        bill.automatic or settle(bill)
        assert export() == {"MER-1": ("2160.00", transfer)}

    @pytest.mark.parametrize(
        ("note", "settled"),
        [
            ("Thank you. Paid by credit card on delivery.", True),
            ("PAID", True),
            ("Betrag dankend erhalten", True),
            ("To be paid in full by 1 May.", False),
            ("If you have already paid, ignore this.", False),
            ("Carriage paid", False),
        ],
    )
    def test_by_its_words(self, mer, note, settled):
        bill = mer.bill(note=note)
        assert (bill.direct_debit, bill.automatic) == (settled, not settled)


def tax(amount, percent="8", code="0015", name="TaxTotal", stated=None):
    return (
        f"<cac:{name}><cbc:TaxAmount>{stated or amount}</cbc:TaxAmount><cac:TaxSubtotal><cbc:TaxAmount>{amount}"
        f"</cbc:TaxAmount><cbc:Percent>{percent}</cbc:Percent><cac:TaxCategory><cac:TaxScheme><cbc:TaxTypeCode>{code}"
        f"</cbc:TaxTypeCode></cac:TaxScheme></cac:TaxCategory></cac:TaxSubtotal></cac:{name}>"
    )


def discount(amount):
    return f"<cac:AllowanceCharge><cbc:ChargeIndicator>false</cbc:ChargeIndicator><cbc:Amount>{amount}</cbc:Amount></cac:AllowanceCharge>"  # noqa: E501


def turkish(*, amount="2000.00", on_line="", head="", vat="160.00", stated_vat=None, lines=None, **figures):
    """Rates stand in each line's taxes, as UBL-TR has them."""
    sums = f"<cbc:LineExtensionAmount>{lines or amount}</cbc:LineExtensionAmount>"
    extra = f"<cbc:CustomizationID>TR1.2</cbc:CustomizationID>{head}{tax(vat, stated=stated_vat)}"
    one = ubl_line(amount=amount, rate="", extra=on_line + tax(vat))
    return ubl(one, tax="", extra=extra, sums=sums, type_code="SATIS", **figures)


WITHHELD = tax("144.00", "90", "612", "WithholdingTaxTotal")
AFTER_DISCOUNT = {"on_line": discount("100"), "vat": "152.00", "net": "1900.00", "total": "2052.00"}


class TestTurkish:
    @pytest.mark.parametrize(
        ("figures", "payable"),
        [
            ({}, "2160.00"),
            ({"head": WITHHELD, "payable": "2016.00"}, "2016.00"),
            ({"head": WITHHELD, "total": "2016.00"}, "2016.00"),
            ({"head": WITHHELD, "total": "2016.00", "stated_vat": "16.00"}, "2016.00"),
            (AFTER_DISCOUNT | {"head": discount("100"), "amount": "1900.00"}, "2052.00"),
            (AFTER_DISCOUNT | {"head": discount("100"), "amount": "1900.00", "lines": "2000.00"}, "2052.00"),
            (AFTER_DISCOUNT | {"head": discount("100")}, "2052.00"),
            (AFTER_DISCOUNT | {"head": discount("100"), "net": "2000.00"}, "2052.00"),
            (AFTER_DISCOUNT | {"head": discount("100"), "on_line": ""}, "2052.00"),
            (AFTER_DISCOUNT | {"head": discount("100"), "on_line": discount("60"), "amount": "1940.00"}, "2052.00"),
        ],
    )
    def test_a_sound_one_has_no_false_hold(self, mer, figures, payable):
        bill = upload(turkish(**figures))
        assert (found(bill), bill.automatic, str(bill.payable), bill.stated.lines[0].tax_rate) == ({}, True, payable, 8)

    @pytest.mark.parametrize(
        "figures", [{"head": WITHHELD}, AFTER_DISCOUNT | {"head": discount("100"), "total": "2160"}]
    )
    def test_wrong_sums_are_still_held(self, mer, figures):
        assert "arithmetic" in found(upload(turkish(**figures)))

    def test_a_sole_trader_and_the_tax_number(self):
        seller = """<cac:AccountingSupplierParty><cac:Party><cac:PartyIdentification>
          <cbc:ID schemeID="TCKN">10000000146</cbc:ID></cac:PartyIdentification><cac:PartyIdentification>
          <cbc:ID schemeID="MERSISNO">1</cbc:ID></cac:PartyIdentification>
          <cac:Person><cbc:FirstName>Deniz</cbc:FirstName><cbc:FamilyName>Örnek</cbc:FamilyName></cac:Person>
          </cac:Party></cac:AccountingSupplierParty><cac:OrderReference>"""
        read = read_document(turkish().replace(b"<cac:OrderReference>", seller.encode()), "a.xml")
        assert (read.seller_name, read.seller_tax_ids) == ("Deniz Örnek", ("10000000146",))
