from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from core.models import User
from core.words import search_words
from hotel.chat.links import chat_of
from hotel.chat.talk import send_message
from memory.models import Memory
from tests.hotel.factories import StayFactory
from tests.invoices.factories import Supplier


@pytest.mark.parametrize(
    ("stored", "typed", "is_found"),
    [
        ("Müller", "muller", True),
        ("Muller", "MÜLLER", True),
        ("Mu\u0308ller", "müller", True),
        ("IŞIK Gıda", "isik gida", True),
        ("Łukasz Straße", "lukasz strasse", True),
        ("Семён", "семен", True),
        ("王小明", "小明", True),
        ("Müller", "miller", False),
        ("Müller", "m%r", False),
        ("Müller", "m_ller", False),
    ],
)
def test_what_a_search_finds(stored, typed, is_found, staff):
    staff(name=stored)
    assert User.objects.filter(name__mentions=typed).exists() == is_found


def test_muller_finds_müller_in_the_console_and_the_api(client, staff, api_as):
    user, now = staff(name="Jörg Müller"), timezone.now()
    client.force_login(user)
    vendor = Supplier(name="Müller Wäsche")
    vendor.term("2025-01-01", text="Müller may bill freight")
    vendor.bill(freight="40.00")
    chat = chat_of(StayFactory(guest="Anna Müller"), now)
    send_message(conversation_id=chat.conversation_id, text="Hello", client_id="1", now=now)

    lists = ["core/user", "hotel/stay", "inbox", "payables/queue", "payables/memory", "memory/memory"]
    lists += [f"invoices/{name}" for name in ("vendor", "order", "invoice", "term")]
    for name in lists:
        found, missed = (
            client.get(f"/admin/{name}/", {"q": words}).text.count("Müller") for words in ("muller", "xyz")
        )
        assert found > missed, name
    asked = {"term": "muller", "app_label": "invoices", "model_name": "order", "field_name": "vendor"}
    assert client.get("/admin/autocomplete/", asked).json()["results"]
    for path in ("vendors/?name=muller", "memories/recall/?text=muller", "memories/recall/?text=Müller"):
        assert api_as(user).get(f"/api/v1/{path}").json()["results"], path


def test_memories_of_release_one_are_indexed_again(db):
    Supplier().term("2025-01-01", text="Müller may bill freight")
    Memory.objects.update(words=search_words(Memory.objects.get().text))
    import_module("memory.migrations.0002_words_without_accents").index_again(apps, None)
    assert "muller" in Memory.objects.get().words
