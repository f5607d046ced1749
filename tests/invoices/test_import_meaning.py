"""Whatever could change an amount, an account or a date is honoured, or stops the import by name."""

import io
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
import xlsxwriter
from django.conf import settings

from core.imports.kinds import find_kind
from core.imports.reading import read_file
from core.tables.options import ReadOptions
from invoices.export.services import create_batch
from invoices.models import Decision, Invoice, Order, OrderLine, Receipt, Term, Vendor, Verdict
from memory.models import Memory
from tests.core.imports.files import load, stop
from tests.invoices.factories import IBAN, LINEN, OTHER_IBAN, found, line, settle, tick

pytestmark = pytest.mark.usefixtures("mer")


def order(headers, *rows):
    """Ten sheets, with these further columns."""
    start = "order;vendor;date;description;quantity;"
    return ("orders", start + headers, *(f"PO-1;MER;2026-09-01;Sheets {n};10;{row}" for n, row in enumerate(rows)))


def bill(headers, cells):
    """One bill for ten linen sets at 20.00 and 8%, which is 216.00."""
    start = "vendor;invoice;date;order;description;quantity;unit_price;tax_rate;"
    return "invoices", start + headers, f"MER;S-1;2026-09-15;PO-9;Linen sets;10;20.00;8;{cells}"


def price():
    return OrderLine.objects.get().unit_price


class TestTax:
    @pytest.mark.parametrize(
        "header",
        [
            *("Unit Price (incl. VAT)", "Price inc GST", "UnitPriceInclTax", "Price [tax included]", "Gross price"),
            *("Einzelpreis (inkl. 20% MwSt.)", "Preis brutto", "Prix unitaire TTC", "Precio (IVA incluido)"),
            *("Prezzo (IVA compresa)", "Prijs incl. btw", "Birim Fiyat (KDV Dahil)", "KDV'Lİ FİYAT", "Цена с НДС"),
            *("Цена (в т.ч. НДС)", "含税单价", "单价（含税）", "Cena (z VAT)"),
        ],
    )
    def test_a_price_with_tax_is_stored_without_it(self, header):
        assert "included tax" in load(*order(f"{header};tax_rate", "54;20")).notes[-1]
        assert price() == 45

    @pytest.mark.parametrize(
        "header",
        [
            *("Price (excl. VAT)", "Price (not including tax)", "Net price", "Preis (zzgl. MwSt)", "Prix HT"),
            *("Precio (IVA no incluido)", "Birim Fiyat (KDV Hariç)", "Цена без НДС", "不含税单价", "Price (+VAT)"),
            *("Price (each)", "Birim fiyat (unit price)", "Unit price *"),
        ],
    )
    def test_a_price_before_tax_stands(self, header):
        load(*order(f"{header};tax_rate", "54;20"))
        assert price() == 54

    def test_mapping_a_header_does_not_drop_what_it_says(self):
        load(*order("Maliyet (KDV dahil);KDV %", "54;20"), columns={"unit_price": "Maliyet (KDV dahil)"})
        assert price() == 45

    def test_the_price_before_tax_is_preferred(self):
        load(*order("Unit price (incl. VAT);Price (excl. VAT)", "54;45"))
        assert price() == 45

    @pytest.mark.parametrize(("header", "cell"), [("KDV Dahil", "Evet"), ("LineAmountTypes", "Inclusive")])
    def test_a_column_can_say_that_tax_is_included(self, header, cell):
        load(*order(f"price;tax_rate;{header}", f"54;20;{cell}"))
        assert price() == 45

    def test_without_a_rate_it_stops(self):
        assert "incl vat" in stop(*order("Price (incl. VAT)", "54")).message

    def test_a_title_that_speaks_of_tax_is_asked_about(self):
        kind, *lines = order("price;tax_rate", "54;20")
        assert "Alle Preise inkl. MwSt" in stop(kind, "Alle Preise inkl. MwSt", *lines).message

    def test_a_bill_in_prices_with_tax_comes_to_what_was_billed(self):
        load("invoices", "vendor;invoice;date;description;qty;Preis (brutto);MwSt %", "MER;S;2026-09-15;Tea;1;1,05;7")
        assert Invoice.objects.values_list("total", "tax_total").get() == (Decimal("1.05"), Decimal("0.07"))

    def test_a_total_before_tax_is_not_taken_for_the_total(self):
        fault = stop("history", "vendor,invoice,date,Total (excl. VAT),decision", "MER,H,2026-03-01,100,approve")
        assert (fault.column, "before tax" in fault.message) == ("total", True)


class TestDiscounts:
    @pytest.mark.parametrize(
        ("header", "cell"),
        [
            *(("Discount (%)", "10"), ("Rabatt %", "10"), ("İskonto Oranı", "10"), ("Скидка", "10%"), ("折扣", "10%")),
            *(("Remise (USD)", "50"), ("Discount amount", "50"), ("Sconto", "$50")),
        ],
    )
    def test_a_discount_comes_off_the_price(self, header, cell):
        load(*order(f"price;{header};Subtotal", f"50;{cell};450"))
        assert price() == 45

    def test_a_bare_discount_is_asked_about_and_the_answer_is_remembered(self):
        file = order("price;Korting", "50;10")
        assert '"Korting"' in stop(*file).message
        load(*file, columns={"discount_amount": "Korting"})
        assert price() == 49
        load(*order("price;Korting", "50;20"))
        assert price() == 48

    def test_a_sum_that_the_figures_do_not_explain_stops_it(self):
        fault = stop(*order("price;Afsláttur;Tutar", "50;10;450"))
        assert (fault.row, fault.column, "500" in fault.message) == (2, "line_amount", True)

    def test_a_sum_with_tax_that_equals_the_bare_figures_stops_it(self):
        assert stop(*order("price;tax_rate;Total (incl. VAT)", "54;20;540")).column == "line_amount"

    @pytest.mark.parametrize("sums", [("500", "200"), ("600", "240"), ("840", "840"), ("700", ""), ("500.04", "200")])
    def test_sums_of_the_line_or_the_order_with_tax_or_without_are_ordinary(self, sums):
        assert load(*order("price;tax_rate;Total", f"50;20;{sums[0]}", f"20;20;{sums[1]}")).created == 2

    def test_a_bill_is_reviewed_at_its_discounted_price(self, mer):
        mer.order(line(unit_price="18"), order="PO-9")
        load(*bill("Disc %;total", "10;194.40"))
        assert Invoice.objects.get().automatic


@pytest.mark.parametrize(
    ("headers", "cells", "column", "named"),
    [
        ("Price (last year)", "50", "unit_price", "last year"),
        ("Price (%)", "50", "unit_price", "%"),
        ("Preis (nach Rabatt)", "50", "unit_price", "nach Rabatt"),
        ("price;Discount 1 %;Discount (%)", "50;5;10", "discount_percent", "Discount 1 %"),
        ("price;Afsláttur", "50;10%", "discount_percent", "Afsláttur"),
        ("price;折扣", "50;8.5折", "discount_percent", "8.5折"),
        ("price;Alennos %", "50;5", "discount_percent", "Alennos %"),
        ("price;Nakliye Bedeli", "50;25", "charges", "Nakliye Bedeli"),
        ("price;KDV", "50;20", "tax_rate", "KDV"),
        ("price;Pénznem", "50;HUF", "currency", "Pénznem"),
        ("price;Qty cancelled", "50;4", "cancelled_quantity", "Qty cancelled"),
        ("price;Phase", "50;Storniert", "status", "Phase"),
        ("price;Qty already invoiced", "50;4", "billed_quantity", "already invoiced"),
    ],
)
def test_what_is_not_understood_stops_an_order_by_name_until_it_is_answered(headers, cells, column, named):
    fault = stop(*order(headers, cells))
    assert (fault.row, fault.column, fault.option) == (1, column, "columns")
    assert named in fault.message
    answer = {"unit_price": headers, "discount_percent": "Discount (%)" * ("(%)" in headers)}.get(column, "")
    assert load(*order(headers, cells), columns={column: answer}).created == 1


@pytest.mark.parametrize(
    ("header", "named"),
    [
        *(("Cost (per 100)", "per 100"), ("Preis EUR/1000", "per 1000"), ("Price in cents", "cents")),
        *(("Цена (тыс. руб.)", "тыс"), ("单价（万元）", "万元"), ("Hinta (sis. ALV)", "speaks of tax")),
    ],
)
def test_no_mapping_makes_a_scale_or_an_unclear_tax_go_away(header, named):
    assert named in stop(*order(header, "50"), columns={"unit_price": header}).message


@pytest.mark.parametrize("other", ["Net price", "Special price", "Unit price (EUR)"])
def test_a_second_price_is_asked_about(other):
    assert other in stop(*order(f"Unit price;{other}", "50;45")).message


def test_a_total_beside_a_grand_total_is_asked_about():
    file = "history", "vendor,invoice,date,Total,Grand total,decision", "MER,H,2026-03-01,100,108,approve"
    assert '"Grand total"' in stop(*file).message


def test_rows_that_are_loaded_again_are_not_discounted_again():
    kind, *lines = order("Price (incl. VAT);VAT %;Discount %", "60;20;10")
    rows = read_file(find_kind(kind), "\n".join(lines).encode(), ReadOptions()).table.rows
    for _ in range(2):
        find_kind(kind).load(rows, None, tick())
        assert price() == 45


def test_columns_that_change_nothing_are_left_out():
    headers = "price;Buyer;Cost centre;GL account;Weight (kg);Discount;Freight;Shipping date;VAT number;Tax code;Notes"
    counts = load(*order(headers, "50;RS;4100;6010;2.5;0;0.00;2026-09-20;DE811907980;T1;Paid parking at the rear"))
    assert (price(), counts.notes[0][:23]) == (50, "Columns left out: Buyer")


class TestCurrencies:
    @pytest.mark.parametrize(
        ("header", "cell", "currency"),
        [
            ("price", "50,00 €", "EUR"),
            ("Price (GBP)", "50", "GBP"),
            ("Цена, руб.", "50", "RUB"),
            ("Fiyat TL", "50", "TRY"),
        ],
    )
    def test_a_currency_in_a_cell_or_header_is_the_orders(self, header, cell, currency):
        load(*order(header, cell))
        assert Order.objects.get().currency == currency

    def test_a_currency_in_a_title_or_a_workbooks_format_counts_too(self):
        kind, *lines = order("price", "50")
        load(kind, "Amounts in CHF", *lines)
        assert Order.objects.get().currency == "CHF"
        with xlsxwriter.Workbook(output := io.BytesIO(), {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for number, cells in enumerate(lines):
                sheet.write_row(number, 0, cells.split(";"))
            sheet.write("F2", 1.125, book.add_format({"num_format": "#,##0.00\\ [$€-407];[Red]-#,##0.00"}))
        load(kind, output.getvalue())
        assert (Order.objects.get().currency, price()) == ("EUR", Decimal("1.125"))

    def test_a_bill_in_another_currency_than_its_order_is_held(self, mer):
        mer.order(order="PO-9")
        load(*bill("total", "216.00 EUR"))
        assert "currency" in found(Invoice.objects.get())

    @pytest.mark.parametrize(
        ("headers", "cells"), [("price;currency", "€50;USD"), ("price", "¥50"), ("Price (EUR)", "£50")]
    )
    def test_a_currency_that_contradicts_stops_it(self, headers, cells):
        assert stop(*order(headers, cells)).column == "unit_price"

    def test_a_shared_sign_that_fits_the_vendor_is_ordinary(self):
        assert load(*order("price", "$50")).created == 1

    def test_past_invoices_and_limits_keep_their_currency_too(self):
        load("history", "vendor,invoice,date,total,decision", "MER,H,2026-03-01,₺900,approve")
        assert Invoice.objects.get().currency == "TRY"
        assert stop("terms", "vendor,from,limit,text", "MER,2026-01-01,50 EUR,At cost").column == "limit"
        assert not Term.objects.exists()


class TestSettlement:
    @pytest.fixture(autouse=True)
    def _order(self, mer):
        mer.order(order="PO-9")

    @pytest.mark.parametrize(
        ("headers", "cells", "payable"),
        [
            *(("Status", "Paid", 0), ("Durum", "Ödendi", 0), ("Статус", "Оплачен", 0), ("付款状态", "已付款", 0)),
            *(("Status", "Awaiting Payment", 216), ("Amount Paid", "100", 116), ("Balance", "0.00", 0)),
            ("Status;Offener Betrag", "Teilweise bezahlt;16", 16),
            ("State;Type;Paid", "Texas;Service;no", 216),
        ],
    )
    def test_only_what_is_unpaid_is_payable(self, headers, cells, payable):
        load(*bill(headers, cells))
        assert Invoice.objects.values_list("total", "payable").get() == (216, payable)

    @pytest.mark.parametrize("word", ["Voided", "Storniert", "İptal", "Аннулирован", "已作废"])
    def test_a_void_bill_is_left_out(self, word):
        assert "void: S-1" in load(*bill("status", word)).notes[0]
        assert not Invoice.objects.exists()

    def test_a_bill_that_was_voided_since_stops_the_file_until_it_is_rejected(self):
        load(*bill("status;total", "open;999"))
        assert "Reject it first" in stop(*bill("status;total", "void;999")).message
        settle(Invoice.objects.get(), "reject")
        assert load(*bill("status;total", "void;999")).created == 0

    def test_a_bill_that_was_paid_since_has_nothing_left(self):
        load(*bill("status", "open"))
        load(*bill("status", "paid"))
        assert Invoice.objects.get().payable == 0

    def test_a_bill_that_was_exported_and_then_paid_is_unchanged(self):
        load(*bill("status", "open"))
        create_batch(actor=None, now=tick())
        assert load(*bill("Status;Type;Due date", "Paid;Bill;2026-10-15")).unchanged == 1
        assert "was exported for payment" in load(*bill("status", "void")).notes[-1]

    @pytest.mark.parametrize(
        ("headers", "cells", "named"),
        [
            ("Paid?", "yes", "Paid?"),
            ("Дата оплаты", "2026-09-20", "Дата оплаты"),
            ("Status;Remarks", "Approved;Paid", "Remarks"),
            ("Status", "Draft", "Draft"),
            ("Status", "Partially paid", "partly paid"),
            ("Payment method", "Credit card", "Credit card"),
            ("Type", "Pro forma", "Pro forma"),
            ("Tevkifat", "5/10", "Tevkifat"),
        ],
    )
    def test_a_doubt_about_payment_stops_it(self, headers, cells, named):
        assert named in stop(*bill(headers, cells)).message

    def test_a_credit_note_in_positive_figures_is_a_credit(self):
        load(*bill("Belegart;Due date", "Gutschrift;2026-10-15"))
        load("history", "vendor,invoice,date,total,Type,decision", "MER,H,2026-03-01,50,Credit note,approve")
        assert set(Invoice.objects.values_list("type", flat=True)) == {"credit_note"}
        assert Invoice.objects.live().get().stated.due_date == date(2026, 10, 15)


class TestVendors:
    @pytest.mark.parametrize(
        ("headers", "cells", "iban"),
        [
            ("Account Number,Bank Account Number", f"100417,{OTHER_IBAN}", OTHER_IBAN),
            ("Konto,Bankverbindung", f"70001,{OTHER_IBAN}", OTHER_IBAN),
            ("Account Number", OTHER_IBAN, OTHER_IBAN),
            ("Account Number", "CUST-00417", ""),
            ("Счёт,Расчётный счёт", "60.01,40702810900000005555", "40702810900000005555"),
        ],
    )
    def test_only_a_bank_account_is_taken_for_one(self, headers, cells, iban):
        load("vendors", f"code,name,{headers}", f"KES,Kestrel,{cells}")
        assert Vendor.objects.get(code="KES").iban == iban

    @pytest.mark.parametrize(
        ("headers", "cells", "named"),
        [
            ("Account Number", "31926819", "Account Number"),
            ("IBAN (old)", IBAN, "old"),
            ("IBAN,Pay to", f"{IBAN},{OTHER_IBAN}", "Pay to"),
            ("iban", "GB00 NOT AN IBAN", "not a valid IBAN"),
            ("iban", IBAN[:-2], "not a valid IBAN"),
        ],
    )
    def test_a_doubtful_or_broken_account_stops_it(self, headers, cells, named):
        fault = stop("vendors", f"code,name,{headers}", f"KES,Kestrel,{cells}")
        assert (fault.column, named in fault.message) == ("iban", True)

    def test_twins_are_warned_of_once(self):
        (note,) = load("vendors", "code,name", "mer,MER Supplies", "KES,Kestrel").notes
        assert "mer (MER Supplies) looks like MER" in note
        assert len(load("vendors", "code,name", "A1,Alder Ltd", "A2,ALDER LTD.").notes) == 1
        assert load("vendors", "code,name", "mer,MER Supplies").notes == []


class TestOrdinaryShapes:
    HEADER = "Sipariş No;Tedarikçi;Tarih;Para Birimi;Açıklama;Miktar;Birim Fiyat"

    def test_later_lines_may_leave_the_orders_cells_blank(self):
        rows = ["S1;MER;01.09.2026;EUR;Havlu;1;5", ";;;;Çarşaf;2;6", "S2;MER;02.09.2026;;Sabun;3;7", "S2;;;;Terlik;4;8"]
        load("orders", self.HEADER, *rows)
        stored = OrderLine.objects.values_list("order__number", "order__currency", "quantity")
        assert list(stored) == [("S1", "EUR", 1), ("S1", "EUR", 2), ("S2", "", 3), ("S2", "", 4)]

    def test_a_row_that_lacks_only_its_number_is_not_joined_to_the_order_above(self):
        fault = stop("orders", self.HEADER, "S1;MER;01.09.2026;;Havlu;1;5", ";MER;01.09.2026;;Çarşaf;2;6")
        assert (fault.row, fault.column) == (3, "order")

    def test_later_lines_of_a_bill_keep_its_order_and_status(self, mer):
        mer.order(order="PO-9")
        load(*bill("status", "paid"), ";;;;Linen sets;5;20.00;8;")
        assert Invoice.objects.values_list("total", "payable", "automatic").get() == (324, 0, True)

    def test_a_row_of_units_is_honoured(self):
        header = "order;vendor;date;description;quantity;price;VAT"
        load("orders", header, ";;DD/MM/YYYY;-;kg;EUR incl. VAT;%", "PO-1;MER;03/09/2026;Tea;10;54;20")
        stored = OrderLine.objects.values_list("order__order_date", "order__currency", "unit", "unit_price").get()
        assert stored == (date(2026, 9, 3), "EUR", "kg", 45)

    def test_the_sample_of_an_export(self):
        load("vendors", "code,name", "FNW,Fenwick")
        load("orders", Path(settings.SEEDS_DIR, "samples", "orders-as-exported.csv").read_bytes())
        assert list(OrderLine.objects.values_list("unit_price", "tax_rate")) == [(Decimal("2.7"), 8), (10, 8)]

    def test_a_row_of_units_may_hold_unknown_words(self):
        kind, header, row = order("price;Lieferzeit", "5;14")
        assert load(kind, header, "Nr.;;;;Stück;USD;Werktage", row).created == 1
        assert OrderLine.objects.get().unit == "Stück"

    @pytest.mark.parametrize("word", ["Kapandı", "Выполнен", "已完成"])
    def test_statuses_in_other_languages(self, word):
        load(*order("price;status", f"5;{word}"))
        assert Order.objects.get().status == "closed"


class TestReceipts:
    @pytest.fixture(autouse=True)
    def _order(self, mer):
        mats = line(item="", description="Bath mats")
        mer.order(LINEN | {"unit": "piece"}, line(item="TWL", description="Towels"), mats, mats, order="PO-1")

    def received(self, headers, *rows):
        return "receipts", f"receipt,order,date,{headers}", *(f"G,PO-1,2026-09-08,{row}" for row in rows)

    def test_a_receipt_may_name_the_item_or_its_description(self):
        load(*self.received("SKU,Product,qty", "twl,,5", ",linen sets,7"))
        assert load(*self.received("line,qty", "2,6")).updated == 1
        assert dict(Receipt.objects.values_list("order_line__line", "quantity")) == {"1": 7, "2": 6}

    def test_another_unit_is_converted(self):
        load(*self.received("line,Qty (dozen)", "1,2"))
        assert Receipt.objects.get().quantity == 24

    @pytest.mark.parametrize(
        ("headers", "row", "named"),
        [
            ("description,qty", "Bath mats,5", "line 3 or 4"),
            ("qty", "5", "line 1 or 2"),
            ("item,qty", "SOAP,5", "no item SOAP"),
            ("line,item,qty", "1,TWL,5", "is on line 2"),
            ("line,qty,unit", "1,5,box", "not box"),
            ("line,Quantity,Qty received", "1,100,60", "Qty received"),
            ("line,qty,Qty rejected", "1,5,2", "Qty rejected"),
        ],
    )
    def test_a_doubt_stops_it(self, headers, row, named):
        assert named in stop(*self.received(headers, row)).message


class TestHistory:
    def past(self, *rows):
        return (
            "history",
            "vendor,invoice,date,total,finding,amount,detail,decision",
            *(f"MER,H-1,{row}" for row in rows),
        )

    def test_two_extra_charges_on_one_invoice(self):
        pallets, storage = (
            f"2026-03-01,900,extra_charge,{cells}" for cells in ("20,Pallets,Onaylandı", "35,Storage,驳回")
        )
        load(*self.past(pallets, storage))
        assert load(*self.past(storage, pallets)).unchanged == 2
        load(*self.past(pallets, storage.replace("Storage", "Cold storage")))
        verdicts = set(Verdict.objects.values_list("detail", "amount", "outcome"))
        assert (verdicts, Invoice.objects.count()) == ({("Pallets", 20, "approve"), ("Cold storage", 35, "reject")}, 1)

    @pytest.mark.parametrize("corrected", ["2026-03-11,900", "2025-03-01,900", "2026-04-01,950"])
    def test_a_corrected_date_stays_one_invoice_and_one_precedent(self, mer, corrected):
        load(*self.past("2026-03-01,900,freight,450,,approve"))
        counts = load(*self.past(f"{corrected},freight,450,,approve"))
        day = date.fromisoformat(corrected[:10])
        assert (counts.created, counts.updated, "was corrected" in counts.notes[0]) == (0, 1, True)
        assert Invoice.objects.get().issue_date == Verdict.objects.get().invoice_date == day
        assert (Decision.objects.get().decided_at.date(), Memory.objects.count()) == (day, 1)
        assert not mer.bill(freight="450").automatic

    @pytest.mark.parametrize(
        "other", ["2026-03-20,900,duplicate,,,reject", "2026-03-20,900,freight,40,,reject", "2027-03-05,70,,,,approve"]
    )
    def test_a_copy_a_reissue_and_a_number_used_again_are_other_invoices(self, other):
        load(*self.past("2026-03-01,900,freight,40,,approve"))
        assert load(*self.past(other)).created == 1
        assert Invoice.objects.count() == 2

    def test_what_was_decided_here_is_not_counted_again_under_another_date(self, mer):
        invoice = mer.bill(freight="40", number="H-1", day="2026-03-01")
        settle(invoice)
        assert "Left out" in load(*self.past(f"2026-03-03,{invoice.total},freight,40,,approve")).notes[0]
        assert Verdict.objects.count() == 1
