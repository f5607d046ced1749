"""Improves the reading of a plain PDF with what the books know: their vendors, and those vendors' orders."""

import re
from collections import Counter
from dataclasses import replace

from invoices.documents import ParsedInvoice
from invoices.intake.pages.proposal import Proposal
from invoices.models import Order, Vendor
from invoices.rules.keys import key
from invoices.selectors.orders import named_orders
from invoices.selectors.vendors import currency_of, find_vendor

# A shorter name or number could stand on any page by chance.
DISTINCTIVE_LENGTH = 8
SHORTEST_ORDER_NUMBER = 5
DOLLAR_SIGN = {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP"}


def recognise(proposal: Proposal) -> tuple[ParsedInvoice, Vendor | None]:
    document = proposal.document
    tokens = {key(token) for token in re.findall(r"[\w/-]+", proposal.text)} - {key(document.number)}
    candidates = {token for token in tokens if len(token) >= SHORTEST_ORDER_NUMBER} | {key(document.order_ref)}
    orders = list(Order.objects.filter(number_key__in=candidates).order_by("id").values_list("vendor_id", "number"))
    vendor = find_vendor(document) or _vendor_on_page(proposal, {vendor_id for vendor_id, _ in orders})
    if proposal.bare_dollars and currency_of(vendor) in DOLLAR_SIGN:
        document = replace(document, currency=currency_of(vendor))
    if vendor is None:
        return document, None
    named, _ = named_orders(vendor, document.order_refs)
    on_page = [number for vendor_id, number in orders if vendor_id == vendor.id]
    numbers = dict.fromkeys([*(order.number for order in named), *on_page])
    return replace(document, order_ref=", ".join(numbers) or document.order_ref), vendor


def _vendor_on_page(proposal: Proposal, with_orders: set[int]) -> Vendor | None:
    """The one vendor with the most signs on the page. Vendors may share a bank account, so no sign decides alone."""
    text, seller = key(proposal.text), key(proposal.document.seller_name)
    signs: Counter[int] = Counter(with_orders)
    for vendor_id, name, aliases, tax_id, iban in Vendor.objects.values_list("id", "name", "aliases", "tax_id", "iban"):
        names = [key(each) for each in (name, *aliases)]
        signs[vendor_id] += 3 * _stands_in(text, tax_id) + 2 * _stands_in(text, iban)
        signs[vendor_id] += 2 * any(
            _stands_in(text, each) or (len(each) > 3 and seller.startswith(each)) for each in names
        )
    ranked = (+signs).most_common(2)
    if not ranked or (len(ranked) == 2 and ranked[0][1] == ranked[1][1]):
        return None
    return Vendor.objects.get(id=ranked[0][0])


def _stands_in(text: str, sign: str) -> bool:
    return len(key(sign)) >= DISTINCTIVE_LENGTH and key(sign) in text
