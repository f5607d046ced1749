"""Improves the reading of a page with what the books know: their vendors, and those vendors' lessons and orders."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from core.profile import profile
from invoices.documents import UnreadableDocument
from invoices.documents.child import in_child
from invoices.intake.overlays import overlays
from invoices.intake.pages.kinds import Kind
from invoices.intake.pages.lessons import Lessons
from invoices.intake.pages.proposal import Doubt, Proposal
from invoices.intake.reading import read_again
from invoices.models import Layout, Order, Vendor
from invoices.rules.accounts import ibans_in, not_among
from invoices.rules.keys import key
from invoices.rules.names import company_key, same_tax_id
from invoices.rules.standing import says_paid
from invoices.rules.stored import from_json
from invoices.selectors.controls import buyer_facts, controls
from invoices.selectors.orders import named_orders
from invoices.selectors.trust import standing_trust
from invoices.selectors.vendors import currency_of, find_vendor

# A shorter name or number could stand on any page by chance.
DISTINCTIVE_LENGTH = 8
SHORTEST_ORDER_NUMBER = 5
DOLLAR_SIGN = {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP"}
_WEIGHTS = {"tax_id": 3, "account": 2, "name": 2, "order": 1}


@dataclass(frozen=True)
class Recognised:
    proposal: Proposal
    vendor: Vendor | None
    is_sure: bool = False  # the vendor is trusted, and is more than a guess
    lessons: Lessons = field(default_factory=Lessons)  # that it was read with


def hotel_marks() -> tuple[str, ...]:
    """The hotel's own names and tax IDs."""
    buyer = buyer_facts(controls())
    return tuple(filter(None, (*buyer.names, *buyer.tax_ids) if buyer else [profile().name]))


def lessons_of(vendor_id: int | None) -> Lessons:
    return from_json(Lessons, Layout.objects.filter(vendor=vendor_id).values_list("lessons", flat=True).first() or {})


def recognise(proposal: Proposal, hotel: Collection[str], content: bytes) -> Recognised:
    """Find the vendor, then read the pages again with its lessons. A lesson has no say in who the vendor is."""
    if not proposal.document.unconfirmed:
        return Recognised(proposal, find_vendor(proposal.document))
    proposal = _without_hotel(proposal, hotel)
    vendor, is_sure = sender_of(proposal, hotel)
    lessons = lessons_of(vendor.id) if vendor else Lessons()
    if lessons != Lessons():
        try:
            proposal = _without_hotel(read_again(proposal.sheets, hotel, lessons), hotel)
        except UnreadableDocument:
            doubt = Doubt("", "It could not be read with this vendor's lessons.")
            proposal = replace(proposal, doubts=[*proposal.doubts, doubt])
    proposal = _with_books(proposal, vendor)
    # Drawing the pages takes time, so it is done only where no person would look at them.
    is_sure = bool(is_sure and vendor and proposal.kind.is_bill and standing_trust(vendor.id))
    if is_sure and not (proposal.is_picture or proposal.doubts):
        proposal = replace(proposal, doubts=[Doubt("", text) for text in _unread(proposal, hotel, content)])
    return Recognised(proposal, vendor, is_sure, lessons)


def _unread(proposal: Proposal, hotel: Collection[str], content: bytes) -> list[str]:
    is_addressed = proposal.document.buyer_names or any(key(each) in key(proposal.text) for each in hotel if key(each))
    if not is_addressed and buyer_facts(controls()):
        return ["The page does not name this hotel. Check whom it is made out to."]
    try:
        return in_child(overlays, content, [sheet.number for sheet in proposal.sheets])
    except UnreadableDocument:
        return ["Its pages could not be checked for stamps and covered text."]


def read_for(vendor: Vendor | None, proposal: Proposal, kind: Kind | None = None) -> Recognised:
    """The same sheets as this vendor's, with its lessons as they are now. `kind` is a person's word."""
    hotel, lessons = hotel_marks(), lessons_of(vendor.id) if vendor else Lessons()
    if any(sheet.words for sheet in proposal.sheets):
        with suppress(UnreadableDocument):
            proposal = _without_hotel(read_again(proposal.sheets, hotel, lessons, kind), hotel)
    if proposal.sheets:
        proposal = _with_books(replace(proposal, kind=kind or proposal.kind), vendor)
    return Recognised(proposal, vendor, lessons=lessons)


def sender_of(proposal: Proposal, hotel: Collection[str]) -> tuple[Vendor | None, bool]:
    """The vendor, and whether that is sure: by a plain seller's name, or by two of its name, tax ID and account."""
    document, signs = proposal.document, _signs(proposal, hotel)
    named = find_vendor(document)
    vendor = named or _likeliest(signs) or _read_as(document.seller_name)
    if vendor is None:
        return None, False
    theirs = signs.get(vendor.id, set()) - {"order"}
    is_plain = key(document.seller_name) in map(key, (vendor.name, *vendor.aliases)) and not any(
        doubt.field == "seller_name" for doubt in proposal.doubts
    )
    stated = document.seller_tax_ids
    if vendor.tax_id and stated and not ("tax_id" in theirs or any(same_tax_id(vendor.tax_id, id) for id in stated)):
        return vendor, False
    return vendor, is_plain or len(theirs) > 1


def _without_hotel(proposal: Proposal, hotel: Collection[str]) -> Proposal:
    document = proposal.document
    tax_ids = tuple(each for each in document.seller_tax_ids if not _is_ours(each, hotel))
    if document.seller_name and _is_ours(document.seller_name, hotel):
        document = replace(document, seller_name="")
        proposal = replace(proposal, doubts=[*proposal.doubts, Doubt("seller_name", "No seller was found.")])
    return replace(proposal, document=replace(document, seller_tax_ids=tax_ids))


def _is_ours(text: str, hotel: Collection[str]) -> bool:
    return any(same_tax_id(text, ours) or company_key(text) == company_key(ours) for ours in hotel)


def _with_books(proposal: Proposal, vendor: Vendor | None) -> Proposal:
    document = proposal.document
    if proposal.bare_dollars and currency_of(vendor) in DOLLAR_SIGN:
        document = replace(document, currency=currency_of(vendor))
    if vendor:
        named, _ = named_orders(vendor, document.order_refs)
        on_page = [number for vendor_id, number in _orders_on(proposal) if vendor_id == vendor.id]
        numbers = dict.fromkeys([*(order.number for order in named), *on_page])
        document = replace(document, order_ref=", ".join(numbers) or document.order_ref)
    doubts = [*proposal.doubts, *_payment_doubts(proposal)] if proposal.kind.is_bill else proposal.doubts
    return replace(proposal, document=document, doubts=list(dict.fromkeys(doubts)))


def _payment_doubts(proposal: Proposal) -> Iterator[Doubt]:
    """What stands anywhere on the page, and would send money twice or elsewhere."""
    document = proposal.document
    if not (document.is_settled_otherwise or document.prepaid) and (said := says_paid(proposal.text)):
        yield Doubt("direct_debit", f"The page says “{said}”. Check whether it is still to be paid.")
    if not document.is_settled_otherwise:  # beside a debit, the account may be the hotel's
        for account in not_among(ibans_in(proposal.text), document.accounts):
            yield Doubt("accounts", f"The page also shows the account {account}. Check whose it is.")


def _orders_on(proposal: Proposal) -> list[tuple[int, str]]:
    document = proposal.document
    tokens = {key(token) for token in re.findall(r"[\w/-]+", proposal.text)} - {key(document.number)}
    candidates = {token for token in tokens if len(token) >= SHORTEST_ORDER_NUMBER} | {key(document.order_ref)}
    return list(Order.objects.filter(number_key__in=candidates).order_by("id").values_list("vendor_id", "number"))


def _signs(proposal: Proposal, hotel: Collection[str]) -> dict[int, set[str]]:
    """What stands on the page of each vendor. The hotel stands on every page, so it speaks for nobody."""
    text, seller = key(proposal.text), key(proposal.document.seller_name)
    ours = sorted({key(each) for each in hotel} - {""}, key=len, reverse=True)
    with_orders = {vendor_id for vendor_id, _ in _orders_on(proposal)}

    def stands(sign: str) -> bool:
        if len(sign := key(sign)) < DISTINCTIVE_LENGTH or sign not in text or _is_ours(sign, hotel):
            return False
        around = next((each for each in ours if sign in each), "")
        return not around or sign in text.replace(around, " ")

    signs = {}
    vendors = Vendor.objects.values_list("id", "name", "aliases", "tax_id", "iban", "other_ibans")
    for vendor_id, name, aliases, tax_id, iban, other_ibans in vendors:
        names = [key(each) for each in (name, *aliases)]
        found = {
            "tax_id": stands(tax_id),
            "account": any(map(stands, (iban, *other_ibans))),
            "name": any(stands(each) or (len(each) > 3 and seller.startswith(each)) for each in names),
            "order": vendor_id in with_orders,
        }
        if any(found.values()):
            signs[vendor_id] = {sign for sign in found if found[sign]}
    return signs


def _likeliest(signs: dict[int, set[str]]) -> Vendor | None:
    """The one vendor with the most signs on the page. Vendors may share a bank account, so a tie names nobody."""
    weights = {vendor_id: sum(_WEIGHTS[sign] for sign in theirs) for vendor_id, theirs in signs.items()}
    most = max(weights.values(), default=0)
    best = [vendor_id for vendor_id, weight in weights.items() if weight == most]
    return Vendor.objects.get(id=best[0]) if len(best) == 1 else None


def _read_as(name: str) -> Vendor | None:
    """The vendor that a person chose the last time that the reader gave this name."""
    chosen = list(Vendor.objects.filter(layout__read_as__contains=[name])[:2]) if name else []
    return chosen[0] if len(chosen) == 1 else None
