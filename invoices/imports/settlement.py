"""What another ledger says of a bill: whether it is one, and whether it is still to be paid."""

from core.tables.clues import Clue, all_cells, any_cell, is_number, one_of
from core.tables.columns import Carry, Column, Type
from core.tables.headings import Tax
from invoices.imports.columns import day, number, words

PAID = words(
    "paid, fully paid, paid in full, settled, cleared, in payment, bezahlt, beglichen, ausgeglichen, payé, payée, "
    "réglée, pagado, pagada, pagato, pagata, pago, paga, betaald, zapłacona, opłacona, ödendi, ödenmiş, оплачен, "
    "оплачено, оплачена, 已付, 已付款, 已支付, 已结清, 支払済"
)
VOID = words(
    "void, voided, cancelled, canceled, deleted, reversed, storniert, storno, annulé, annulée, anulado, anulada, "
    "cancelado, cancelada, annullata, stornata, geannuleerd, anulowana, iptal, iptal edildi, отменён, отменена, "
    "отменено, аннулирован, аннулирована, 作废, 已作废, 已取消"
)
_PART_PAID = words("partial, partly paid, partially paid, teilweise bezahlt, kısmen ödendi, частично оплачен, 部分付款")
_OPEN = words(
    "unpaid, not paid, due, overdue, outstanding, awaiting payment, awaiting approval, authorised, authorized, "
    "approved, submitted, posted, pending, new, received, offen, unbezahlt, fällig, à payer, impayée, non payée, "
    "pendiente, da pagare, açık, ödenmedi, ödenecek, bekliyor, onaylandı, не оплачен, к оплате, открыт, 未付, "
    "未付款, 未支付, 待付款"
)
_CREDIT = words(
    "credit, credit note, credit memo, bill credit note, vendor credit, supplier credit, refund, accpaycredit, "
    "gutschrift, avoir, abono, nota de crédito, nota di credito, creditnota, iade, iade faturası, кредит-нота, "
    "возврат, 红字发票, 红冲"
)
_BILL = words(
    "bill, vendor bill, purchase invoice, supplier invoice, standard, accpay, rechnung, eingangsrechnung, facture, "
    "factura, fattura, fatura, alış faturası, satış, счёт, счёт-фактура, 发票, 蓝字发票"
)
_NO_BILL = words(
    "pro forma, pro forma invoice, proforma fatura, quote, quotation, estimate, statement, reminder, sales invoice, "
    "accrec, prepayment, angebot, mahnung, devis, presupuesto, teklif, проформа, 形式发票, 报价单"
)
_SETTLED_OTHERWISE = one_of(
    *words(
        "cash, petty cash, card, credit card, debit card, direct debit, paypal, bar, karte, kreditkarte, lastschrift, "
        "espèces, carte, prélèvement, efectivo, tarjeta, contanti, nakit, kredi kartı, наличные, карта, 现金, 刷卡"
    )
)

STATUS = Column(
    "status",
    Type.CHOICE,
    synonyms=words(
        "invoice status, bill status, payment status, payment state, zahlungsstatus, ödeme durumu, 付款状态"
    ),
    loose=words("state, statut, état, estado, stato, durum, durumu, статус, состояние, 状态"),
    fits=any_cell(one_of("open", *_OPEN, *PAID, *_PART_PAID, *VOID)),
    clues=[
        Clue(cell=one_of(*PAID, *_PART_PAID, *VOID), even_if_found=True),
        Clue(
            "paid, payment date, settled, void, voided, cancel, on hold, disputed, bezahlt, zahlungsdatum, storn, "
            "payé, payée, annul, pagad, pagat, anulad, betaald, ödendi, ödenen, ödeme tarihi, iptal, оплачен, "
            "дата оплаты, отмен, аннулир, 已付, 付款日期, 作废, status, statut, durum, статус, 状态",
            unless="unpaid, by, to, tax, vat",
        ),
    ],
    choices={"open": _OPEN, "part_paid": _PART_PAID, "paid": PAID, "void": VOID},
    carry=Carry.SHARED,
    help="A paid invoice is stored with nothing to pay. A void one is left out.",
    example="open",
)
TYPE = Column(
    "type",
    Type.CHOICE,
    synonyms=words("document kind"),
    loose=words(
        "type, document type, invoice type, doc type, transaction type, belegart, typ, tipo, tür, fatura tipi, тип, "
        "类型"
    ),
    fits=any_cell(one_of("invoice", *_BILL, *_CREDIT, *_NO_BILL)),
    clues=[Clue(unless="pay, payment, method", cell=one_of(*_CREDIT, *_NO_BILL), even_if_found=True)],
    choices={"invoice": _BILL, "credit_note": _CREDIT},
    carry=Carry.SHARED,
    help="A negative total is a credit note too.",
    example="invoice",
)
AMOUNT_PAID = number(
    "amount_paid",
    "paid amount, invoice amount paid, prepaid, advance, anzahlung, gezahlter betrag, acompte, importe pagado, "
    "ödenen tutar, сумма оплаты, аванс, 已付金额",
    loose=[*PAID, "ödenen", "deposit"],
    fits=lambda sample: all_cells(is_number)(sample) and sample.texts != ["1"],
    money=Tax.WITH,
    carry=Carry.SHARED,
    help="Of the invoice.",
)
AMOUNT_DUE = number(
    "amount_due",
    "invoice amount due, balance due, open balance, amount outstanding, payable, amount payable, offener betrag, "
    "zahlbetrag, reste à payer, kalan tutar, ödenecek tutar, сумма к оплате, 未付金额, 应付金额",
    loose=words("balance, outstanding, due, offen, solde, saldo, kalan, bakiye, остаток, к оплате, 余额"),
    fits=lambda sample: all(map(is_number, sample.texts)) and sample.has_figures,
    money=Tax.WITH,
    carry=Carry.SHARED,
    help="Of the invoice.",
)
DUE_DATE = day(
    "due_date",
    "date due, payment due, fällig am, fälligkeit, échéance, vencimiento, scadenza, vade tarihi, срок оплаты, 到期日",
    carry=Carry.SHARED,
)
WITHHOLDING = Column(
    "withholding",
    clues=[
        Clue(
            "withh, wht, retention, einbehalt, retenue, retención, irpf, ritenuta, tevkifat, stopaj, удержан, 预扣, "
            "代扣",
            cell=lambda text: any(map(str.isdigit, text)),
        )
    ],
    refusal="An amount that is withheld cannot be imported. Give what is left to pay as amount_due.",
)
PAYMENT_METHOD = Column(
    "payment_method",
    clues=[
        Clue(
            "pay, paid, payment, method, zahlung, zahlart, paiement, règlement, pago, pagamento, ödeme, оплат, 付款, "
            "支付",
            cell=_SETTLED_OTHERWISE,
        )
    ],
    refusal="Imported invoices are paid by transfer. Give one that is settled in another way the status paid.",
)
