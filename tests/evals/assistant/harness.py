"""Plays the conversations in the .txt files beside this one, and marks each as right, asked or wrong.

A blank line parts conversations. A line is a message, with what its answer must be after `=>`:

    and the other one? => PEL HAV spend 7-8    about exactly these vendors, with this measure for these months
    what about Marlow? => ?                    a clarifying question
    what's the weather? => !                   "I can't"
    ~12                                        twelve turns of small talk
    ---                                        the same user opens a new conversation
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

from invoices.assistant import services
from tests.evals.assistant.books import NOW, expected

FILES = sorted(Path(__file__).parent.glob("*.txt"))
SMALL_TALK = ("thanks", "ok", "hang on", "好的", "right, got it")


@dataclass
class Tally:
    conversations: Counter = field(default_factory=Counter)
    turns: Counter = field(default_factory=Counter)
    tiers: Counter = field(default_factory=Counter)  # of references; None where the first two tiers were unsure
    faults: list = field(default_factory=list)

    def __str__(self):
        def shares(counts):
            return ", ".join(f"{counts[mark]} {mark}" for mark in ("right", "asked", "wrong"))

        references, unsure = self.tiers.total(), self.tiers[None] + self.tiers[3]
        return (
            f"{self.conversations.total()} conversations: {shares(self.conversations)}. "
            f"{self.turns.total()} marked turns: {shares(self.turns)}. "
            f"{references} references: {self.tiers[1]} by tier 1, {self.tiers[2]} by tier 2, "
            f"{unsure} ({unsure / max(references, 1):.1%}) left to the model or a question, "
            f"{self.tiers[3]} chosen by it."
        )


def conversations_in(path):
    return [block.splitlines() for block in path.read_text(encoding="utf-8").strip().split("\n\n")]


def play(lines, user, tally):
    conversation, marks, said = services.start(user=user, now=NOW), [], []

    def ask(text):
        return services.ask(user=user, conversation_id=conversation.pk, text=text, now=NOW)

    for line in lines:
        text, _, expectation = (part.strip() for part in line.partition("=>"))
        if text == "---":
            conversation = services.start(user=user, now=NOW)
        elif text.startswith("~"):
            for chat in islice(cycle(SMALL_TALK), int(text[1:])):
                ask(chat)
        else:
            turn = ask(text)
            said.append(text)
            tally.tiers.update(step.observation["tier"] for step in turn.steps.all() if "tier" in step.observation)
            if expectation:
                marks.append(mark(turn.reply, expectation))
                if marks[-1] != "right":
                    tally.faults.append(f"{' / '.join(said)}\n    wanted {expectation}; got {turn.reply.text[:150]}")
    tally.turns.update(marks)
    return marks


def mark(reply, expectation):
    if reply.asks or expectation == "?":
        return "wrong" if not reply.asks else "right" if expectation == "?" else "asked"
    if expectation == "!":
        return "right" if "can't" in reply.text or "不了" in reply.text or "不能" in reply.text else "wrong"
    words = expectation.split()
    codes = [word for word in words if word.isupper()]
    spans = [[int(month) for month in word.split("-")] for word in words if word[0].isdigit()]
    months = [month for span in spans for month in range(span[0], span[-1] + 1)]
    wanted = [expected(code, measure, months) for code in codes for measure in words if measure.islower()]
    about = {entity["key"] for entity in reply.about if entity["type"] == "vendor"}
    # A right figure among others is not enough: the answer must lead with one.
    leading = re.search(r"[\d,]+\.\d\d|Net \d+", reply.text)
    leads = leading and leading[0] in wanted
    return "right" if about == set(codes) and leads and all(text in reply.text for text in wanted) else "wrong"
