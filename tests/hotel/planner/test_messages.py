"""Messages that a reader of keywords gets wrong, read by the trained one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conversations.models import Step
from tests.hotel.factories import DAY, at
from tests.hotel.planner.rehearsal import Rehearsal, add_handbook
from training.examples import CORPUS, load


@pytest.mark.parametrize(
    ("texts", "tasks"),
    [
        (["the curtains have caught, its spreading up the wall"], ["emergency: Fire"]),
        (["Es brennt im Flur"], ["emergency: Fire"]),
        (["My phone is dying, can I get a charger?"], ["housekeeping: Adapter"]),
        (["people next door are having a party, its 2am!!"], ["desk: Noise"]),
        (["taxi to the airport at 9:30 please"], ["desk: Taxi at 09:30"]),
        (["2 towels please", "make that 4 towels"], ["housekeeping: 4 × towel"]),
        (["I need 25 towels"], ["desk: 25 × towel"]),
        (["the tv is broken and the toilet won't flush"], ["maintenance: Tv, toilet"]),
        (["we've left, keys are in the room"], ["desk: The guest has left"]),
        (["is our room ready?"], ["desk: Is the room ready?"]),
        (["we'll arrive around 11:30pm"], ["desk: Late arrival at 23:30"]),
        (["water is pouring all over the bathroom floor"], ["desk: Flood", "maintenance: Flood"]),
        (["I'm locked out of my room"], ["desk: Locked out"]),
        (["wake-up call for 06:15 please"], ["desk: Wake-up call at 06:15"]),
        (["wake me at 6am and book a taxi for 7am"], ["desk: Taxi at 07:00", "desk: Wake-up call at 06:00"]),
        (["room 412 needs two pillows"], ["housekeeping: 2 × pillow"]),
        (["what's the wifi called?"], []),
    ],
)
def test_each_reaches_its_team(guest, texts, tasks):
    guest.say(*texts)
    assert [f"{task.kind}: {task.title}" for task in guest.tasks] == tasks
    assert guest.stay.granted_checkout is None


def test_no_cleaning_marks_the_board(guest, client, staff):
    guest.say("no cleaning today")
    client.force_login(staff("housekeeping"))
    assert (guest.state(), "No cleaning" in client.get(f"/admin/board/?date={DAY}").text) == ([], True)


def test_a_request_at_the_end_of_a_long_message_is_read(guest):
    guest.say(
        "We had a lovely walk by the river and the museum was wonderful. " * 12 + "Could you send up two pillows?"
    )
    assert guest.tasks.get().quantities == {"pillow": 2}


def test_the_steps_show_how_it_was_read(guest):
    reply = guest.say("checkout at 1pm please")
    assert "checkout" in reply.answers.steps.first().thought
    assert guest.stay.granted_checkout == at("13:00").time()


def test_any_text_gets_a_reply_and_only_valid_calls(db):
    add_handbook()
    words = sorted({word for one in load(CORPUS)[::20] for word in one.text.split()})
    odd = st.text(st.characters(exclude_characters="\x00", exclude_categories=["Cs"]), max_size=12)

    @settings(max_examples=40)
    @given(st.lists(st.lists(st.sampled_from(words) | odd, min_size=1, max_size=10).map(" ".join), max_size=3))
    def talk(texts):
        guest = Rehearsal()
        for text in ("Fresh towels, please", "Check out at 15:00", *texts):
            assert guest.say(text).text
        assert not Step.objects.exclude(error="").exists()

    talk()
