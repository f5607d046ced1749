"""Runs the planner against a hotel held in memory, so that a thousand conversations take a few seconds.

A case is one line: steps joined by `>>`, then `=>` and what must be true at the end. A step is a message, or one of
`!arriving`, `!next 15:00` (the next guest's arrival), `!previous`, `!done` (staff finish the oldest open task) and
`!reject`. The end state lists `out=14:00`, `in=12:00`, `pending=15:00`, `bring` and `fix` (one for each task),
`alarm`, `desk` and `says=TOPIC`, or `-` for no change. The tests in `tests/evals` check the real rows.
"""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import count

from hotel.agent.briefing import Briefing, OpenOffer, Request
from hotel.planner.emergencies import emergency_in
from hotel.planner.handbook import best_entry
from hotel.planner.policy import plan_message

NOW = datetime(2027, 3, 9, 7, 30, tzinfo=UTC)
STANDARD = {"checkout": "12:00", "checkin": "15:00"}


@dataclass(frozen=True)
class Entry:
    topic: str
    language: str = "en"
    question: str = ""
    answer: str = "See the desk."


HANDBOOK = [Entry(topic) for topic in ("breakfast", "wifi", "parking", "pool", "luggage")]


def hour_later(clock, hours=1):
    return f"{int(clock[:2]) + hours:02}{clock[2:]}"


class Rehearsal:
    def __init__(self, language="en"):
        self.language, self.status, self.notes, self.ids = language, "in_house", {}, count(1)
        self.room_free = {"checkout": "23:00", "checkin": "00:00"}
        self.requests, self.offers, self.mentioned, self.answers = {}, [], [], []

    def step(self, text):
        word, _, value = text.partition(" ")
        if word == "!arriving":
            self.status = "booked"
        elif word == "!next":
            self.room_free["checkout"] = hour_later(value, -1)
        elif word == "!previous":
            self.room_free["checkin"] = "13:00"
        elif word in ("!done", "!reject"):
            before, after = ("open", "done") if word == "!done" else ("pending", "rejected")
            self.notes = {}
            for request in [one for one in self.requests.values() if one.status == before][:1]:
                self.store(replace(request, status=after))
        else:
            return self.say(text)
        return None

    def say(self, text):
        self.answers = []
        if emergency_in(text):
            return self.add_task("emergency")
        today, other = NOW.date(), date(2027, 3, 11 if self.status == "booked" else 7)
        briefing = Briefing(
            status=self.status,
            reference="R-00017",
            room="1017",
            arrival=min(today, other),
            departure=max(today, other),
            checkout=self.time("checkout"),
            checkin=self.time("checkin"),
            offers=list(self.offers),
            requests=list(self.requests.values()),
            mentioned=list(self.mentioned),
        )
        plan = plan_message(text, self.language, briefing, NOW, self.notes)
        self.notes = plan.notes
        for call in plan.calls:
            getattr(self, call.tool, lambda **_: None)(**call.arguments)
        return plan

    def time(self, kind):
        return self.requests[kind].time if kind in self.requests else STANDARD[kind]

    def store(self, request):
        self.requests[request.key] = request
        self.chase_request(request.key)

    def add_task(self, kind, items=(), note=""):
        self.store(Request(f"task:{next(self.ids)}", kind, "open", items=tuple(items), note=note))

    def request_time(self, kind, time):
        late = kind == "checkout"
        limit, free = ("16:00", "14:00") if late else ("09:00", "12:00")
        nearest, beyond = (min, str.__gt__) if late else (max, str.__lt__)
        offer = nearest(free, self.room_free[kind])
        self.offers = []
        if not beyond(time, nearest(limit, self.room_free[kind])):
            self.cancel_request(kind, keep_grant=beyond(time, free))
            if not beyond(time, free):
                return beyond(time, STANDARD[kind]) and self.store(Request(kind, kind, "granted", time))
            self.store(Request(f"approval:{next(self.ids)}", kind, "pending", time))
        if beyond(offer, self.time(kind)):
            self.offers = [OpenOffer(next(self.ids), kind, offer)]
        return None

    def request_checkout(self, time):
        self.request_time("checkout", time)

    def request_checkin(self, time):
        self.request_time("checkin", time)

    def answer_offer(self, offer, accept):
        for taken in [one for one in self.offers if one.id == offer and accept]:
            self.store(Request(taken.kind, taken.kind, "granted", taken.time))
        self.offers = []

    def cancel_request(self, request, keep_grant=False):
        for one in list(self.requests.values()):
            if one.status == "granted":
                if one.key == request and not keep_grant:
                    del self.requests[one.key]
            elif one.is_open and request in (one.key, one.kind):
                self.store(replace(one, status="cancelled"))
                self.offers = []

    def chase_request(self, request=None):
        self.mentioned = [key for key in dict.fromkeys([request, *self.mentioned]) if key]

    show_requests = chase_request

    def request_housekeeping(self, items, note, add_to=None):
        if not add_to:
            self.add_task("housekeeping", [(one["item"], one["quantity"]) for one in items], note)

    def report_fault(self, description, thing):
        self.add_task("maintenance", [(thing, 1)], description)

    def call_staff(self, reason):
        self.add_task("desk")

    def search_handbook(self, question):
        if entry := best_entry(question, self.language, HANDBOOK):
            self.answers.append(entry.topic)

    def state(self):
        names = {"housekeeping": "bring", "maintenance": "fix", "emergency": "alarm", "desk": "desk"}
        facts = [f"says={topic}" for topic in self.answers]
        for one in self.requests.values():
            if one.status in ("granted", "pending"):
                facts.append(f"{one.kind.removeprefix('check') if one.status == 'granted' else 'pending'}={one.time}")
            elif one.kind in names and one.status != "cancelled":
                facts.append(names[one.kind])
        return sorted(facts)


def rehearse(line, language):
    """What the case expects, and what happened. The desk may always be called, and the handbook quoted."""
    script, _, outcome = line.rpartition("=>")
    rehearsal = Rehearsal(language)
    for step in script.split(">>"):
        rehearsal.step(step.strip())
    expected = sorted(set() if outcome.strip() == "-" else outcome.split())
    found = rehearsal.state()
    return expected, [one for one in found if one in expected or not one.startswith(("desk", "says"))]
