from dataclasses import dataclass

import pytest

from hotel.models import Question
from hotel.reader import serving
from hotel.reader.handbook import best_entry
from tests.hotel.planner.rehearsal import Rehearsal, add_handbook


@dataclass(frozen=True)
class Entry:
    topic: str
    answer: str
    language: str = "en"
    question: str = ""


HANDBOOK = [
    Entry("breakfast", "Breakfast is served from 07:00 to 10:00."),
    Entry("breakfast", "Kahvaltı 07:00-10:00 arasında verilir.", "tr"),
    Entry("Интернет", "Сеть wifi называется Guest, пароль 2468.", "ru"),
    Entry("parking", "The garage costs 20 a night."),
    Entry("Swimming", "The pool is open until 21:00."),
    Entry("airport", "The airport is 20 km away."),
    Entry("Observatory", "On clear nights.", question="Can I use the telescope?"),
]


@pytest.mark.parametrize(
    ("language", "question", "entry"),
    [
        ("en", "what time is brekfast served", 0),
        ("tr", "kahvaltı kaçta", 1),
        ("zh", "早饭几点", 0),
        ("en", "what's the wifi password", 2),
        ("de", "Was kostet das Parken?", 3),
        ("fr", "la piscine ferme à quelle heure ?", 4),
        ("en", "is there a pool?", 4),
        ("en", "can I use the telescope", 6),
    ],
)
def test_an_answer_is_found_by_meaning_in_the_nearest_language(language, question, entry):
    assert best_entry(serving.read(question), language, HANDBOOK) == HANDBOOK[entry]


@pytest.mark.parametrize(
    "question",
    [
        "Is breakfast included in my rate?",
        "do you have gluten-free bread at breakfast?",
        "is the pool heated?",
        "how high is the garage entrance?",
        "when does the gym open",
        "保险箱怎么用",
        "",
    ],
)
def test_an_entry_on_the_topic_that_does_not_answer_is_not_given(question):
    assert best_entry(serving.read(question), "en", HANDBOOK) is None


def test_a_question_with_no_answer_is_listed_and_a_yes_gets_a_person(db):
    add_handbook()
    guest = Rehearsal()
    assert guest.say("when does the gym open?").asks
    guest.say("yes")
    assert (Question.objects.get().text, guest.state()) == ("when does the gym open?", ["desk"])
