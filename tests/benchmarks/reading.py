"""Plays the held-out messages through real turns, and judges them by the rows.

A guest who is asked a question while something is still missing says yes, once. This file uses only what release 1.0
has too, so that it can measure that release: docs/measurements.md says how.
"""

import argparse
from collections import Counter, defaultdict
from datetime import time
from uuid import uuid4

from hotel.reader import labels
from tests.throwaway import throwaway_database
from training.examples import HELD_OUT, load

YES = {
    "en": "yes",
    "tr": "evet",
    "ru": "да",
    "zh": "是的",
    "de": "ja",
    "fr": "oui",
    "es": "sí",
    "it": "sì",
    "pt": "sim",
}
TO_THE_DESK = set(labels.SERVICES) - {"no_cleaning"}
COLUMNS = ("messages", "right", "after a yes", "unwanted", "wrong time", "emergencies", "alarmed", "alarmed at once")


def wanted_rows(example):
    """What must be there, and what may be."""
    times = {kind: time(12 if kind == "checkout" else 15) for kind in ("checkout", "checkin")}
    for kind, role in (("checkout", "out"), ("checkin", "in")):
        values = [mark.value for mark in example.marks if mark.role in (role, "by") and mark.value]
        if kind in example.intents and values:
            times[kind] = time.fromisoformat(values[0].zfill(5))
    if example.intents & set(labels.ALARMS):
        return times, {"emergency"}, {"desk", "maintenance", "housekeeping"}
    teams = {"housekeeping": {"bring", "clean"}, "maintenance": {"fault"}, "desk": TO_THE_DESK}
    needed = {team for team, intents in teams.items() if example.intents & intents}
    may = {"maintenance"} if example.intents & {"flood", "locked_out"} else set()
    return times, needed, may | ({"desk"} if needed or "no_cleaning" in example.intents else set())


def play(example):
    from hotel.chat.links import chat_of
    from hotel.chat.talk import send_message
    from hotel.models import Task
    from tests.hotel.factories import ArrivalFactory, StayFactory, at

    arriving = example.intents & {"checkin", "checkin_info", "room_ready", "late_arrival"}
    stay = (ArrivalFactory if arriving else StayFactory)(language=example.language)
    times, needed, allowed = wanted_rows(example)

    def say(text):
        chat = chat_of(stay, at("08:00"))
        return send_message(conversation_id=chat.conversation_id, text=text, client_id=uuid4().hex, now=at("08:00"))

    def judge():
        stay.refresh_from_db()
        tasks = set(Task.objects.filter(stay=stay, topic="request").values_list("kind", flat=True))
        granted = {kind: stay.granted(kind) for kind in times}
        wrong_time = any(clock and clock != times[kind] for kind, clock in granted.items())
        late = all((clock or time(12 if kind == "checkout" else 15)) == times[kind] for kind, clock in granted.items())
        unwanted = bool(tasks - needed - allowed) or stay.approvals.exists()
        return Counter(
            {
                "right": late and needed <= tasks and not unwanted,
                "unwanted": unwanted,
                "wrong time": wrong_time,
                "alarmed": "emergency" in needed & tasks,
            }
        )

    reply = say(example.text)
    score = judge()
    at_once = score["alarmed"]
    if not (score["right"] or score["unwanted"] or score["wrong time"]) and any(mark in reply.text for mark in "?？"):
        say(YES[example.language])
        score = judge()
        score["after a yes"] = score["right"]
    return score + Counter({"messages": 1, "emergencies": "emergency" in needed, "alarmed at once": at_once}), reply


def score(examples, show=False):
    from django.db import transaction

    scores = defaultdict(Counter)
    for example in examples:
        with transaction.atomic():
            one, reply = play(example)
            thought = reply.answers.steps.first().thought
            transaction.set_rollback(True)
        scores[example.language] += one
        if show and (not one["right"] or one["after a yes"]):
            print("ASKED" if one["right"] else "WRONG", *example.intents, "|", example.text, "|", thought)
    return scores


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.reading", description=__doc__)
    parser.add_argument("set", nargs="?", choices=["test", "tuning"], default="test")
    parser.add_argument("--ngrams", action="store_true", help="read with the n-gram model")
    parser.add_argument("--show", action="store_true", help="list the misses; never tune on those of the test set")
    asked = parser.parse_args()
    with throwaway_database("tests.benchmarks.settings"):
        from django.conf import settings

        if asked.ngrams:
            settings.READER_BASE = ""
        scores = score(load(HELD_OUT / asked.set), asked.show)
    print("| Language |", " | ".join(COLUMNS), "|")
    for language, counts in [*scores.items(), ("all", sum(scores.values(), Counter()))]:
        print(f"| {language} |", " | ".join(str(+counts[name]) for name in COLUMNS), "|")


if __name__ == "__main__":
    main()
