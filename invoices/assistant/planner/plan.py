"""Decides a turn: small talk, a wish to remember, a question for the books, or a question back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from conversations.agent import Call, Entity, Plan, Question, Say, Situation
from conversations.entities.choosing import model_chooser
from conversations.entities.references import Form, Reference, spell
from conversations.entities.registry import tag
from conversations.entities.resolver import Resolution, Resolver
from conversations.language.packs import DEFAULT_LANGUAGE
from invoices.assistant.briefing import Briefing
from invoices.assistant.entities import VENDOR
from invoices.assistant.planner.calls import calls_for
from invoices.assistant.planner.frame import Frame
from invoices.assistant.planner.periods import NoSuchDate
from invoices.assistant.planner.reading import Reading, read
from invoices.assistant.planner.remembering import Wish, wish_in
from invoices.assistant.planner.screening import asks_for_change, is_beyond_books, is_statement, strange_words
from invoices.assistant.planner.subjects import SubjectReader
from invoices.assistant.planner.trades import fits
from invoices.assistant.planner.understanding import Understanding, offered, understand

Turn = Situation[Briefing]


@dataclass(frozen=True)
class Heard:
    """A message, read once for whichever planner takes the turn."""

    plan: Plan
    language: str
    subjects: Sequence[Entity] = ()
    resolutions: Sequence[Resolution] = ()
    frame: Frame | None = None  # if it is a question for the books
    is_idle: bool = False  # it leaves nothing worth finding again


def hear(turn: Turn) -> Heard:
    if turn.briefing.heard is None:
        heard = turn.briefing.heard = _hear(turn)
        for resolution in heard.resolutions:
            turn.trace(str(resolution), **resolution.facts)
            if resolution.reference.form is Form.NAMED and len(resolution.entities) == 1:
                turn.briefing.called[tag(resolution.entities[0])] = resolution.reference.text
    return turn.briefing.heard


def _hear(turn: Turn) -> Heard:
    briefing, last = turn.briefing, Frame.kept_in(turn.notes)
    calendar = briefing.calendar(last.periods[-1] if last.periods else None)
    try:
        reading = read(turn.text, briefing.names, calendar, turn.language)
    except NoSuchDate as error:
        return Heard(Plan(parts=[Question("ask.date", {"text": str(error)})], notes=turn.notes), turn.language)
    if wish := wish_in(turn.text, reading, briefing) or _wish_waiting(turn, reading):
        return _grant(wish, reading, turn, last)
    if asks_for_change(reading):
        return Heard(Plan(parts=[Say("cannot.change")], notes=last.notes), reading.language)
    understood = understand(reading, last, briefing, turn.seq, model_chooser(turn))
    if is_beyond_books(reading, understood):
        return _outside_books(turn, reading, understood, last)
    return _answer(reading, understood, briefing)


def _outside_books(turn: Turn, reading: Reading, understood: Understanding, last: Frame) -> Heard:
    subjects, strange = understood.subjects, strange_words(reading, understood)
    about = subjects.of(VENDOR)
    wants_something = reading.has("ask.said", "beyond", "impossible") or (strange and reading.has("question"))
    if reading.has("talk.help") or (reading.has("talk") and not wants_something and not reading.names):
        kind = next(kind for kind in ("help", "bye", "thanks", "hello", "okay") if reading.has(f"talk.{kind}"))
        parts = [Say(f"talk.{kind}"), *[Say("cannot.can")] * (kind == "help")]
        # "Ok" is said in every language.
        language = turn.language if reading.language == DEFAULT_LANGUAGE and kind != "help" else reading.language
        plan = Plan(parts=parts, notes=turn.notes, thought="Small talk; the focus stays.")
        return Heard(plan, language, is_idle=not strange)
    if is_statement(reading) and not reading.has("ask.said"):
        plan = Plan(parts=[Say("personal.noted")], about=about, notes=last.notes, thought="That is no question.")
        return Heard(plan, reading.language, about, subjects.taken)
    if strange or reading.has("ask.said"):
        topics = [*strange, *(at for m in reading.all("finding", "ask.terms", "extreme") for at in m.places)]
        words = spell([token if at in topics else "," for at, token in enumerate(reading.tokens)]).replace(",", " ")
        arguments = {"text": " ".join(words.split())[:500], "vendors": [vendor.key for vendor in about]}
        call = Call("search_chat", arguments, "The books do not hold this, but the user may have said it.")
        plan = Plan([call], notes=last.notes)
    else:
        plan = Plan(parts=[Say("cannot.answer"), Say("cannot.can")], notes=last.notes, thought="No tool answers this.")
    return Heard(plan, reading.language, about, subjects.taken, is_idle=True)


def _answer(reading: Reading, understood: Understanding, briefing: Briefing) -> Heard:
    frame, subjects = understood.frame, understood.subjects
    resolutions = list(subjects.taken)
    vendors = [briefing.entities[code] for code in frame.vendors if code in briefing.entities]
    if "vendor" in understood.carried:
        resolutions.append(Resolution(Reference(Form.THEY, "(no vendor named)"), "the focus is kept", vendors))
    if subjects.stranger:
        plan = Plan(parts=[Question("ask.stranger", {"name": subjects.stranger})])
    elif frame.waiting:
        plan = Plan(parts=[_which(subjects.unsure.candidates if subjects.unsure else [])])
    elif any(period.start and period.end and period.start > period.end for period in frame.periods):
        plan = Plan(parts=[Question("ask.backwards")])
    elif reading.has("season") and not reading.periods:
        plan = Plan(parts=[Question("ask.period")])
    else:
        plan = Plan(calls_for(frame, also_all_time=understood.period_in_doubt))
    kept = f"Kept from the question before: {', '.join(understood.carried)}." if understood.carried else ""
    thought = "I am not sure enough to answer." if plan.parts else kept
    return Heard(replace(plan, notes=frame.notes, thought=thought), reading.language, vendors, resolutions, frame)


def _which(candidates: Sequence[Entity]) -> Question:
    names = [candidate.label for candidate in candidates]
    return Question("ask.which", {"names": names}, names) if len(names) > 1 else Question("ask.vendor", choices=names)


def _wish_waiting(turn: Turn, reading: Reading) -> Wish | None:
    """The answer to "which one should I remember that for?"."""
    waiting = turn.notes.get("wish")
    if not waiting or reading.has("measure", "extreme", "ask", "finding", "status"):
        return None
    briefing = turn.briefing
    candidates = [briefing.entities[code] for code in waiting.get("candidates", ()) if code in briefing.entities]
    resolver = Resolver(offered(candidates, turn.seq), briefing.catalog, fits)
    chosen = SubjectReader(reading, resolver, [VENDOR]).read().of(VENDOR)
    return Wish(waiting["tool"], waiting["arguments"], chosen) if len(chosen) == 1 else None


def _grant(wish: Wish, reading: Reading, turn: Turn, last: Frame) -> Heard:
    if not wish.tool:
        return Heard(Plan(parts=[Question("ask.remember")], notes=last.notes), reading.language, is_idle=True)
    resolver = Resolver(turn.briefing.registry, turn.briefing.catalog, choose=model_chooser(turn))
    found = None
    if wish.namesakes:
        found = resolver.among(Reference(Form.NAMED, wish.namesakes[0].label.split()[0]), wish.namesakes)
    elif wish.needs_vendor:
        found = resolver.resolve(reading.references[0], [VENDOR])
    if found and len(found.entities) != 1:
        candidates = found.entities or found.candidates
        waiting = {"tool": wish.tool, "arguments": wish.arguments, "candidates": [each.key for each in candidates]}
        plan = Plan(parts=[_which(candidates)], notes=last.notes | {"wish": waiting})
    else:
        plan = Plan([wish.call(found.entities[0] if found else None)], notes=last.notes)
    language = str(wish.arguments["value"]) if wish.arguments.get("setting") == "language" else reading.language
    # No fragment: what is later forgotten must not come back from this turn.
    return Heard(plan, language, resolutions=[found] if found and len(wish.namesakes) != 1 else [], is_idle=True)
