"""What a stated fact claims about a vendor, where the books can check it. The books always win."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conversations.agent import Entity, Say
from conversations.context.models import UserMemory
from conversations.entities.references import spell
from core.words import search_words
from invoices.assistant.briefing import Briefing
from invoices.assistant.planner.names import NAME
from invoices.assistant.planner.reading import Reading, read
from invoices.assistant.planner.trades import DAYS, fits
from invoices.models import Effect, Vendor
from invoices.selectors.terms import in_force
from invoices.selectors.vendors import currency_of


@dataclass(frozen=True)
class Claim:
    aspect: str  # terms, currency, category or a kind of finding; else the words that it is about
    value: str = ""


def claim_in(text: str, briefing: Briefing) -> Claim:
    """Two statements with the same aspect about one vendor are versions of each other."""
    reading = read(text, briefing.names, briefing.calendar(), "en")
    if reading.has("ask.terms") and (days := DAYS.findall(text)):
        return Claim("terms", days[-1])
    if (finding := reading.name_of("finding")) not in ("", "any") and reading.has("stance", "ask.allowed"):
        refuses = reading.has("stance.forbids") != reading.has("stance.denies")
        return Claim(finding, Effect.FORBID if refuses else Effect.ALLOW)
    if currency := reading.name_of("currency"):
        return Claim("currency", currency.upper())
    trades = reading.all("trade")
    if trades and reading.has("noun.vendor", "cue.category", "cue.supplies") and not reading.has("beyond"):
        return Claim("category", spell(reading.tokens[trades[0].start : trades[0].end]))
    return Claim(_subject(reading))


def _subject(reading: Reading) -> str:
    """ "Kestrel's contact is Dana" and "our contact at Kestrel is Sam" are both about "contact"."""
    end = next((mention.start for mention in reading.all("copula")), len(reading.tokens))
    idle = {place for mention in reading.all("plain", "ref", "pointer", "preposition") for place in mention.places}

    def topic(places: range) -> list[str]:
        return sorted(
            search_words(spell([reading.tokens[at] for at in places if at not in idle and reading.tokens[at] != NAME]))
        )

    return " ".join(topic(range(end)) or topic(range(len(reading.tokens))))


def books_say(claim: Claim, vendor: Vendor, briefing: Briefing) -> Say | None:
    """What the books hold instead, if they go against the claim."""
    if not claim.value:
        return None
    if claim.aspect == "terms":
        held, agrees = vendor.terms, claim.value in DAYS.findall(vendor.terms)
    elif claim.aspect == "currency":
        held, agrees = currency_of(vendor), claim.value == currency_of(vendor)
    elif claim.aspect == "category":
        held, agrees = vendor.category, fits(claim.value, Entity("", "", vendor.category))
    else:
        ruling = in_force(vendor, briefing.today).filter(finding=claim.aspect).exclude(effect="")
        term = min(ruling, key=lambda term: term.vendor_id is None, default=None)
        held, agrees = (term.text, term.effect == claim.value) if term else ("", True)
    return Say("personal.held", {"text": held}) if held and not agrees else None


def contradictions(briefing: Briefing, vendor: Vendor, aspects: Sequence[str]) -> Iterator[tuple[UserMemory, Say]]:
    for memory in briefing.memories:
        aspect = memory.subject.removeprefix(f"{vendor.code}/")
        is_claim = memory.kind == UserMemory.Kind.FACT and aspect in aspects
        if is_claim and (held := books_say(Claim(aspect, memory.value), vendor, briefing)):
            yield memory, held
