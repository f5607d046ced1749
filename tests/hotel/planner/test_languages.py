"""What a language's folder must hold. A new folder is checked as soon as it exists."""

import re
from dataclasses import replace

import pytest
from babel import Locale

from conversations.agent import Say
from conversations.language.packs import languages
from hotel.agent.briefing import Briefing, Request
from hotel.agent.wording import PHRASES, name_of, names_of
from hotel.planner.understanding import button_meaning
from hotel.reader import labels
from hotel.reader.language import language_of
from hotel.rules.errands import ERRANDS
from tests.hotel.planner.rehearsal import Rehearsal

each_language = pytest.mark.parametrize("language", languages())


def test_the_reader_and_the_phrases_have_the_same_nine_languages():
    assert set(languages()) == set(PHRASES.languages) == set(labels.LANGUAGES) - {"other"}


def test_everything_that_the_reader_can_name_has_a_name_for_guests():
    codes = {"item": labels.ITEMS, "thing": labels.THINGS, "errand.name": ERRANDS}
    assert [
        (heading, code) for heading in codes for code in codes[heading] if not PHRASES.has(f"{heading}.{code}")
    ] == []


@each_language
def test_a_language_has_every_phrase_with_the_same_blanks_and_questions(language):
    def shapes(code):
        phrases = PHRASES.languages[code].items()
        return {
            key: (set(re.findall(r"{\w+}", text)), bool(set(text) & set("?？")))
            for key, text in phrases
            if not key.startswith(("join.", "format.")) and (not key.startswith("count.") or key.endswith(".other"))
        }

    assert shapes(language) == shapes("en")


@each_language
def test_a_language_has_each_of_its_plural_forms(language):
    forms = {Locale(language).plural_form(count) for count in range(2, 1000)}
    counted = {key.partition(".")[0] for key in PHRASES.section("count", "en")}
    assert {f"count.{code}.{form}" for code in counted for form in forms} <= PHRASES.languages[language].keys()


def test_plurals():
    said = [PHRASES.word(names_of("item", [("pillow", count)]), "ru") for count in (2, 5, 21)]
    assert said == ["2 подушки", "5 подушек", "21 подушка"]


@each_language
def test_each_button_does_what_it_says(db, language):
    guest = Rehearsal(language)

    def press(button, **values):
        reply = guest.say(PHRASES.word(Say(f"button.{button}", values), language))
        assert reply.language == language
        return reply

    assert press("late_checkout").choices
    assert press("fault").asks
    assert guest.stay.reference in press("my_stay").text
    guest.step("!next 15:00")
    press("checkout_at", time="15:00"), press("no"), press("yes")
    assert guest.state() == []
    press("checkout_at", time="15:00"), press("yes"), press("towels"), press("cleaning"), press("person")
    assert "14:00" in press("my_requests").text
    assert guest.state() == ["bring", "bring", "desk", "out=14:00"]
    press("cancel", request=name_of(Request("checkout", "checkout", "granted", "14:00")))
    assert guest.state() == ["bring", "bring", "desk"]


@each_language
@pytest.mark.parametrize("action", ["cancel", "chase"])
def test_a_button_that_names_a_request_reaches_that_request(language, action):
    kinds = {"housekeeping": labels.ITEMS, "maintenance": labels.THINGS, "desk": ERRANDS}
    requests = [Request(f"{kind}:{code}", kind, "open", items=((code, 1),)) for kind in kinds for code in kinds[kind]]
    for request in requests:
        label = PHRASES.word(Say(f"button.{action}", {"request": name_of(request)}), language)
        briefing = Briefing(requests=[replace(request, key="closed", status="done"), request, requests[0]])
        meaning = button_meaning(label, language, briefing)
        assert (meaning.intents, meaning.spans[0].code) == ({action: 1}, request.key)


@pytest.mark.parametrize(
    ("text", "current", "expected"),
    [
        ("odaya iki havlu gonderebilir misiniz lutfen", "en", "tr"),
        ("Could you send two towels to my room?", "zh", "en"),
        ("Pourriez-vous monter deux serviettes ?", "en", "fr"),
        ("Podem trazer duas toalhas, por favor?", "es", "pt"),
        ("ok", "tr", "tr"),
        ("wifi?", "ru", "ru"),
        ("late checkout 14:00", "de", "de"),
        ("14:00", "zh", "zh"),
        ("да", "en", "ru"),
        ("wifi密码是多少", "en", "zh"),
    ],
)
def test_the_language_changes_only_on_clear_evidence(text, current, expected):
    assert language_of(text, current) == expected


@pytest.mark.parametrize(
    "text",
    ["Mogen wij twee extra handdoeken op de kamer?", "タオルを2枚持ってきてください", "Принесіть ще одну подушку"],
)
def test_another_language_gets_its_request_an_english_reply_and_a_person(db, text):
    guest = Rehearsal("fr")
    reply = guest.say(text)
    assert (reply.language, "answering in English" in reply.text, guest.state()) == ("en", True, ["bring", "desk"])
