import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from core.profile import profile
from invoices.documents import ParsedInvoice
from invoices.models import BankChange, FindingKind, Invoice, InvoiceType, Order, Vendor
from invoices.rules.accounts import account_fault, named_account, not_among
from invoices.rules.keys import key
from invoices.rules.names import company_key

FEWEST_ORDERLESS = 3
_COUNTRY = re.compile(r"^[a-z]{2}(?=\d)")


def find_vendor(document: ParsedInvoice) -> Vendor | None:
    """By code, tax ID, name or alias. None if no vendor, or more than one, answers to it."""
    return _find([document.seller_name, *document.seller_aliases], document.seller_tax_ids)


def vendor_named(text: str) -> Vendor | None:
    return _find([text], ())


def vendor_finder(texts: Iterable[str]) -> Callable[[str], Vendor | None]:
    """`vendor_named` for the many rows of a file, in one query."""
    wanted = set(texts)
    by_key: dict[str, list[Vendor]] = {}
    for vendor in Vendor.objects.filter(match_keys__overlap=_spellings(list(wanted), ())):
        for spelling in vendor.match_keys:
            by_key.setdefault(spelling, []).append(vendor)
    found = {
        text: _choose([vendor for each in _spellings([text], ()) for vendor in by_key.get(each, ())], [text], ())
        for text in wanted
    }
    return found.get


def twins_of(vendors: Iterable[Vendor]) -> dict[Vendor, list[Vendor]]:
    """For each saved vendor that has any, the others that may be the same company: by code, name, alias or tax ID."""
    by_mark = defaultdict(list)
    for other in Vendor.objects.only("code", "name", "aliases", "tax_id", "former_codes"):
        for mark in _marks(other):
            by_mark[mark].append(other)
    alike = {vendor: {other for mark in _marks(vendor) for other in by_mark[mark]} - {vendor} for vendor in vendors}
    return {vendor: sorted(twins, key=lambda twin: twin.id) for vendor, twins in alike.items() if twins}


def lookalikes(vendor: Vendor) -> list[Vendor]:
    """For one that is being added, saved or not: its twins, and the vendors who have one of its accounts."""
    marks, accounts = _marks(vendor), vendor.accounts
    others = Vendor.objects.exclude(id=vendor.id or 0).defer("imported").order_by("id")
    return [other for other in others if marks & _marks(other) or named_account(other.accounts, accounts)]


def accounts_on_file() -> dict[int, list[str]]:
    """Each vendor's accounts by its id, with the default first, in one query."""
    return {vendor.id: vendor.accounts for vendor in Vendor.objects.only("iban", "other_ibans").order_by()}


def new_accounts(invoice: Invoice) -> list[tuple[str, BankChange | None]]:
    """The sound accounts that a bill names and its vendor's file lacks, each with the request that waits, if any."""
    vendor = invoice.vendor
    if vendor is None or not (new := not_among(invoice.document.get("accounts", ()), vendor.accounts)):
        return []
    waiting = {key(change.new_iban): change for change in vendor.bank_changes.filter(status=BankChange.Status.PENDING)}
    return [(account, waiting.get(key(account))) for account in new if not account_fault(account)]


def never_name_orders() -> QuerySet[Vendor]:
    """Those for whom to suggest switching `needs_order` off: a few bills with no order, and no sign of any order."""
    bills = Invoice.objects.counted().filter(vendor=OuterRef("pk"), type=InvoiceType.INVOICE)
    last_needed = bills.filter(findings__kind=FindingKind.NO_ORDER).values("id")[FEWEST_ORDERLESS - 1 :][:1]
    unordered = ~Exists(Order.objects.filter(vendor=OuterRef("pk"))) & ~Exists(bills.exclude(order_ref=""))
    return Vendor.objects.alias(enough=Subquery(last_needed)).filter(unordered, needs_order=True, enough__isnull=False)


def never_names_an_order(vendor: Vendor | None) -> bool:
    return vendor is not None and vendor.needs_order and never_name_orders().filter(id=vendor.id).exists()


def twin_warning(vendor: Vendor, twins: Sequence[Vendor]) -> str:
    named = " and ".join(f"{twin.code} ({twin.name})" for twin in twins[:3])
    return f"{vendor.code} ({vendor.name}) looks like {named}. If they are one company, have an approver merge them."


def currency_of(vendor: Vendor | None) -> str:
    return (vendor.currency if vendor else "") or profile().currency


def _marks(vendor: Vendor) -> set[str]:
    marks = {f"code:{key(code)}" for code in (vendor.code, *vendor.former_codes)}
    marks |= {f"name:{company_key(name)}" for name in (vendor.name, *vendor.aliases)}
    return (marks | {f"tax:{_COUNTRY.sub('', key(vendor.tax_id))}"}) - {"name:", "tax:"}


def _find(names: Sequence[str], tax_ids: Sequence[str]) -> Vendor | None:
    return _choose(Vendor.objects.filter(match_keys__overlap=_spellings(names, tax_ids)), names, tax_ids)


def _spellings(names: Sequence[str], tax_ids: Sequence[str]) -> list[str]:
    return [
        f"{sort}:{key(text)}" for sort, texts in (("code", names), ("tax", tax_ids), ("name", names)) for text in texts
    ]


def _choose(vendors: Iterable[Vendor], names: Sequence[str], tax_ids: Sequence[str]) -> Vendor | None:
    """The strongest sign decides; weaker ones only break its ties."""
    left = list({vendor.id: vendor for vendor in vendors}.values())
    left = [vendor for vendor in left if vendor.code == names[0]] or left
    for spelling in _spellings(names, tax_ids):
        left = [vendor for vendor in left if spelling in vendor.match_keys] or left
    return left[0] if len(left) == 1 else None
