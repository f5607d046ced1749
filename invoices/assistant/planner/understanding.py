"""Completes a message into a whole question, from the question before it and the registry."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from conversations.agent import Entity
from conversations.entities.references import Form, Reference, spell
from conversations.entities.registry import Registry, tag
from conversations.entities.resolver import Chooser, Resolution, Resolver
from conversations.language.text import STOPS
from invoices.assistant.briefing import Briefing
from invoices.assistant.entities import INVOICE, VENDOR
from invoices.assistant.period import Period, months
from invoices.assistant.planner.asks import MOST_ROWS, NEEDS_VENDOR, PRONOUNS, SPEND, Ask, Topic, asks_in, is_of_set
from invoices.assistant.planner.frame import Frame
from invoices.assistant.planner.periods import PERIOD
from invoices.assistant.planner.reading import Reading
from invoices.assistant.planner.subjects import SubjectReader, Subjects
from invoices.assistant.planner.trades import fits

DATED = (Topic.SPEND, Topic.RANKING, Topic.COUNTS, Topic.INVOICES, Topic.FINDINGS)


@dataclass
class Understanding:
    frame: Frame
    subjects: Subjects
    stated: bool  # it names what to find out
    is_question: bool  # it says something that the books could answer
    # The period was carried into a question that may not have meant it, so all time is given too.
    period_in_doubt: bool = False
    carried: list[str] = field(default_factory=list)  # what came from the question before


def understand(reading: Reading, last: Frame, briefing: Briefing, seq: int, choose: Chooser | None) -> Understanding:
    stated = asks_in(reading, last.asks)
    if reading.has("cue.step_back") and last.asks and (last.asks[0].order or last.periods):
        reading = _stepped_back(reading, last)
    answering = last.waiting and (not stated or stated == last.asks)
    resolver = Resolver(_registry(briefing, last, answering, seq), briefing.catalog, fits, choose)
    asks = (
        stated
        or last.asks
        or [
            SPEND
            if reading.periods or reading.has("cue.compare", "rank.high", "rank.low") or len(reading.names) > 1
            else Ask(Topic.PROFILE)
        ]
    )
    subjects = SubjectReader(reading, resolver, _kinds(reading, asks, stated, last, briefing.registry)).read()
    _leave_behind(reading, subjects, last)
    if not stated and not reading.periods:
        _doubt_repeat(subjects, last, resolver)
    _add_by_spend(reading, subjects, last, briefing)
    _add_comparand(reading, subjects, resolver)
    _add_invoice(reading, subjects, resolver, asks, stated)
    said = subjects.taken or subjects.dropped or subjects.categories or subjects.stranger or reading.periods
    cued = reading.has("cue.compare", "cue.everyone", "cue.all_time", "rank.high", "rank.low", "measure")
    understood = Understanding(Frame(), subjects, bool(stated), bool(stated or said or cued))
    if not stated and last.asks:
        understood.carried.append("question")
    frame = Frame(asks, numbers=reading.numbers, invoices=[e.key for e in subjects.of(INVOICE)], seq=seq)
    if frame.invoices:
        frame = replace(frame, asks=[Ask(Topic.EXPLAIN)])
    elif not stated and not said:
        frame = replace(frame, numbers=last.numbers, invoices=last.invoices)
    frame = _with_vendors(frame, reading, understood, last, briefing.registry, follows=not stated, answering=answering)
    frame = _with_periods(frame, reading, understood, last, briefing, restated=bool(stated) and not answering)
    if frame.vendors and frame.asks[0].topic == Topic.RANKING:
        frame = replace(frame, asks=[SPEND])
    if not frame.vendors and frame.asks[0].topic == Topic.PAYMENT_TERMS and _is_about_everyone(frame, reading, False):
        frame = replace(frame, vendors=list(briefing.vendors)[:MOST_ROWS])
    lacks_vendor = not frame.vendors and any(ask.topic in NEEDS_VENDOR for ask in frame.asks)
    # "No, not Kestrel" does not say who instead.
    only_denies = frame.excluded and subjects.dropped and not reading.has("cue.except", "cue.everyone")
    if subjects.unsure or subjects.stranger or lacks_vendor or only_denies:
        candidates = subjects.unsure.candidates if subjects.unsure else []
        frame = replace(frame, waiting=True, candidates=[tag(entity) for entity in candidates])
    understood.frame = frame
    return understood


def _stepped_back(reading: Reading, last: Frame) -> Reading:
    """After an invoice or a month, "the one before that" is no vendor."""
    reading = replace(reading, references=[r for r in reading.references if r.form not in (Form.PREVIOUS, Form.ONE)])
    period = last.periods[-1] if last.periods else Period()
    if last.asks[0].order or not (period.start and period.whole_months):
        return reading
    earlier = months(period.start.year, period.start.month - period.whole_months, period.whole_months)
    return replace(reading, tokens=[*reading.tokens, PERIOD], periods=[*reading.periods, earlier])


def _registry(briefing: Briefing, last: Frame, answering: bool, seq: int) -> Registry:
    """The answer to "Paper or Gardens?" may be "the second", so the candidates are then the last set."""
    known = {
        tag(entity): entity for entity in (*briefing.catalog, *(e.entity for e in briefing.registry.entries.values()))
    }
    candidates = [known[name] for name in last.candidates if name in known]
    if not answering or len(candidates) < 2:
        return briefing.registry
    return offered(candidates, seq)


def offered(candidates: Sequence[Entity], seq: int) -> Registry:
    registry = Registry()
    registry.note(seq, candidates)
    return registry


def _kinds(reading: Reading, asks: Sequence[Ask], stated: Sequence[Ask], last: Frame, registry: Registry) -> list[str]:
    """What "it" or "the second one" may be. Invoices count only while they are what was last shown."""
    fresh = registry.focus_seq(INVOICE) >= max(registry.focus_seq(VENDOR), 1)
    if reading.names or reading.numbers or not (fresh or last.invoices):
        return [VENDOR]
    if asks[0].topic == Topic.EXPLAIN:
        picked = reading.has("extreme") or reading.periods or (reading.has("ref.they") and reading.has("noun.invoice"))
        several = registry.compared(INVOICE) or any(r.form in PRONOUNS for r in reading.references)
        return [INVOICE] if several and not picked else [VENDOR]
    if not stated and any(reference.type == INVOICE for reference in reading.references):
        return [INVOICE]
    listed = (
        not stated and not registry.compared(VENDOR) and registry.compared_seq(INVOICE) == registry.focus_seq(INVOICE)
    )
    return [INVOICE] if listed and any(r.form is Form.ORDINAL for r in reading.references) else [VENDOR]


def _leave_behind(reading: Reading, subjects: Subjects, last: Frame) -> None:
    """The last vendor may be named only to move on: "Kestrel was a mistake, I want Meridian"."""
    if len(subjects.taken) != 2 or reading.has("cue.compare", "cue.add", "cue.too", "rank", "ref.both"):
        return
    old, new = subjects.taken
    clause = reading.clause_at(old.reference.start)
    asked = reading.all("measure", "extreme", "ask.terms", "finding", "status", "noun.invoice")
    is_remark = len(clause) > 1 and not any(mention.start in clause for mention in asked)
    joined = reading.has("cue.and") and STOPS.isdisjoint(reading.tokens[clause.stop : clause.stop + 1])
    if [v.key for v in old.entities] == last.vendors and is_remark and new.reference.start not in clause and not joined:
        subjects.taken = [new]


def _doubt_repeat(subjects: Subjects, last: Frame, resolver: Resolver) -> None:
    """Nobody describes a vendor to get the same answer again, so words that fit no one were not understood."""
    for place, found in enumerate(subjects.taken):
        if found.reference.words and found.tier == 1 and [v.key for v in found.entities] == last.vendors:
            subjects.taken[place] = resolver.resolve(replace(found.reference, form=Form.DESCRIBED), [VENDOR])


def _add_by_spend(reading: Reading, subjects: Subjects, last: Frame, briefing: Briefing) -> None:
    """As "the bigger one" does, point at the member of the last set that most was spent with."""
    for mention in reading.all("by_spend"):
        reference = Reference(Form.DESCRIBED, spell(reading.tokens[mention.start : mention.end]))
        members = briefing.registry.compared(VENDOR) or briefing.catalog
        ranked = briefing.by_spend(members, last.periods[0] if last.periods else Period())
        chosen = ranked[:1] if mention.name == "high" else ranked[-1:]
        subjects.taken = [Resolution(reference, "by what was spent", chosen, briefing.registry.compared(VENDOR), 2)]


def _add_comparand(reading: Reading, subjects: Subjects, resolver: Resolver) -> None:
    """Both "compare that with Kestrel" and "compare them" leave a side to the registry."""
    if not reading.has("cue.compare") or len(reading.periods) > bool(reading.names) or subjects.unsure:
        return
    vendors, focus = subjects.of(VENDOR), resolver.registry.focus(VENDOR)
    # In "the second one in that comparison" nothing is compared anew.
    singled_out = any(found.reference.form not in PRONOUNS for found in subjects.taken)
    if len(vendors) == 1 and focus and vendors[0] not in focus:
        subjects.taken.insert(0, Resolution(Reference(Form.THEY, "compare"), "in focus", focus))
    elif len(vendors) < 2 and not singled_out and not reading.names and not reading.has("cue.everyone"):
        pair = resolver.resolve(Reference(Form.BOTH if len(focus) < 2 else Form.ALL, "compare"), [VENDOR])
        subjects.taken = [pair] if pair.entities else subjects.taken


def _add_invoice(
    reading: Reading, subjects: Subjects, resolver: Resolver, asks: Sequence[Ask], stated: Sequence[Ask]
) -> None:
    """A bare "why?" is about the invoice that was just shown."""
    registry = resolver.registry
    bare = stated and asks[0].topic == Topic.EXPLAIN and not (subjects.taken or reading.numbers or reading.periods)
    if (
        bare
        and not asks[0].order
        and not asks[0].finding
        and registry.focus_seq(INVOICE) >= max(registry.focus_seq(VENDOR), 1)
    ):
        shown = registry.focus(INVOICE)
        if all(asks[0].status in ("", "open", invoice.attributes["status"]) for invoice in shown):
            subjects.taken.append(resolver.resolve(Reference(Form.ONE, "(no invoice named)"), [INVOICE]))


def _with_vendors(
    frame: Frame,
    reading: Reading,
    understood: Understanding,
    last: Frame,
    registry: Registry,
    *,
    follows: bool,
    answering: bool,
) -> Frame:
    subjects = understood.subjects
    named, dropped = [v.key for v in subjects.of(VENDOR)], [vendor.key for vendor in subjects.dropped]
    if named or subjects.unsure or subjects.stranger:
        joined = _joined(named, dropped, reading, last, registry) if follows else named
        return replace(frame, vendors=list(dict.fromkeys([*last.vendors, *named] if answering else joined)))
    if subjects.categories:
        return replace(frame, categories=list(dict.fromkeys(subjects.categories)))
    if frame.numbers or frame.invoices:
        return frame
    at_hand = last.vendors if last.vendors[1:] else [vendor.key for vendor in registry.compared(VENDOR)]
    if answering and dropped:
        at_hand = [name.partition(":")[2] for name in last.candidates] or at_hand
    rest = [code for code in at_hand if code not in dropped]
    if 0 < len(rest) < len(at_hand) and not reading.has("cue.everyone"):
        return replace(frame, vendors=rest)
    whole = frame.asks[0].topic == Topic.RANKING or frame.asks[0].view == "category"
    if frame.asks[0].topic == Topic.COUNTS and not follows:
        return replace(frame, vendors=rest) if is_of_set(reading) else replace(frame, excluded=dropped)
    if dropped or (whole and not follows) or _is_about_everyone(frame, reading, follows):
        return replace(frame, excluded=dropped)
    focus = [vendor.key for vendor in registry.focus(VENDOR)]
    found_one = len(focus) == 1 and registry.focus_seq(VENDOR) >= last.seq and not follows
    needed = any(ask.topic in NEEDS_VENDOR for ask in frame.asks) and registry.focus_seq(VENDOR) >= last.seq
    if last.vendors or last.waiting or found_one or needed or not last.asks or registry.focus_seq(VENDOR) > last.seq:
        understood.carried += ["vendor"] * bool(focus)
        return replace(frame, vendors=focus)
    return replace(frame, categories=last.categories, excluded=last.excluded if follows else [])


def _is_about_everyone(frame: Frame, reading: Reading, follows: bool) -> bool:
    """As in "across all vendors" and "which vendors…?", and "what is waiting?" unless it follows on."""
    which = any(reading.ends_at(noun.start, "rank.who") for noun in reading.all("noun.vendor"))
    worklist = (
        frame.asks[0].status == "open" and reading.has("rank.who", "question.what") and not reading.has("cue.also")
    )
    return reading.has("cue.everyone") or (not follows and (worklist or (which and not reading.has("cue.of_set"))))


def _joined(named: list[str], dropped: list[str], reading: Reading, last: Frame, registry: Registry) -> list[str]:
    """Add to a comparison, or mend one side of it; otherwise the new names replace the old."""
    several = len(last.vendors) > 1
    if reading.has("cue.add") or (several and reading.has("cue.too")):
        return [*(code for code in last.vendors if code not in dropped), *named]
    if several and not dropped and len(named) == 1 and reading.has("cue.correction") and reading.names:
        opening = next(iter(reading.names.values())).vendors[0].label.split()[0]
        dropped = [v.key for v in registry.focus(VENDOR) if v.label.split()[0] == opening and v.key not in named]
    if several and set(dropped) & set(last.vendors):
        return [new for code in last.vendors for new in (named if code in dropped else [code])]
    return named


def _with_periods(
    frame: Frame, reading: Reading, understood: Understanding, last: Frame, briefing: Briefing, *, restated: bool
) -> Frame:
    places = reading.places_of(PERIOD)
    stated = [period for place, period in zip(places, reading.periods, strict=True) if not reading.is_negated(place)]
    if stated:
        against = reading.has("cue.compare") and len(stated) == 1 and not reading.names and not restated
        return replace(frame, periods=[*last.periods[-1:], *stated] if against else stated)
    if reading.has("cue.all_time") or (reading.has("measure.total") and not understood.subjects.taken and not restated):
        return frame
    if last.periods and (not restated or reading.has("cue.same_period")):
        understood.carried.append("period")
        return replace(frame, periods=last.periods)
    dated = all(ask.topic in DATED and ask.order != "latest" and ask.status != "open" for ask in frame.asks)
    is_fragment = not understood.subjects.taken and not reading.has("cue.everyone", "rank")
    leans = is_fragment or reading.has("cue.also", "ref.other", "ordinal")
    if len(last.periods) == 1 and dated and leans and all(ask.topic in DATED for ask in last.asks):
        understood.carried.append("period")
        understood.period_in_doubt = True
        return replace(frame, periods=last.periods)
    return replace(frame, periods=briefing.usual_periods) if dated else frame
