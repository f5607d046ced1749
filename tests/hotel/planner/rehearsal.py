"""Plays a conversation that is written on one line, on real rows.

Steps are joined by `>>`; after `=>` stands what must be true at the end. A step is a message, or one of `!arriving`,
`!next 15:00` (the next guest's arrival), `!previous`, `!done` (staff finish the oldest open task) and `!reject`. The
end state lists `out=14:00`, `in=12:00`, `pending=15:00`, `bring` and `fix` (one for each task), `alarm`, `desk` and
`says=TOPIC`, or `-` for no change.
"""

from uuid import uuid4

from django.db import transaction

from core.models import User
from hotel.chat.links import chat_of
from hotel.chat.talk import send_message
from hotel.models import HandbookEntry, Task
from hotel.services import approvals, staff_tasks
from tests.benchmarks.reading import YES
from tests.hotel.factories import ArrivalFactory, StayFactory, at

HANDBOOK = {
    "breakfast": "Breakfast is served from 07:00 to 10:30 in the garden room, and costs 15.",
    "wifi": "Join the network Harbour with the password anchor24. It is free.",
    "parking": "The garage is behind the hotel, is always open and costs 20 a night. Take a ticket at the barrier.",
    "pool": "The pool is on the roof, is open from 08:00 to 21:00 and is free.",
    "luggage": "Leave your bags at the front desk at any hour, free of charge.",
}
TASKS = {"housekeeping": "bring", "maintenance": "fix", "emergency": "alarm", "desk": "desk"}


class Rehearsal:
    def __init__(self, language="en", *, arriving=False, now="07:30", **stay):
        self.stay = (ArrivalFactory if arriving else StayFactory)(language=language, **stay)
        self.now, self.reply = at(now), None
        self.conversation = chat_of(self.stay, self.now).conversation

    def say(self, *texts):
        for text in texts:
            sent = {"conversation_id": self.conversation.pk, "client_id": uuid4().hex, "now": self.now}
            self.reply = send_message(text=text, **sent)
        self.stay.refresh_from_db()
        self.conversation.refresh_from_db()
        return self.reply

    def step(self, text):
        word, _, value = text.partition(" ")
        if word == "!next":
            ArrivalFactory(room=self.stay.room, arrival_time=value)
        elif word == "!previous":
            StayFactory(room=self.stay.room)
        elif word == "!done":
            for task in self.tasks.active()[:1]:
                staff_tasks.transition_task(task_id=task.pk, status="done", actor=_manager(), now=self.now)
        elif word == "!reject":
            for approval in self.stay.approvals.filter(status="pending"):
                approvals.decide_approval(approval_id=approval.pk, decision="reject", manager=_manager(), now=self.now)
        elif word != "!arriving":
            self.say(text)

    @property
    def tasks(self):
        return Task.objects.filter(stay=self.stay, topic="request").exclude(status="cancelled").order_by("id")

    def state(self):
        facts = [f"says={topic}" for topic, answer in HANDBOOK.items() if self.reply and answer in self.reply.text]
        granted = {"out": self.stay.granted_checkout, "in": self.stay.granted_checkin}
        facts += [f"{name}={clock:%H:%M}" for name, clock in granted.items() if clock]
        facts += [f"pending={one.requested_time:%H:%M}" for one in self.stay.approvals.filter(status="pending")]
        return sorted([*facts, *(TASKS[task.kind] for task in self.tasks)])


def _manager():
    return User.objects.get_or_create(username="rehearsal", roles=["admin"])[0]


def add_handbook():
    HandbookEntry.objects.bulk_create(HandbookEntry(topic=topic, answer=answer) for topic, answer in HANDBOOK.items())


@transaction.atomic
def rehearse(line, language):
    """What the case expects, what happened, and the rehearsal. The desk may always be called, and the handbook quoted.

    If something is missing, nothing is wrong and the guest is asked to confirm, they say yes.
    """
    script, _, outcome = line.rpartition("=>")
    rehearsal = Rehearsal(language, arriving="!arriving" in script)
    expected = sorted(set() if outcome.strip() == "-" else outcome.split())

    def found():
        return [one for one in rehearsal.state() if one in expected or not one.startswith(("desk", "says"))]

    for step in script.split(">>"):
        rehearsal.before = found()
        rehearsal.step(step.strip())
    rehearsal.thought = rehearsal.reply.answers.steps.first().thought
    rehearsal.confirmed = set(found()) < set(expected) and rehearsal.conversation.notes.get("asked") in (
        "consent",
        "emergency",
    )
    if rehearsal.confirmed:
        rehearsal.say(YES[language])
    result = expected, found(), rehearsal
    transaction.set_rollback(True)
    return result
