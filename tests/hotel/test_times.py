"""What a guest can ask for, judged by the rows."""

from datetime import date, datetime, time, timedelta

import pytest

from core.errors import Missing
from core.models import AuditEntry
from core.profile import update_profile
from hotel import selectors
from hotel.models import Fee, Offer, Task
from hotel.services import times
from hotel.services.sweep import sweep
from tests.hotel.factories import DAY, ArrivalFactory, RoomFactory, RoomTypeFactory, StayFactory, at, set_policy
from tests.hotel.steps import approvals_of, ask, decide, deliver, load, row_of, say_yes, time_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def stay():
    return StayFactory()


def give_up(stay, now=None):
    return times.give_up(stay_id=stay.pk, kind="checkout", now=now or at("09:00"))


def fees():
    return list(Fee.objects.filter(voided_at=None).values_list("amount", flat=True))


def test_a_grant_is_audited_and_asks_the_desk_for_a_key_card(stay):
    outcome = ask(stay, "14:00")
    assert (outcome.result, outcome.previous, outcome.current, outcome.fee) == ("granted", time(12), time(14), 0)
    assert time_of(stay) == "14:00"
    assert AuditEntry.objects.get(action="checkout.changed").facts["time"] == "14:00"
    ask(stay, "13:00")
    assert Task.objects.values_list("kind", "topic", "note").get() == (
        "desk",
        "key_card",
        "Late checkout at 13:00 on 14 Oct.",
    )
    assert not selectors.guest_tasks(stay.pk).exists()


def test_the_same_time_changes_nothing_an_earlier_one_shortens_and_giving_up_releases(stay):
    ask(stay, "14:00")
    assert ask(stay, "14:00").result == "unchanged"
    assert (ask(stay, "13:00").result, time_of(stay)) == ("shortened", "13:00")
    assert (give_up(stay).result, time_of(stay)) == ("released", "12:00")
    assert give_up(stay).result == "unchanged"


def test_a_time_before_the_ordinary_one_only_releases_the_grant(stay):
    ask(stay, "14:00")
    assert (ask(stay, "09:00").result, time_of(stay)) == ("released", "12:00")


def test_a_pending_approval_changes_nothing_and_survives_a_yes_to_the_time_meanwhile(stay):
    outcome = ask(stay, "15:00")
    assert (outcome.result, outcome.current, outcome.offer.time) == ("pending", time(12), time(14))
    assert say_yes(outcome.offer).result == "granted"
    assert ask(stay, "15:00").result == "already_pending"
    assert (time_of(stay), approvals_of(stay)) == ("14:00", [("15:00", "pending")])


def test_a_pending_approval_holds_nothing(stay):
    ask(stay, "15:00")
    assert ask(ArrivalFactory(room=stay.room), "13:00", "checkin").result == "granted"


@pytest.mark.parametrize("other", ["13:00", "15:45", "12:00", "19:00"])
def test_a_new_time_withdraws_the_pending_one(stay, other):
    first = ask(stay, "15:00").approval
    assert ask(stay, other).withdrawn == first
    assert approvals_of(stay)[0] == ("15:00", "withdrawn")


def test_withdrawing_a_request_keeps_the_grant_and_giving_up_ends_both(stay):
    ask(stay, "13:00")
    approval = ask(stay, "15:00").approval
    assert times.withdraw_approval(stay_id=stay.pk, approval_id=approval.pk, now=at("09:00")).result == "withdrawn"
    assert (time_of(stay), selectors.open_offers(stay.pk, at("08:01")).count()) == ("13:00", 0)
    ask(stay, "15:00")
    give_up(stay)
    assert (time_of(stay), approvals_of(stay)) == ("12:00", [("15:00", "withdrawn")] * 2)


def test_a_refusal_offers_the_nearest_time_and_a_yes_is_checked_again(stay):
    arrival = ArrivalFactory(room=stay.room)
    refused = ask(stay, "15:30")
    assert (refused.reason, refused.offer.time, time_of(stay)) == ("room_not_ready", time(14), "12:00")
    load("reservations", row_of(arrival, arrival_time="14:00"))
    again = say_yes(refused.offer)
    assert (again.result, again.offer.time, time_of(stay)) == ("refused", time(13), "12:00")


def test_an_offer_is_answered_once_and_in_time_by_its_own_stay(stay):
    offer = ask(stay, "17:00").offer
    assert say_yes(offer, at("08:30")).result == "no_offer"
    assert times.decline_offer(stay_id=stay.pk, offer_id=offer.pk, now=at("08:01")).result == "declined"
    assert (say_yes(offer).result, time_of(stay)) == ("no_offer", "12:00")
    with pytest.raises(Missing):
        times.accept_offer(stay_id=StayFactory().pk, offer_id=offer.pk, now=at("08:01"))


def test_a_quote_writes_nothing(stay):
    set_policy(checkout_fee=30)
    entries = AuditEntry.objects.count()
    quote = times.quote(stay_id=stay.pk, kind="checkout", time=time(13), now=at("08:00"))
    assert (quote.ruling.fee, quote.automatic[0], quote.with_manager[0]) == (30, time(14), time(16))
    assert (time_of(stay), Offer.objects.count(), AuditEntry.objects.count()) == ("12:00", 0, entries)


def test_the_price_comes_before_the_yes_and_is_posted_once(stay):
    set_policy(checkout_fee=30)
    priced = ask(stay, "13:00")
    assert (priced.result, priced.fee, time_of(stay), fees()) == ("priced", 30, "12:00", [])
    assert say_yes(priced.offer).fee == 30
    assert [ask(stay, clock).result for clock in ("13:00", "14:00")] == ["unchanged", "granted"]
    assert (fees(), Task.objects.get().note) == ([30], "Late checkout at 14:00 on 14 Oct. On the bill: 30.00 USD.")


def test_a_fee_that_rose_since_the_offer_is_asked_again(stay):
    set_policy(checkout_fee=30)
    offer = ask(stay, "13:00").offer
    set_policy(checkout_fee=45)
    outcome = say_yes(offer)
    assert (outcome.result, outcome.offer.fee, fees()) == ("priced", 45, [])


def test_a_manager_posts_the_fee_that_the_guest_agreed_to(stay, staff):
    set_policy(checkout_fee=30)
    priced = ask(stay, "15:00")
    assert (priced.offer.needs_manager, approvals_of(stay)) == (True, [])
    approval = say_yes(priced.offer).approval
    set_policy(checkout_fee=45)
    assert fees() == []
    decide(approval, "approve", staff())
    assert fees() == [30]


@pytest.mark.parametrize(("when", "left"), [("11:59", []), ("13:55", [30])])
def test_giving_up_voids_the_fee_unless_the_time_was_used(stay, when, left):
    set_policy(checkout_fee=30)
    say_yes(ask(stay, "14:00").offer)
    give_up(stay, at(when))
    assert fees() == left


def test_the_overflow_of_a_cap_goes_to_the_manager():
    set_policy(checkout_cap=5)
    outcomes = [ask(stay, "14:00") for stay in StayFactory.create_batch(30)]
    assert [outcome.result for outcome in outcomes] == ["granted"] * 5 + ["pending"] * 25
    assert (outcomes[-1].reason, outcomes[-1].offer.time) == ("slot_full", time(13))


def test_arrivals_with_no_room_count_against_their_type():
    first, second = StayFactory.create_batch(2)
    ArrivalFactory(room=None, arrival_time=time(13))
    ArrivalFactory(room=None, room_type=RoomTypeFactory(name="Suite"), arrival_time=time(13))
    assert [ask(stay, "14:00").result for stay in (first, second)] == ["granted", "refused"]


def test_a_room_type_has_its_own_turnover():
    stay = StayFactory(room=RoomFactory(room_type__name="Suite"), room_type=RoomTypeFactory())
    ArrivalFactory(room=stay.room)
    set_policy(turnovers={"Suite": 100})
    assert ask(stay, "14:00").offer.time == time(13, 20)


def test_early_check_in_waits_for_a_guest_who_has_not_left(stay):
    arrival = ArrivalFactory(room=stay.room)
    assert ask(arrival, "12:00", "checkin").offer.time == time(13)
    assert ask(arrival, "13:00", "checkin", at("12:20")).offer.time == time(13, 30)


@pytest.mark.parametrize(("change", "offset"), [(date(2026, 3, 29), 2), (date(2026, 10, 25), 1)])
def test_on_the_night_the_clocks_change_the_time_is_the_wall_time(change, offset):
    update_profile(actor=None, now=at("06:00"), time_zone="Europe/Berlin")
    stay = StayFactory(arrival_date=change - timedelta(days=1), departure_date=change)
    outcome = ask(stay, "14:00", now=datetime.combine(stay.arrival_date, time(0), at("00:00").tzinfo))
    assert outcome.stay.moment_for("checkout", selectors.policy()).isoformat() == f"{change}T14:00:00+0{offset}:00"


def test_a_refused_time_that_becomes_possible_is_offered_once(stay):
    arrival = ArrivalFactory(room=stay.room, arrival_time=time(13))
    assert ask(stay, "14:00").offer is None
    for _ in range(2):
        load("reservations", row_of(arrival, status="cancelled"))
        sweep(now=at("08:01"))
    assert (deliver(), time_of(stay)) == (["time_freed"], "12:00")
    say_yes(selectors.open_offers(stay.pk, at("11:00")).get(), at("11:00"))
    assert time_of(stay) == "14:00"


def test_a_freed_time_that_is_taken_again_is_not_announced_but_still_remembered(stay):
    arrival = ArrivalFactory(room=stay.room, arrival_time=time(13))
    ask(stay, "14:00")
    load("reservations", row_of(arrival, status="cancelled"))
    load("reservations", row_of(arrival, status="booked"))
    assert deliver() == []
    load("reservations", row_of(arrival, status="cancelled"))
    assert deliver() == ["time_freed"]


def test_giving_up_a_checkout_frees_the_next_guests_early_check_in(stay):
    ask(stay, "14:00")
    arrival = ArrivalFactory(room=stay.room)
    ask(arrival, "13:00", "checkin")
    give_up(stay)
    assert not selectors.open_offers(
        arrival.pk, at("09:00")
    ).exists()  # no yes can find it before the guest hears of it
    deliver(at("09:00"))
    assert selectors.open_offers(arrival.pk, at("09:00")).get().time == time(13)


def test_a_request_made_too_early_is_offered_when_requests_open(stay):
    outcome = ask(stay, "13:00", now=at("20:00", days=-2))
    assert (outcome.reason, outcome.opens_on) == ("not_open_yet", DAY - timedelta(days=1))
    sweep(now=at("00:01", days=-1))
    assert deliver(at("00:02", days=-1)) == ["time_freed"]


def test_a_time_suggested_to_the_desk_is_no_offer_to_the_guest(stay, staff):
    outcome = times.request_time(stay_id=stay.pk, kind="checkout", time=time(18), actor=staff(), now=at("08:00"))
    assert (outcome.offer.time, selectors.open_offers(stay.pk, at("08:01")).count()) == (time(14), 0)
