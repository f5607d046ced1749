"""What the tools do and say, whichever planner calls them."""

from decimal import Decimal

import pytest

from conversations.agent import Call
from conversations.models import Receipt
from core.profile import update_profile
from hotel.agent.guest import TOOLS
from hotel.models import Approval, Fee, HandbookEntry, Offer, Question, Stay, Task
from hotel.services import times
from tests.hotel.chat.guests import GuestClient
from tests.hotel.factories import ArrivalFactory, StayFactory, at, set_policy

TOWELS = [{"item": "towel", "quantity": 2}]


def granted(stay):
    clock = Stay.objects.get(pk=stay.pk).granted_checkout
    return clock and f"{clock:%H:%M}"


def broken(*_, **__):
    raise RuntimeError("a bug")


def test_no_tool_takes_a_guest_a_stay_or_a_room():
    names = {name for tool in TOOLS for name in tool.arguments.model_fields}
    assert not [name for name in names if any(word in name for word in ("stay", "guest", "room", "reference", "user"))]


def test_a_grant_is_said_back_in_full(guest):
    reply = guest.use("request_checkout", time="14:00")
    assert reply.text == "Your checkout is now at 14:00 on 14 October."
    assert [(card["title"], card["stage"]) for card in reply.receipts] == [("Checkout at 14:00", "approved")]


def test_a_time_for_the_manager_says_what_applies_and_offers_one_meanwhile(guest, stay):
    reply = guest.use("request_checkout", time="15:00")
    assert "12:00 still applies" in reply.text
    assert "Meanwhile I can give you 14:00" in reply.text
    assert (reply.choices, granted(stay)) == (["Yes, please", "No, thanks"], None)
    reply = guest.use("answer_offer", offer=Offer.objects.get().pk, accept=True)
    assert "Your request for 15:00 is still with the duty manager." in reply.text
    assert granted(stay) == "14:00"


def test_a_refusal_offers_the_best_time_and_storage_and_says_nothing_of_the_next_guest(guest, stay):
    ArrivalFactory(room=stay.room, guest="Ines Duarte")
    reply = guest.use("request_checkout", time="15:00")
    assert reply.text.endswith("store your luggage. Would you like to check out at 14:00?")
    assert not [word for word in ("Duarte", "guest", "arriv", "next") if word in reply.text + str(reply.receipts)]


def test_the_price_comes_before_the_yes_and_is_posted_once(guest, stay):
    set_policy(checkout_fee=Decimal(25))
    assert "costs 25.00 USD" in guest.use("request_checkout", time="14:00").text
    assert (granted(stay), Fee.objects.count()) == (None, 0)
    yes = {"offer": Offer.objects.get().pk, "accept": True}
    assert "The fee of 25.00 USD goes on your bill." in guest.use("answer_offer", **yes).text
    assert "no longer open" in guest.use("answer_offer", **yes).text
    assert "fee" not in guest.use("request_checkout", time="14:00").text
    assert Fee.objects.count() == 1
    assert "The fee is cancelled." in guest.use("cancel_request", request="checkout").text


def test_a_planner_cannot_take_an_offer_that_the_guest_has_not_seen(guest, stay):
    ArrivalFactory(room=stay.room)
    reply = guest.plan(
        Call("request_checkout", {"time": "15:00"}),
        Call("request_checkout", {"time": "14:00"}),
        lambda: Call("answer_offer", {"offer": Offer.objects.get().pk, "accept": True}),
        text="Can I check out at 15:00?",
    )
    assert granted(stay) is None
    assert reply.text.count("Would you like to check out at 14:00?") == 1


def test_a_model_cannot_turn_a_no_into_a_yes(guest, stay):
    guest.use("request_checkout", time="15:00")
    guest.plan(Call("answer_offer", {"offer": Offer.objects.get().pk, "accept": True}), text="no thanks")
    assert granted(stay) is None


def test_a_yes_to_the_time_meanwhile_keeps_the_request_though_the_model_asks_afresh(guest, stay):
    guest.use("request_checkout", time="15:00")
    guest.plan(Call("request_checkout", {"time": "14:00"}), text="yes please")
    assert (granted(stay), Approval.objects.get().status) == ("14:00", "pending")


def test_tools_cannot_reach_another_stays_rows(guest):
    other = GuestClient(StayFactory())
    other.use("request_checkout", time="15:00")
    other.use("request_housekeeping", items=TOWELS)
    task, approval = f"task:{Task.objects.get().pk}", f"approval:{Approval.objects.get().pk}"
    before = [list(model.objects.values()) for model in (Task, Approval, Offer, Stay)]
    for tool, arguments in [
        ("answer_offer", {"offer": Offer.objects.get().pk, "accept": True}),
        ("request_housekeeping", {"items": TOWELS, "add_to": task}),
        *(
            (tool, {"request": key})
            for tool in ("cancel_request", "chase_request", "show_requests")
            for key in (task, approval)
        ),
    ]:
        assert guest.use(tool, **arguments).text.startswith("I can't find that among your requests.")
    assert [list(model.objects.values()) for model in (Task, Approval, Offer, Stay)] == before


def test_a_write_that_rolls_back_says_that_nothing_changed(guest, stay, monkeypatch):
    monkeypatch.setattr(times, "post_fee", broken)
    reply = guest.say("Please move my checkout to 14:00")
    assert reply["text"] == "Something went wrong on our side. Nothing has changed."
    assert (granted(stay), reply["receipts"], Receipt.objects.count()) == (None, [], 0)


def test_explaining_times_writes_nothing(guest, stay):
    set_policy(checkout_fee=Decimal(25))
    reply = guest.use("explain_times", kind="checkout")
    assert reply.choices == [f"Check out at {hour}:00" for hour in (13, 14, 15, 16)]
    assert "after 12:00 costs 25.00 USD" in reply.text
    assert "would need the duty manager" in guest.use("explain_times", kind="checkout", time="15:30").text
    assert (granted(stay), Offer.objects.count(), Receipt.objects.count()) == (None, 0, 0)


@pytest.mark.parametrize(("kind", "language"), [("checkout", "ru"), ("checkin", "zh")])
def test_every_answer_about_a_time_can_be_worded(clock, language, kind):
    """Takes one stay through refusals, grants, approvals and cancellations. A missing blank would show as a fault."""
    guest = GuestClient((StayFactory if kind == "checkout" else ArrivalFactory)(language=language))
    hours = ["19:00", "13:00", "13:00", "15:00", "15:00", "15:30", "12:30", "16:00"]
    if kind == "checkin":
        hours = ["08:30", "13:00", "13:00", "10:00", "10:00", "09:30", "14:00", "09:00"]
    replies = [guest.use("explain_times", kind=kind), guest.use("explain_times", kind=kind, time=hours[0])]
    replies += [guest.use(f"request_{kind}", time=hour) for hour in hours]
    pending = f"approval:{Approval.objects.get(status='pending').pk}"
    for tool, key in [("chase", pending), ("cancel", pending), ("chase", pending), ("chase", kind), ("cancel", kind)]:
        replies.append(guest.use(f"{tool}_request", request=key))
    replies += [guest.use("show_requests"), guest.use("show_stay")]
    clock.move_to(at("08:00", days=-2))
    replies += [guest.use(f"request_{kind}", time="13:00"), guest.use("explain_times", kind=kind)]
    assert [step.error for reply in replies for step in reply.answers.steps.all() if step.error] == []
    assert {reply.language for reply in replies} == {language}
    assert len({reply.text for reply in replies}) > 14


def test_a_task_is_opened_added_to_chased_and_cancelled(guest):
    assert "towel" in guest.use("request_housekeeping", items=TOWELS).text
    key = f"task:{Task.objects.get().pk}"
    assert "already open" in guest.use("request_housekeeping", items=TOWELS).text
    assert "4 towels" in guest.use("request_housekeeping", items=TOWELS, add_to=key).text
    assert "reminded" in guest.use("chase_request", request=key).text
    assert guest.use("cancel_request", request=key).receipts[0]["stage"] == "closed"
    assert "already cancelled" in guest.use("chase_request", request=key).text


def test_two_faults_without_a_code_are_two_tasks(guest):
    guest.use("report_fault", description="the blind is stuck")
    guest.use("report_fault", description="a tile is loose")
    assert Task.objects.filter(kind="maintenance").count() == 2


def test_an_emergency_gets_a_fixed_instruction_and_an_alarm_with_no_planner(guest):
    update_profile(actor=None, now=at("06:00"), desk_phone="+1 555 0100")
    reply = guest.say("There is a fire in my room")
    assert reply["text"].startswith("Leave now by the nearest safe exit")
    assert "+1 555 0100" in reply["text"]
    assert Task.objects.get().kind == "emergency"
    assert {step.planner for step in Receipt.objects.get().turn.steps.all()} == {"reflex"}


def test_an_emergency_cuts_short_a_turn_that_waits_on_the_model(guest):
    def while_the_model_thinks():
        assert guest.say("There is a fire in my room")["text"].startswith("Leave now")
        return Call("request_housekeeping", {"items": TOWELS})

    fault = "the lamp is broken"
    reply = guest.plan(Call("report_fault", {"description": fault}), while_the_model_thinks, text=fault)
    assert [receipt["kind"] for receipt in reply.receipts] == ["maintenance"]
    assert "send again whatever is still missing" in reply.text
    assert sorted(Task.objects.values_list("kind", flat=True)) == ["emergency", "maintenance"]


def test_an_emergency_that_is_sent_again_cuts_nothing_short(guest):
    def while_the_model_thinks():
        assert guest.say("There is a fire in my room", "first") == first
        return Call("request_housekeeping", {"items": TOWELS})

    first = guest.say("There is a fire in my room", "first")
    reply = guest.plan(while_the_model_thinks, text="Two towels please")
    assert [receipt["kind"] for receipt in reply.receipts] == ["housekeeping"]


def test_the_instruction_arrives_even_if_the_alarm_fails(guest, monkeypatch):
    monkeypatch.setattr("hotel.services.tasks.create_task", broken)
    text = guest.say("There is a fire in my room")["text"]
    assert text.startswith("Leave now")
    assert "I could not raise the alarm" in text


def test_the_handbook_answers_or_the_question_is_listed_for_staff(guest):
    HandbookEntry.objects.create(topic="breakfast", answer="Breakfast is from {7} to 10.")
    assert guest.use("search_handbook", question="When is breakfast?").text == "Breakfast is from {7} to 10."
    reply = guest.use("search_handbook", question="Is there a sauna?")
    assert (Question.objects.get().text, reply.choices) == ("Is there a sauna?", ["Talk to a person"])
