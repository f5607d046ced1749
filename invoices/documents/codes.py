"""What an e-invoice's codes say about its kind, and about how it is paid."""

from collections.abc import Sequence
from decimal import Decimal

# UNTDID 1001, and the words that Turkey's UBL-TR has in their place.
INVOICE, CREDIT_NOTE, DEBIT_NOTE, CORRECTION, PREPAYMENT = "380", "381", "383", "384", "386"
SELF_BILLED = "389"
ORDINARY_TYPE_CODES = frozenset({INVOICE, "388", SELF_BILLED, "SATIS", "TEVKIFAT", "ISTISNA", "KONAKLAMAVERGISI"})
RETURN_TYPE_CODES = frozenset({"IADE", "TEVKIFATIADE"})
CREDIT_TYPE_CODES = RETURN_TYPE_CODES | {
    *("81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "502", "503", "532")
}
TYPE_NAMES = {
    "325": "a pro forma, which is no demand for payment",
    "326": "a partial invoice",
    DEBIT_NOTE: "a debit note, or a credit note with a negative total: the hotel owes it",
    CORRECTION: "a correction",
    "385": "a consolidated invoice, which may repeat earlier ones",
    "390": "a del credere invoice, which is paid through a third party",
    "393": "a factored invoice, which is paid to a third party",
    "751": "a copy for the books, which is no demand for payment",
    **dict.fromkeys(RETURN_TYPE_CODES, "a return invoice, taken here as a credit: check which side owes it"),
    # National kinds that UNTDID has no code for.
    **dict.fromkeys(("KOR", "УКД"), "a correction that changes no total"),
    "ДОП": "a transfer document with VAT, whose tax invoice comes separately",
    **dict.fromkeys(("СвРК", "СвЗК"), "an agent's report, which is no demand for payment"),
    **dict.fromkeys(
        ("TD16", "TD17", "TD18", "TD19", "TD20", "TD21", "TD22", "TD23", "TD28", "TD29"),
        "the buyer's own record for the tax office, which is no demand for payment",
    ),
    "TD26": "a sale of fixed assets, or a transfer inside one business",
    "TD27": "a record of own use or of a gift, which is no demand for payment",
}

# UNTDID 4461. Only the kinds of transfer, and the codes that leave the choice open, ask for one.
TRANSFER_MEANS = frozenset({"1", "2", "15", "30", "31", "42", "45", "46", "47", "50", "56", "57", "58", "ZZZ"})
COLLECTED_MEANS = frozenset({"48", "49", "54", "55", "59"})  # cards and direct debits
_MEANS_NAMES = {"10": "cash", "20": "cheque", "23": "cheque", "68": "an online payment service", "97": "set-off"}


def by_difference(total: Decimal, *, unchanged: str) -> str:
    """The type of a correction that states only what changes. It adds to its original, where a 384 replaces it."""
    return CREDIT_NOTE if total < 0 else DEBIT_NOTE if total else unchanged


def is_collected(means: Sequence[str]) -> bool:
    return not COLLECTED_MEANS.isdisjoint(means)


def other_means(means: Sequence[str]) -> str:
    """In words, a way of paying that is neither a transfer nor collected by the seller."""
    others = (code for code in means if code.upper() not in TRANSFER_MEANS | COLLECTED_MEANS)
    return next((_MEANS_NAMES.get(code, f"the means with the code {code[:20]}") for code in others), "")
