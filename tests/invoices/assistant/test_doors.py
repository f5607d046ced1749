"""The API, the console, the terminal and Python."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from conversations.context.models import UserMemory
from conversations.models import Conversation, Message
from core.errors import Forbidden
from invoices.assistant import MemoryAgent
from invoices.models import Vendor

ROOT = "/api/v1/assistant/"


def test_a_conversation_by_api(talk, api_as):
    api = api_as(talk.user)
    route = f"{ROOT}conversations/{api.post(f'{ROOT}conversations/').json()['id']}/"
    question, key = {"text": "spend with Meridian"}, {"Idempotency-Key": "k1"}
    first = api.post(f"{route}messages/", question, headers=key)
    reply = first.json()["reply"]
    assert (first.status_code, reply["asks"], reply["about"][0]["key"]) == (201, False, "MER")
    assert [step["tool"] for step in reply["steps"] if step["tool"]] == ["spend"]
    assert api.post(f"{route}messages/", question, headers=key).json() == first.json()
    assert api.post(f"{route}messages/", {"text": "thanks"}, headers=key).status_code == 409
    assert api.post(f"{route}messages/", {"text": "x" * 2001}).status_code == 400
    assert [message["role"] for message in api.get(f"{route}messages/").json()["results"]] == ["staff", "agent"]
    (entity,) = api.get(f"{route}entities/").json()["results"]
    assert (entity["key"], entity["aliases"], entity["mentions"]) == ("MER", ["meridian"], 1)


def test_nobody_else_reaches_a_conversation_or_a_memory(talk, api_as, staff, client):
    talk("remember that by 'Suds' I mean Brightwater")
    memory, admin = UserMemory.objects.get(), staff()
    api, route = api_as(admin), f"{ROOT}conversations/{talk.conversation.pk}/"
    client.force_login(admin)
    refused = [
        *(api.get(route + tail) for tail in ("", "messages/", "entities/")),
        api.post(f"{route}messages/", {"text": "hello"}),
        api.delete(f"{ROOT}memories/{memory.pk}/"),
        client.get(f"/admin/assistant/{talk.conversation.pk}/"),
    ]
    assert [response.status_code for response in refused] == [404] * 6
    assert api.get(f"{ROOT}memories/").json()["results"] == api.get(f"{ROOT}conversations/").json()["results"] == []
    assert api_as(staff("front_desk")).post(f"{ROOT}conversations/").status_code == 403
    own = api_as(talk.user)
    assert own.get(f"{ROOT}memories/").json()["results"][0]["value"] == "BRI"
    assert own.delete(f"{ROOT}memories/{memory.pk}/").status_code == 204
    assert not UserMemory.objects.exists()


def test_the_console_keeps_text_as_text_and_keeps_what_it_refuses(talk, client):
    Vendor.objects.filter(code="KES").update(name="Kestrel <b>{x}</b>")
    client.force_login(talk.user)
    page = client.post("/admin/assistant/", {"text": "compare Kestrel <i> and Alder"}, follow=True).text
    assert ("Kestrel &lt;b&gt;{x}" in page, "<b>{x}" in page, "Kestrel <i>" in page) == (True, False, False)
    refused = client.post("/admin/assistant/", {"text": "y" * 2001}).text
    assert ("at most 2000 characters" in refused, "y" * 2001 in refused) == (True, True)
    assert Conversation.objects.filter(last_seq__gt=0).count() == 1


def test_transcripts_take_a_constant_number_of_queries(talk, client, api_as):
    client.force_login(talk.user)
    api = api_as(talk.user)

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(f"/admin/assistant/{talk.conversation.pk}/").status_code == 200
            assert api.get(f"{ROOT}conversations/{talk.conversation.pk}/messages/").status_code == 200
        return sum("conversations_" in query["sql"] for query in made)

    talk("spend with Meridian")
    few = queries()
    for text in ("top 5 vendors", "their terms", "remember that by 'Suds' I mean Brightwater", "Suds' invoices"):
        talk(text)
    assert queries() == few


def test_the_terminal(talk, monkeypatch):
    with pytest.raises(CommandError, match="no administrator"):
        call_command("ask", "hello")
    printed = io.StringIO()
    monkeypatch.setattr("sys.stdin", io.StringIO("spend with Meridian in July\n\nand in August?\n"))
    call_command("ask", user=talk.user.username, trace=True, stdout=printed)
    assert "4,320.00 USD" in printed.getvalue().splitlines()[-1]
    assert "spend(" in printed.getvalue()


def test_python(talk, staff):
    agent = MemoryAgent(talk.user)
    agent.run("compare Meridian and Kestrel")
    assert "Kestrel Office Supply are Net 30" in MemoryAgent(talk.user, agent.conversation_id).run("the latter's terms")
    assert Message.objects.filter(conversation=agent.conversation_id).count() == 4
    with pytest.raises(Forbidden):
        MemoryAgent(staff("housekeeping"))
