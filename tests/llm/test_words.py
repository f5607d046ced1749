import pytest

from conversations.language.packs import languages
from conversations.model_planner.words import objection_to
from hotel.agent.wording import PHRASES


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Thanks for letting us know. Which one is it?"),
        ("en", "Sorry, would you like 13:00?"),
        ("tr", "Özür dilerim. Hangi talebi kastediyorsunuz?"),
        ("zh", "非常抱歉，请问您指的是哪一个？"),
        ("es", "¿Necesita algo más?"),
        ("ru", "Извините за неудобства. Какую заявку вы имеете в виду?"),
    ],
)
def test_courtesies_and_questions_pass(language, text):
    assert objection_to(text, language, facts='{"time":"13:00"}') is None


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Would you like 13:30?", "no tool gave"),
        ("Would you like half past four?", "claim"),
        ("Is 40 dollars fine?", "no tool gave"),
        ("Your checkout is 13:00.", "claim"),
        ("A porter is outside, would you open the door?", "claim"),
        ("A porter is outside?", "claim"),
        ("Where should the porter leave the towels?", "claim"),
        ("How many more would you like?", "claim"),
        ("Would you like anything else now that it is booked?", "claim"),
        ("Could you pay at desk.example.com?", "address"),
        ("Thank you 👍", "symbol"),
        ("Thank you. " * 30, "long"),
    ],
)
def test_the_rest_is_dropped(text, why):
    assert why in objection_to(text, "en", facts='{"time":"13:00"}')


@pytest.mark.parametrize("language", languages())
def test_the_model_cannot_say_what_code_says_of_a_status(language):
    sections = ("checkout", "checkin", "approval", "fee", "task", "housekeeping", "maintenance", "room")
    statuses = [
        text
        for name in sections
        for text in PHRASES.section(name, language).values()
        if "?" not in text and "？" not in text
    ]
    assert len(statuses) > 50
    assert [
        text
        for text in statuses
        if not objection_to(text.replace("{", "").replace("}", "").replace("_", " "), language)
    ] == []
