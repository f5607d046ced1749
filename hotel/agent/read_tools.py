"""The guest agent's tools that change nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import time

from conversations.agent import Buttons, Call, Found, Part, Question, Quote, Say, Situation
from core.errors import Missing
from hotel.agent import arguments
from hotel.agent.accounts import why_not
from hotel.agent.briefing import Briefing, Request
from hotel.agent.receipts import price, time_facts
from hotel.agent.wording import hhmm, name_of, request_entity
from hotel.reader import serving
from hotel.reader.handbook import best_entry, preference
from hotel.reader.lessons import taught
from hotel.rules.times import Verdict
from hotel.services import outcomes, times

CLOSED_REQUESTS_SHOWN = 3


def show_stay(situation: Situation[Briefing], _: arguments.ShowStay) -> Found:
    stay = situation.briefing
    facts = {name: getattr(stay, name) for name in ("reference", "room", "arrival", "departure", "checkin", "checkout")}
    parts = [Say("stay.room" if stay.room else "stay.no_room", facts)]
    if stay.status == "booked":
        parts.append(Say("stay.checkin", facts))
    return Found({name: str(fact) for name, fact in facts.items()}, [*parts, Say("stay.checkout", facts)])


def show_requests(situation: Situation[Briefing], asked: arguments.ShowRequests) -> Found:
    if asked.request:
        requests = find_requests(situation.briefing, asked.request)
    else:
        closed = [request for request in situation.briefing.requests if not request.is_open]
        requests = [
            request for request in situation.briefing.requests if request not in closed[:-CLOSED_REQUESTS_SHOWN]
        ]
    lines = [Say("requests.line", {"name": name_of(each), "state": Say(f"state.{each.status}")}) for each in requests]
    return Found(
        {"requests": [request_facts(request) for request in requests]},
        [Say("requests.heading" if requests else "requests.none"), *lines],
        [request_entity(request.key, request.kind, (code for code, _ in request.items)) for request in requests],
    )


def request_facts(request: Request) -> dict[str, object]:
    return {name: value for name, value in asdict(request).items() if value and name != "note"}


def find_requests(briefing: Briefing, key: str) -> list[Request]:
    """The request with this key. "checkout" and "checkin" also cover the latest time that went to a manager."""
    found = [request for request in briefing.requests if request.key == key]
    latest = [request for request in briefing.requests if request.kind == key != request.key][-1:]
    found += [request for request in latest if request.is_open or not found]
    if not found:
        raise Missing("This stay has no such request.")
    return found


def explain_times(situation: Situation[Briefing], asked: arguments.ExplainTimes) -> Found:
    wanted = time.fromisoformat(asked.time) if asked.time else None
    quote = times.quote(stay_id=situation.briefing.stay_id, kind=asked.kind, time=wanted, now=situation.now)
    facts = time_facts(
        quote.stay,
        quote.kind,
        quote.current,
        wanted,
        None,
        verdict=quote.ruling and quote.ruling.verdict.value,
        automatic=hhmm(quote.automatic[0]) if quote.automatic else "",
        with_manager=hhmm(quote.with_manager[0]) if quote.with_manager else "",
        fee=price(quote.fee),
        free_limit=hhmm(quote.free_limit),
        opens_on=quote.opens_on.isoformat(),
    )
    return Found(facts, list(_explanation(asked.kind, quote, facts)))


def search_handbook(situation: Situation[Briefing], asked: arguments.SearchHandbook) -> Found:
    stay, language = situation.briefing, situation.language
    named = [entry for entry in stay.handbook if entry.topic.casefold() == (asked.topic or "").casefold()]
    answering = best_entry(taught(serving.read(asked.question), stay.lessons), language, named or stay.handbook)
    entry = answering or max(named, key=lambda one: preference(one, language), default=None)
    if entry is None:
        return Found({"found": False}, then=Call("pass_on_question", {"question": asked.question}))
    facts = {"found": True, "topic": entry.topic, "language": entry.language, "answer": entry.answer}
    # Only a model names a topic, and it can judge what the reader could not.
    doubt = {} if answering else {"unchecked": "Reply only if this answers the question. If not, pass_on_question."}
    return Found(doubt | facts, [Quote(entry.answer)])


def _explanation(kind: str, quote: outcomes.Quote, facts: dict[str, str]) -> Iterator[Part]:
    ruling = quote.ruling
    if ruling and quote.requested and ruling.verdict in (Verdict.GRANT, Verdict.MANAGER):
        yield Say(f"{kind}.would_{ruling.verdict}", facts)
        yield Say("fee.would_be", {"fee": price(ruling.fee)}) if ruling.fee else Say("fee.none")
        yield Say(f"{kind}.stands", facts)
        yield Buttons(_buttons(kind, [quote.requested]))
        return
    if ruling and ruling.verdict is Verdict.REFUSE:
        yield why_not(kind, ruling.reason, facts)
    yield Say(f"{kind}.is", facts)
    if quote.reason:
        if not ruling or ruling.verdict is not Verdict.REFUSE:
            general = quote.reason in ("past_limit", "time_passed", "room_not_ready", "rejected_before")
            yield Say(f"{kind}.no_times") if general else why_not(kind, quote.reason, facts)
        return
    yield from (Say(f"{kind}.{limit}", facts) for limit in ("automatic", "with_manager") if limit in facts)
    yield Say(f"{kind}.fee_beyond", facts) if quote.fee else Say("fee.none")
    yield Question("ask.time", choices=_buttons(kind, [*_round(quote.automatic), *_round(quote.with_manager)]))


def _round(clocks: Sequence[time]) -> list[time]:
    """The furthest time and the whole hour before it, nearest first."""
    return [clock for index, clock in enumerate(clocks) if not index or not clock.minute][1::-1]


def _buttons(kind: str, clocks: Sequence[time]) -> list[Say]:
    return [Say(f"button.{kind}_at", {"time": hhmm(clock)}) for clock in clocks]
