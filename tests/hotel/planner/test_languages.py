"""What a language's folder must hold. A new folder is checked as soon as it exists."""

import shutil
import subprocess
import sys

import pytest

from conversations.agent import Say
from conversations.language.packs import FOLDER, languages, listed, pack
from hotel.agent.briefing import Request
from hotel.agent.wording import PHRASES, name_of
from tests.hotel.planner.rehearsal import Rehearsal

each_language = pytest.mark.parametrize("language", languages())
# Concepts that a language may have no words for.
OPTIONAL = {"not_next", "instead_of", "from", "tag", "topic.games"}


def concepts(language):
    return {concept for name in ("words", "guest", "emergencies", "topics") for concept in listed(pack(language, name))}


@each_language
def test_a_language_has_the_same_concepts_as_english(language):
    assert concepts(language) - OPTIONAL == concepts("en") - OPTIONAL
    assert pack(language, "examples").keys() == pack("en", "examples").keys()


def test_every_item_and_fault_has_a_name_that_guests_can_read():
    headings = {"item": ["item"], "device": ["item", "thing"], "fixture": ["thing"], "fault": ["thing"]}
    codes = [concept.partition(".") for concept in concepts("en")]
    phrases = [f"{heading}.{code}" for kind, _, code in codes for heading in headings.get(kind, [])]
    assert [phrase for phrase in phrases if not PHRASES.has(phrase)] == []


def press(button, language, *before, **values):
    rehearsal = Rehearsal(language)
    for step in before:
        rehearsal.step(step)
    plan = rehearsal.say(PHRASES.word(Say(f"button.{button}", values), language))
    return [(call.tool, call.arguments) for call in plan.calls] or [(part.phrase, {}) for part in plan.parts]


@each_language
@pytest.mark.parametrize(
    ("button", "before", "outcome", "arguments"),
    [
        ("yes", ["!next 15:00", "checkout at 15:00"], "answer_offer", {"accept": True}),
        ("yes", ["checkout at 2 am"], "request_checkout", {"time": "14:00"}),
        ("no", ["!next 15:00", "checkout at 15:00"], "answer_offer", {"accept": False}),
        ("no", ["checkout at 15:00"], "answer_offer", {"accept": False}),
        ("no", ["checkout at 13:00", "checkout at 2 am"], "say.acknowledged", {}),
        ("checkout_at", [], "request_checkout", {"time": "13:00"}),
        ("checkin_at", ["!arriving"], "request_checkin", {"time": "13:00"}),
        ("late_checkout", [], "explain_times", {"kind": "checkout"}),
        ("early_checkin", ["!arriving"], "explain_times", {"kind": "checkin"}),
        ("towels", [], "request_housekeeping", {"items": [{"item": "towel", "quantity": 1}]}),
        ("cleaning", [], "request_housekeeping", {"items": [{"item": "cleaning", "quantity": 1}]}),
        ("fault", [], "ask.what_fault", {}),
        ("my_stay", [], "show_stay", {}),
        ("my_requests", [], "show_requests", {}),
        ("person", [], "call_staff", {}),
    ],
)
def test_each_button_does_what_it_says(language, button, before, outcome, arguments):
    ((name, given),) = press(button, language, *before, time="13:00")
    assert name == outcome
    assert given.items() >= arguments.items()


@each_language
@pytest.mark.parametrize("action", ["cancel", "chase"])
def test_a_button_that_names_a_request_reaches_that_request(language, action):
    """For every item and every fault, with another request in focus."""
    missed = []
    for kind, heading in (("housekeeping", "item"), ("maintenance", "thing")):
        for code in PHRASES.section(heading, "en"):
            rehearsal = Rehearsal(language)
            rehearsal.add_task(kind, [(code, 1)])
            rehearsal.say("checkout at 13:00")
            text = PHRASES.word(Say(f"button.{action}", {"request": name_of(rehearsal.requests["task:1"])}), language)
            calls = [(call.tool, call.arguments) for call in rehearsal.say(text).calls]
            if calls != [(f"{action}_request", {"request": "task:1"})]:
                missed.append((text, calls))
    assert missed == []


@each_language
def test_a_cancel_button_for_a_time_leaves_the_tasks(language):
    name = name_of(Request("checkout", "checkout", "granted", "13:00"))
    pressed = press("cancel", language, "checkout at 13:00", "towels please", request=name)
    assert pressed == [("cancel_request", {"request": "checkout"})]


GERMAN = """
import pathlib, sys
from conversations.language import packs
packs.FOLDER = pathlib.Path(sys.argv[1])
from conversations.language.detect import detect_language
from tests.hotel.planner.rehearsal import rehearse
text = "Können wir bitte um 14:00 auschecken und zwei Handtücher bekommen"
print(detect_language(text, "en"), *rehearse(text + " => -", "de")[1])
"""


def test_a_fifth_language_needs_only_a_folder(tmp_path):
    shutil.copytree(FOLDER / "en", tmp_path / "en")
    german = shutil.copytree(FOLDER / "en", tmp_path / "de")
    (german / "words.toml").write_text('ask = "können wir"\nplease = "bitte"\nand = "und"\nfiller = "um"', "utf-8")
    (german / "guest.toml").write_text('checkout = "auscheck*"\nbring = "bekommen"\nitem.towel = "handtüch*"', "utf-8")
    command = [sys.executable, "-c", GERMAN, tmp_path]
    done = subprocess.run(command, cwd=FOLDER.parents[1], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["de", "bring", "out=14:00"]
