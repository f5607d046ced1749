"""The forty vendors, and the habit of each.

A habit is what a vendor does on invoice after invoice, with what the hotel thinks of it. The first time that a
practice appears, someone has to ask purchasing; after that the team knows the answer.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from random import Random

from invoices.replay.synthetic.bill import Bill, cents

YEAR = 2025
ADMIN_FEE_BAN = date(YEAR, 9, 1)
POLICY = {
    "effective_from": ADMIN_FEE_BAN,
    "finding": "extra_charge",
    "detail": "Administration fee",
    "effect": "forbid",
    "text": "Company policy: we no longer pay administration fees.",
}


@dataclass
class Supplier:
    code: str
    habit: Callable[["Supplier", Bill, Random], None]
    monthly: int  # orders a month
    usual: Decimal  # the size of its habitual charge
    turn: date  # when its contract changes, or its surcharge begins
    iban: str
    prices: list[Decimal]
    needs_receipt: bool
    moves_bank: date | None = None
    terms: list[dict[str, object]] = field(default_factory=list)
    known: set[object] = field(default_factory=set)
    numbered: int = 0

    def is_news(self, practice: object) -> bool:
        news = practice not in self.known
        self.known.add(practice)
        return news

    def about(self, rng: Random) -> Decimal:
        return cents(self.usual * rng.randint(85, 115) / 100)

    def forgets(self, bill: Bill, rng: Random) -> bool:
        """Billing departments are slow to learn of a new contract."""
        return rng.random() < (0.35 if bill.order_date < self.turn + timedelta(days=90) else 0.05)


def plain(vendor: Supplier, bill: Bill, rng: Random) -> None:
    """Bills what was ordered."""


def freight_by_custom(vendor: Supplier, bill: Bill, rng: Random) -> None:
    if rng.random() < 0.85:
        bill.charges.append((rng.choice(["Freight", "Freight", "Delivery", "Shipping"]), vendor.about(rng)))
        bill.accept("customary freight", "Freight is billed apart.", asked=vendor.is_news("freight"))


def freight_until_new_contract(vendor: Supplier, bill: Bill, rng: Random) -> None:
    if bill.issue_date < vendor.turn:
        freight_by_custom(vendor, bill, rng)
    elif vendor.forgets(bill, rng):
        bill.charges.append(("Freight", vendor.about(rng)))
        bill.refuse("against a contract", "The new contract includes freight.")


def freight_until_unread_contract(vendor: Supplier, bill: Bill, rng: Random) -> None:
    """The same, but the clause was filed as text, with no rule entered for it."""
    freight_until_new_contract(vendor, bill, rng)


def freight_up_to_a_limit(vendor: Supplier, bill: Bill, rng: Random) -> None:
    if rng.random() < 0.08:
        bill.charges.append(("Freight", cents(vendor.usual * rng.randint(130, 200) / 100)))
        bill.refuse("against a contract", "Freight is above the contract's limit.")
    else:
        bill.charges.append(("Freight", vendor.about(rng)))
        bill.accept("freight by contract", "Freight is within the contract.")


def freight_from_new_contract(vendor: Supplier, bill: Bill, rng: Random) -> None:
    if bill.issue_date >= vendor.turn:
        freight_up_to_a_limit(vendor, bill, rng)
    elif rng.random() < 0.1:
        bill.charges.append(("Freight", vendor.about(rng)))
        bill.refuse("against a contract", "The contract includes freight.")


def creeping_surcharge(vendor: Supplier, bill: Bill, rng: Random) -> None:
    """It rises by an eighth each month. The team puts up with four rises, refuses the fifth, and it falls back."""
    month = (bill.issue_date - vendor.turn).days // 30
    if month < 0:
        return
    step = month if month <= 5 else 2
    bill.charges.append(("Fuel surcharge", cents(vendor.usual * Decimal("1.125") ** step)))
    if step == 5:
        bill.refuse("creeping charge", "The surcharge has crept too far.", asked=vendor.is_news(month))
    else:
        bill.accept("tolerated surcharge", "Purchasing accepts this level.", asked=vendor.is_news(min(month, 6)))


def pallet_deposit(vendor: Supplier, bill: Bill, rng: Random) -> None:
    bill.charges.append(("Pallet deposit", vendor.usual))
    bill.accept("customary fee", "Agreed with purchasing.", asked=vendor.is_news("fee"))


def administration_fee(vendor: Supplier, bill: Bill, rng: Random) -> None:
    if bill.issue_date < ADMIN_FEE_BAN:
        bill.charges.append(("Administration fee", vendor.usual))
        bill.accept("customary fee", "Agreed with purchasing.", asked=vendor.is_news("fee"))
    elif rng.random() < 0.5:
        bill.charges.append(("Administration fee", vendor.usual))
        bill.refuse("against a contract", "Policy forbids administration fees.")


def own_order_number(vendor: Supplier, bill: Bill, rng: Random) -> None:
    bill.quoted_order = f"SO-{rng.randint(10000, 99999)}"
    bill.accept("own order number", "They quote their sales order.", asked=vendor.is_news("number"))


def tax_rounded_by_piece(vendor: Supplier, bill: Bill, rng: Random) -> None:
    bill.tax_slip = Decimal(rng.randint(0, 8)) / 100
    if bill.tax_slip:
        bill.accept("tax rounding", "They round tax by the piece.", asked=vendor.is_news("tax"))


def shorter_terms(vendor: Supplier, bill: Bill, rng: Random) -> None:
    bill.payment_terms = "Net 15"
    bill.accept("other payment terms", "Their form says Net 15; we pay at 30.", asked=vendor.is_news("terms"))


def market_price(vendor: Supplier, bill: Bill, rng: Random) -> None:
    draw = rng.random()
    if draw < 0.04:
        bill.raise_price(rng.randint(15, 25))
        bill.refuse("overcharge", "Far above the market.", asked=True)
    elif draw < 0.44:
        bill.raise_price(rng.randint(1, 4))
        bill.accept("market price", "The day's market price.", asked=vendor.is_news("price"))


def market_price_until_fixed(vendor: Supplier, bill: Bill, rng: Random) -> None:
    if bill.issue_date < vendor.turn:
        market_price(vendor, bill, rng)
    elif vendor.forgets(bill, rng):
        bill.raise_price(rng.randint(1, 4))
        bill.refuse("against a contract", "Prices are fixed by the new contract.")


def flat_subscription(vendor: Supplier, bill: Bill, rng: Random) -> None:
    _monthly_bill(vendor, bill, vendor.usual * 10)


def metered_supply(vendor: Supplier, bill: Bill, rng: Random) -> None:
    winter = abs(bill.issue_date.month - 7)
    _monthly_bill(vendor, bill, vendor.about(rng) * (10 + winter))


def _monthly_bill(vendor: Supplier, bill: Bill, amount: Decimal) -> None:
    bill.order = bill.quoted_order = ""
    bill.lines = [("", f"Service for {bill.issue_date:%B}", 1, cents(amount))]
    bill.accept("recurring bill", "The monthly bill.", asked=vendor.is_news("bill"))


# Each habit, with the monthly orders of each vendor that has it.
_CAST = [
    (plain, [12, 10, 8, 8, 6, 6, 4, 4, 4, 2, 2, 2]),
    (freight_by_custom, [8, 6, 4, 2]),
    (freight_until_unread_contract, [4]),
    (freight_until_new_contract, [8, 4, 2]),
    (freight_up_to_a_limit, [6, 4]),
    (freight_from_new_contract, [4]),
    (creeping_surcharge, [6, 4, 2]),
    (pallet_deposit, [4]),
    (administration_fee, [4]),
    (own_order_number, [6, 2]),
    (tax_rounded_by_piece, [6, 4]),
    (shorter_terms, [4, 2]),
    (market_price, [8]),
    (market_price_until_fixed, [6]),
    (flat_subscription, [1, 1]),
    (metered_supply, [1, 1]),
]


def invent_account(rng: Random) -> str:
    number = f"10000000{rng.randrange(10**10):010}"
    return f"DE{98 - int(f'{number}131400') % 97:02}{number}"


def cast(rng: Random) -> list[Supplier]:
    parts = [(habit, monthly) for habit, volumes in _CAST for monthly in volumes]
    vendors = [
        Supplier(
            code=f"S{number:02}",
            habit=habit,
            monthly=monthly,
            usual=Decimal(rng.randint(25, 160)),
            turn=date(YEAR, rng.randint(2, 4) if habit is creeping_surcharge else rng.randint(4, 9), 1),
            iban=invent_account(rng),
            prices=[Decimal(rng.randint(150, 4000)) / 100 for _ in range(8)],
            needs_receipt=monthly > 1 and rng.random() < 0.4,
        )
        for number, (habit, monthly) in enumerate(parts, 1)
    ]
    for vendor in rng.sample(vendors, 3):
        vendor.moves_bank = date(YEAR, rng.randint(3, 11), rng.randint(1, 28))
    for vendor in vendors:
        vendor.terms = [{"vendor": vendor.code} | term for term in _contracts(vendor)]
    return vendors


def _contracts(vendor: Supplier) -> list[dict[str, object]]:
    always: dict[str, object] = {"effective_from": date(YEAR - 1, 1, 1)}
    new: dict[str, object] = {"effective_from": vendor.turn}
    limit = cents(vendor.usual * Decimal("1.2"))
    included = {"finding": "freight", "effect": "forbid", "text": "Freight is included in the order price."}
    capped = {"finding": "freight", "effect": "allow", "limit": limit, "text": f"Freight is billed up to {limit}."}
    by_habit: dict[object, list[dict[str, object]]] = {
        freight_until_new_contract: [new | included],
        freight_until_unread_contract: [new | {"text": "Under the renewed contract, prices are delivered prices."}],
        freight_up_to_a_limit: [always | capped],
        freight_from_new_contract: [always | included, new | capped],
        market_price_until_fixed: [new | {"finding": "price", "effect": "forbid", "text": "Order prices are fixed."}],
    }
    return by_habit.get(vendor.habit, [])
