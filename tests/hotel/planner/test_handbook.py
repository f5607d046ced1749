import numpy
import pytest

from core import embeddings
from hotel.planner.handbook import best_entry
from tests.hotel.planner.rehearsal import Entry

HANDBOOK = [
    Entry("breakfast", question="When is breakfast served?", answer="From 07:00."),
    Entry("breakfast", question="How much does breakfast cost?", answer="It is 15."),
    Entry("breakfast", "tr", answer="07:00'de."),
    Entry("Интернет", "ru", answer="Сеть Guest."),
    Entry("wifi", answer="Join Guest."),
    Entry("dinner", answer="We serve until 22:00. The bar is open until midnight."),
    Entry("pets", answer="Dogs may go anywhere but the pool."),
    Entry("Air conditioning", answer="Use the dial."),
    Entry("Observatory", question="Can I use the telescope?", answer="On clear nights."),
]


@pytest.mark.parametrize(
    ("language", "question", "answer"),
    [
        ("en", "what time is brekfast served", "From 07:00."),
        ("tr", "kahvaltı kaçta", "07:00'de."),
        ("zh", "早饭几点", "From 07:00."),
        ("ru", "какой пароль от вайфая", "Сеть Guest."),
        ("en", "how do I get online", "Join Guest."),
        ("en", "when does the bar close", "We serve until 22:00. The bar is open until midnight."),
        ("tr", "klima nasıl çalışır", "Use the dial."),
        ("en", "telescope?", "On clear nights."),
        ("en", "we're off to walk the dog, how do I get online?", "Join Guest."),
    ],
)
def test_an_answer_is_found_by_meaning_in_the_nearest_language(language, question, answer):
    assert best_entry(question, language, HANDBOOK).answer == answer


@pytest.mark.parametrize(
    "question",
    ["is there a pool", "what is the password for the safe", "when is the casino open", "保险箱密码", "?", ""],
)
def test_no_answer_is_better_than_a_wrong_one(question):
    assert best_entry(question, "en", HANDBOOK) is None


def test_an_empty_handbook_answers_nothing():
    assert best_entry("when is breakfast", "en", []) is None


@pytest.mark.parametrize(("question", "topic"), [("can we see the stars", "Observatory"), ("is it raining", None)])
def test_an_embedding_decides_only_when_it_is_clear(monkeypatch, question, topic):
    def vector(text):
        axes = ["stars" in text or "telescope" in text, "raining" in text]
        return numpy.array([*axes, not any(axes)], "<f2").tobytes()

    monkeypatch.setattr(embeddings, "embed", lambda texts: [vector(text) for text in texts])
    found = best_entry(question, "en", HANDBOOK)
    assert (found and found.topic) == topic
