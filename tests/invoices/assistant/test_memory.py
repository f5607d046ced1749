from datetime import timedelta

import pytest

from conversations.context import lasting
from conversations.context.builder import DEFAULT_BUDGET, build_context
from conversations.context.models import Fragment, UserMemory
from core import embeddings
from core.imports.services import import_file
from core.models import AuditEntry
from invoices.assistant.agent import ASSISTANT
from invoices.models import Decision, Term
from memory.models import Memory
from tests.invoices.assistant.talk import NOW, Talk


@pytest.fixture(autouse=True)
def _no_embedding_model(settings):
    settings.EMBEDDING_MODEL = ""


def test_a_nickname_is_private_and_its_newest_version_wins(talk, staff):
    talk("remember that by 'Suds' I mean Brightwater")
    assert "replaces" in talk("remember that by 'Suds' I mean Kestrel")
    later = Talk(talk.user)
    later("Suds' terms")
    assert later.vendors == ["KES"]
    assert list(UserMemory.objects.order_by("id").values_list("value", "superseded_at")) == [
        ("BRI", NOW),
        ("KES", None),
    ]
    colleague = Talk(staff())
    assert "don't know a vendor called “Suds”" in colleague("spend with Suds")
    assert "Suds" not in colleague("what do you remember about me?")


@pytest.mark.parametrize("nickname", ["Kestrel", "them", "largest", "July"])
def test_a_nickname_cannot_take_over_a_name_or_a_needed_word(talk, nickname):
    assert "already means something else" in talk(f"remember that by '{nickname}' I mean Meridian")
    assert not UserMemory.objects.exists()


def test_facts_are_found_superseded_and_forgotten(talk):
    talk("remember that our contact at Kestrel is Dana")
    talk("remember that Kestrel's contact is Sam")
    talk("remember that our contact at Meridian is Lee")
    later = Talk(talk.user)
    answer = later("who is our contact at Kestrel?")
    assert ("Sam" in answer, "Dana" in answer, "Lee" in answer) == (True, False, False)
    later("forget Kestrel, what about Meridian's terms?")
    assert UserMemory.objects.count() == 3
    later("forget what I said about Kestrel")
    assert [memory.text for memory in UserMemory.objects.all()] == ["our contact at Meridian is Lee"]
    assert "I can't" in talk("who is our contact at Kestrel?")
    assert not AuditEntry.objects.filter(facts__icontains="Sam").exists()


def test_the_books_win_and_chat_sets_no_term_or_precedent(talk):
    before = Term.objects.count(), Decision.objects.count(), Memory.objects.count()
    assert "the books say “Net 30”" in talk("remember that Meridian is on Net 60")
    assert "clause 4.2" in talk("remember that Meridian can charge freight")
    assert "books" not in talk("remember that Kestrel is on Net 30")
    answer = Talk(talk.user)("Meridian's payment terms")
    assert answer.startswith("The payment terms for Meridian Logistics are Net 30. You told me")
    assert (Term.objects.count(), Decision.objects.count(), Memory.objects.count()) == before


def test_preferences_change_later_answers(talk):
    for wish in ("remember to use last month by default", "no tables please", "always answer in Chinese"):
        talk(wish)
    later = Talk(talk.user)
    assert "在2026年9月的支出" in later("compare Kestrel and Alder")
    assert later.reply.tables == []
    assert "2026年9月" not in later("Kestrel's spend overall")


def test_ranking_decays_with_age(talk):
    for subject, days in (("a", 0), ("b", 720)):
        stated = NOW - timedelta(days=days)
        lasting.remember(user=talk.user, kind="fact", subject=subject, text="The gate code changed.", now=stated)
    (new, _), (old, memory) = lasting.ranked(list(lasting.current(talk.user)), "gate code", [], NOW)
    assert memory.subject == "b"
    assert 0 < old < new / 3


def test_what_was_said_in_passing_is_bound_to_its_vendor_and_found_past_the_window(talk):
    talk("spend with Alder")
    talk("Their driver is Piet")
    talk("spend with Kestrel")
    talk("Their driver is Noor")
    for month in ("March", "April", "May", "June", "July", "August") * 4:
        talk(f"Meridian in {month}")
    assert Fragment.objects.get(text__contains="Piet").setting == "2026-10-20, vendor Alder & Finch flowers"
    situation = talk.situation("who drives for Alder?")
    context = build_context(situation, ASSISTANT.subjects(situation))
    assert any("Piet" in fragment for fragment in context.fragments)
    assert "Piet" not in str(context.window)
    assert context.tokens <= DEFAULT_BUDGET.total
    assert talk("who is Alder's driver?") == "Earlier you said: “Their driver is Piet”"


def test_without_its_model_the_console_says_so(talk, client, settings, tmp_path):
    settings.EMBEDDING_MODEL, settings.EMBEDDING_FOLDER = "Xenova/all-MiniLM-L6-v2", tmp_path / "empty"
    talk("Alder's driver is Piet")
    assert "Piet" in talk("who is their driver?")
    client.force_login(talk.user)
    assert (
        "could not be downloaded, so search by meaning uses character n-grams" in client.get("/admin/assistant/").text
    )


def test_the_embedding_model_finds_what_shares_no_word(talk, settings):
    settings.EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"
    if embeddings.embed(["ready?"]) is None:
        pytest.skip("The embedding model is not on disk, and tests download nothing.")
    for text in ("Their lorry broke down on the motorway.", "The canteen closes at three."):
        lasting.remember(user=talk.user, kind="fact", subject=text, text=text, now=NOW)
    (best, memory), (worst, _) = lasting.ranked(list(lasting.current(talk.user)), "truck trouble", [], NOW)
    assert ("lorry" in memory.text, best > 0.1 > worst) == (True, True)
    assert UserMemory.objects.filter(vector=None).count() == 0


def test_a_short_chinese_name_of_common_characters_can_get_a_nickname(talk):
    import_file("vendors", "code,name\nJIN,金来纺织\n".encode(), name="vendors.csv", actor=None, now=NOW)
    talk("我一般管金来叫布店，你记住")
    talk("布店花了多少")
    assert talk.vendors == ["JIN"]
