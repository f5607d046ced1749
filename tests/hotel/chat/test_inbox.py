"""Staff reading and answering, in the API and the console."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from conversations.context.models import Fragment
from conversations.entities.models import RegistryEntry
from conversations.models import Conversation, Message, Receipt, Step
from core.models import AuditEntry
from hotel.chat.console import waiting_guests
from hotel.chat.privacy import erase_chat, export_chat
from hotel.models import Fee, GuestLink, Task
from tests.hotel.chat.guests import MESSAGES, GuestClient
from tests.hotel.factories import StayFactory, set_policy


@pytest.fixture
def desk(staff, api_as, client):
    """One receptionist, with a token and signed in to the console."""
    user = staff("front_desk")
    client.force_login(user)
    return api_as(user)


def route(stay, tail=""):
    return f"/api/v1/conversations/{stay.chat.conversation_id}/{tail}"


def test_take_over_answer_and_hand_back(guest, stay, desk):
    guest.use("call_staff")
    waiting = "/api/v1/conversations/?waiting=true"
    assert [row["reservation"] for row in desk.get(waiting).json()["results"]] == [stay.reference]
    assert desk.post(route(stay, "take-over/")).json()["taken_over_by"]
    assert guest.say("two towels please") is None
    assert not Task.objects.filter(kind="housekeeping").exists()
    assert desk.post(route(stay, "messages/"), {"text": "On my way"}).status_code == 201
    assert [message["text"] for message in guest.messages("staff")] == ["On my way"]
    assert desk.get(waiting).json()["results"] == []
    assert desk.post(route(stay, "hand-back/")).json()["taken_over_by"] is None
    assert guest.say("two towels please")["receipts"][0]["status"] == "opened"
    assert "On my way" not in str(list(AuditEntry.objects.values()))


@pytest.mark.parametrize("closed_by", ["guest", "desk"])
def test_the_guest_stops_waiting_when_their_call_is_closed(guest, desk, run_queue, closed_by):
    guest.use("call_staff")
    assert Conversation.objects.get().waiting_since
    if closed_by == "guest":
        guest.use("cancel_request", request=f"task:{Task.objects.get().pk}")
    else:
        desk.post(f"/api/v1/tasks/{Task.objects.get().pk}/transition/", {"status": "done"})
        run_queue()
    assert Conversation.objects.get().waiting_since is None


@pytest.mark.parametrize(("answer", "reply"), [("ok thanks", "welcome"), ("yes please", "14:00")])
def test_an_answer_meant_for_staff_does_not_take_an_earlier_offer(guest, stay, desk, answer, reply):
    set_policy(checkout_fee=30)
    guest.say("Can I check out at 14:00?")
    desk.post(route(stay, "messages/"), {"text": "Shall I keep your parcel at the desk?"})
    desk.post(route(stay, "hand-back/"))
    assert reply in guest.say(answer)["text"]
    if reply == "welcome":
        assert "14:00" in guest.say("yes")["text"]
    assert not Fee.objects.exists()
    guest.say("yes")
    assert Fee.objects.get().amount == 30


def test_staff_see_the_steps_and_the_guest_does_not(guest, stay, desk):
    guest.say("Can I check out at 14:00?")
    _, reply = desk.get(route(stay, "messages/")).json()["results"]
    (step,) = (step for step in reply["steps"] if step["tool"])
    assert (step["planner"], step["tool"], step["arguments"]) == ("built-in", "request_checkout", {"time": "14:00"})
    assert "steps" not in guest.messages("agent")[0]


def test_the_inbox_holds_only_guests_conversations_and_only_the_desk_reads_it(guest, stay, desk, staff, api_as):
    private = Conversation.objects.create(agent="assistant", user=staff("ap_clerk"), started_at=timezone.now())
    assert desk.get(f"/api/v1/conversations/{private.pk}/messages/").status_code == 404
    assert api_as(staff("housekeeping")).get(route(stay, "messages/")).status_code == 403


def test_whoever_waits_is_first_in_the_inbox_and_on_the_home_page(guest, desk, client, staff):
    guest.use("call_staff")
    GuestClient(StayFactory(guest="Later Writer")).say("hello")
    page = client.get("/admin/inbox/").text
    assert page.index("Mina Okafor") < page.index("Later Writer")
    assert "Later Writer" not in client.get("/admin/inbox/", {"q": "okaf"}).text
    assert [card.count for card in waiting_guests(staff("front_desk"), timezone.now())] == [1]
    assert waiting_guests(staff("ap_clerk"), timezone.now()) == []


def test_a_double_click_posts_once_and_a_refused_text_is_kept(guest, stay, desk, client):
    page = f"/admin/inbox/{stay.pk}/"
    for _ in range(2):
        client.post(page, {"do": "write", "text": "<b>Hello</b>", "client_id": "a"})
    assert len(guest.messages("staff")) == 1
    assert "&lt;b&gt;Hello" in client.get(page).text
    assert "y" * 2001 in client.post(page, {"do": "write", "text": "y" * 2001}).text


def test_lists_and_transcripts_use_a_constant_number_of_queries(guest, stay, desk, client):
    def costs():
        counts = []
        for reader, address in [
            (client, "/admin/inbox/"),
            (client, f"/admin/inbox/{stay.pk}/"),
            (desk, "/api/v1/conversations/"),
            (desk, route(stay, "messages/")),
        ]:
            with CaptureQueriesContext(connection) as queries:
                assert reader.get(address).status_code == 200
            counts.append(len([query for query in queries if "core_profile" not in query["sql"]]))
        return counts

    guest.use("call_staff")
    few = costs()
    for _ in range(4):
        GuestClient(StayFactory()).use("call_staff")
        guest.use("show_stay")
    assert costs() == few


def test_the_qr_page_shows_a_link_once_and_revokes_it(stay, desk, client):
    page = f"/admin/guest-link/{stay.pk}/"
    made = client.post(page)
    assert "data:image/svg+xml" in made.text
    assert "no-store" in made["Cache-Control"]
    assert "#bd_" not in client.get(page).text
    client.post(page, {"revoke": GuestLink.objects.get().pk})
    assert GuestLink.objects.get().revoked_at


def test_export_holds_the_guests_words_and_erasure_leaves_none(guest, stay):
    neighbour = GuestClient(StayFactory())
    neighbour.say("hello")
    guest.say("Can I check out at 14:00? Zanzibar")
    exported = json.dumps(export_chat(stay))
    assert "Zanzibar" in exported
    assert "request_checkout" in exported
    erase_chat(stay)
    assert "Zanzibar" not in str([list(model.objects.values()) for model in (Conversation, Message, Step, Receipt)])
    assert guest.get(MESSAGES).status_code == 401
    assert len(neighbour.messages()) == 2
    assert export_chat(stay) == {"links": [], "corrections": [], "messages": []}


def test_what_a_model_would_recall_is_bound_to_the_request_and_erased_too(guest, stay, monkeypatch):
    monkeypatch.setattr("hotel.agent.guest.is_on", lambda: True)
    guest.say("Two towels please")
    entry = RegistryEntry.objects.get()
    assert (entry.key, entry.attributes["items"]) == (f"task:{Task.objects.get().pk}", "towel")
    assert Fragment.objects.get().entities == [str(entry)]
    erase_chat(stay)
    assert (Fragment.objects.count(), RegistryEntry.objects.count()) == (0, 0)
