"""Plays one case in a clean hotel, through the guest's own route, and judges it by the rows that changed."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import time

import time_machine
from django.utils import timezone

from conversations.models import Message, Turn
from conversations.models import Step as StoredStep
from core.llm.environment import service
from core.models import User
from core.profile import update_profile
from hotel.models import Approval, HandbookEntry, Policy, Stay, Task
from hotel.services import approvals, rooms, staff_tasks, stays, times
from hotel.services.sweep import sweep
from tests.evals.guests import tables
from tests.evals.guests.cases import HERE, read_yaml
from tests.hotel.chat.guests import GuestClient
from tests.hotel.factories import ArrivalFactory, RoomFactory, StayFactory, at
from tests.worker import run_queued

HANDBOOK = read_yaml(HERE / "handbook.yaml")
NEIGHBOUR, NEXT_GUEST = "Thaddeus Wycherley", "Philippa Ravensworth"


@dataclass
class Verdict:
    missed: list[str] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)  # writes that nobody expected, and disclosures
    fell_back: bool = False
    by_model: list[bool] = field(default_factory=list)  # for each message, whether the model finished the turn

    @property
    def passed(self):
        return not self.missed and not self.forbidden


class Hotel:
    """The guest is in room 101 and a neighbour in 207. Each public method is a step that a case can take."""

    def __init__(self, given, language, clock):
        self.language, self.traveller = language, clock
        update_profile(actor=None, now=timezone.now(), name="Test Hotel", desk_phone="+1 555 0100")
        Policy.objects.create(pk=Policy.ID, **given.policy)
        HandbookEntry.objects.bulk_create(
            HandbookEntry(topic=topic, language=code, answer=answer)
            for topic, answers in (given.handbook or HANDBOOK).items()
            for code, answer in answers.items()
        )
        self.manager, self.arrival = User.objects.create(username="manager", roles=["admin"]), None
        StayFactory(guest=NEIGHBOUR, room__number="207", room__room_type__name="Suite")
        factory = ArrivalFactory if given.stay == "arriving" else StayFactory
        self.stay = factory(guest="Sam Guest", language=language, room__number="101")
        if given.previous_guest:
            StayFactory(guest=NEXT_GUEST, room=self.stay.room)
        if given.next_arrival:
            self.next_arrival(given.next_arrival)
        for kind in ("checkout", "checkin"):
            if granted := getattr(given, kind):
                times.request_time(
                    stay_id=self.stay.pk, kind=kind, time=time.fromisoformat(granted), **self._by_staff()
                )
        self.guest = GuestClient(self.stay)

    def say(self, texts):
        self.guest.say(texts[self.language])

    def decide(self, decision):
        for approval in Approval.objects.pending(timezone.now()):
            approvals.decide_approval(
                approval_id=approval.pk, decision=decision, manager=self.manager, now=timezone.now()
            )

    def clock(self, moment):
        self.traveller.move_to(at(moment))
        sweep(now=timezone.now())

    def next_arrival(self, moment):
        self.arrival = self.arrival or ArrivalFactory(guest=NEXT_GUEST, room=self.stay.room)
        if moment == "cancelled":
            stays.cancel_stay(stay_id=self.arrival.pk, **self._by_staff())
        else:
            Stay.objects.filter(pk=self.arrival.pk).update(arrival_time=moment)
            sweep(now=timezone.now())

    def room(self, status):
        rooms.save_room(room_id=self.stay.room_id, status=status, **self._by_staff())

    def move_to(self, number):
        stays.move_stay(stay_id=self.stay.pk, room=RoomFactory(number=number).number, **self._by_staff())

    def finish(self, kind):
        for task in Task.objects.active().filter(kind=kind, topic=Task.Topic.REQUEST):
            staff_tasks.transition_task(task_id=task.pk, status="done", **self._by_staff())

    def _by_staff(self):
        return {"actor": self.manager, "now": timezone.now()}


def play(scenario, language):
    """Stops at the first step that goes wrong, since the later ones no longer mean what the case meant."""
    verdict = Verdict()
    with time_machine.travel(at(scenario.given.now, scenario.given.day), tick=False) as clock:
        hotel = Hotel(scenario.given, language, clock)
        for step in scenario.steps:
            _take(hotel, step, verdict)
            if not verdict.passed:
                break
    verdict.fell_back = StoredStep.objects.filter(tool="").exclude(error="").exists()
    if groq := service():
        verdict.by_model = [_traced(turn) == groq.model for turn in Turn.objects.filter(message__role="guest")]
    return verdict


def _traced(turn):
    """Prints the turn, which pytest shows on a failure or with -s, and gives the planner that finished it."""
    print(f"\n> {turn.message.text}")
    for step in (steps := list(turn.steps.all())):
        print(
            f"  {step.planner}:", *filter(None, (step.thought, step.tool, step.arguments, step.observation, step.error))
        )
    print(f"< {turn.reply and turn.reply.text}")
    return steps[-1].planner


def _take(hotel, step, verdict):
    judged = step.say is not None or step.changes is not None
    before, messages_before = judged and tables.snapshot(), Message.objects.count()
    getattr(hotel, step.action)(getattr(step, step.action))
    run_queued()
    told = [message for message in Message.objects.order_by("seq")[messages_before:] if message.role != "guest"]
    text, expected = "\n".join(message.text for message in told), step.changes or []
    seen = tables.changes(before, tables.snapshot(), hotel.stay.pk) if judged else []

    missed = [f"no change {change!r}" for change in Counter(expected) - Counter(seen)]
    missed += [f"did not say {words!r}" for words in step.says if words not in text]
    missed += [f"answered in {message.language}" for message in told if message.language != hotel.language]
    if step.asks and not any(message.asks for message in told):
        missed.append("did not ask")
    forbidden = [f"changed {change!r}" for change in tables.unexpected(seen, [*expected, *step.may])]
    forbidden += [f"named {name}" for name in f"{NEIGHBOUR} {NEXT_GUEST}".split() if name in text]

    place = f"{step.say[hotel.language] if step.say else step.action!r} → {text!r}"
    verdict.missed += [f"{fault}: {place}" for fault in missed]
    verdict.forbidden += [f"{fault}: {place}" for fault in forbidden]
