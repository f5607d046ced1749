"""A message that is sent again after a crash does what it would have done, though its first write changed the stay."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from conversations import turns
from conversations.agent import Call
from conversations.loop import Loop
from conversations.models import Turn
from hotel.chat.talk import send_message
from hotel.models import Task
from tests.conversations.toy import Killed


def send(stay, text, client_id, later=0):
    now = timezone.now() + timedelta(minutes=later)
    reply = send_message(conversation_id=stay.chat.conversation_id, text=text, client_id=client_id, now=now)
    return [(receipt["kind"], receipt["status"]) for receipt in reply.receipts]


@pytest.mark.parametrize(
    ("before", "text", "receipts"),
    [
        ([], "Please send two towels", [("housekeeping", "opened")]),
        ([], "The shower is broken", [("maintenance", "opened")]),
        (["Two towels, please"], "Cancel that", [("housekeeping", "cancelled")]),
        (["Can I check out at 15:00?"], "Yes, 14:00 for now", [("checkout", "granted")]),
    ],
)
def test_it_ends_with_the_one_write_that_it_made(guest, stay, before, text, receipts):
    for earlier in before:
        guest.say(earlier)
    with patch.object(turns, "post_reply", side_effect=Killed), pytest.raises(Killed):
        send(stay, text, "a")
    assert send(stay, text, "a", later=2) == receipts
    assert len(Turn.objects.get(client_id="a").reply.text.splitlines()) == 1


def test_the_second_request_is_still_made(guest, stay):
    text, write = "Cancel the towels and bring me a pillow", Loop._write

    def write_then_die(*arguments):
        write(*arguments)
        raise Killed

    guest.say("Two towels, please")
    with patch.object(Loop, "_write", write_then_die), pytest.raises(Killed):
        send(stay, text, "a")
    assert send(stay, text, "a", later=2) == [("housekeeping", "cancelled"), ("housekeeping", "opened")]
    assert sorted(Task.objects.values_list("status", flat=True)) == ["cancelled", "open"]


def test_what_a_model_wrote_is_not_chased(guest, stay):
    text, towels = "Please send two towels", {"items": [{"item": "towel", "quantity": 2}]}
    with pytest.raises(Killed):
        guest.plan(Call("request_housekeeping", towels), Killed(), text=text)
    assert send(stay, text, Turn.objects.get().client_id, later=2) == [("housekeeping", "opened")]
