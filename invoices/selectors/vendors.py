import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from core.profile import profile
from invoices.documents import ParsedInvoice
from invoices.models import Vendor
from invoices.rules.keys import key
from invoices.rules.names import company_key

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
