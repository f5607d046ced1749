from datetime import date, timedelta
from threading import Event

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from core.models import User
from core.people import save_colleague
from hotel import selectors
from hotel.admin.stays import StayAdmin
from hotel.models import GuestLink, HandbookEntry, Question, Task
from hotel.services.handbook import save_entry
from hotel.services.staff_tasks import add_task, plan_task
from hotel.services.stays import move_stay, save_stay
from tests.hotel.factories import RoomFactory, StayFactory
from tests.pages import form_in, forms_in, note_in, offered_again
from tests.races import race

ARRIVAL = date(2031, 3, 3)


@pytest.fixture
def me(staff):
    client = Client()
    client.force_login(staff())
    return client


@pytest.fixture
def colleague(staff):
    return {"actor": staff(name="Ines Duarte"), "now": timezone.now()}


@pytest.fixture
def stay(db):
    return StayFactory(arrival_date=ARRIVAL, departure_date=ARRIVAL + timedelta(days=2), status="booked")


def test_a_stale_form_shows_the_colleagues_change_and_then_saves_both(me, colleague, stay):
    form = form_in(me.get(f"/admin/hotel/stay/{stay.pk}/change/"), "guest")
    save_stay(stay_id=stay.pk, departure_date=date(2031, 3, 9), **colleague)

    page = form.send(guest="Typed name")
    stay.refresh_from_db()
    assert (stay.departure_date, stay.guest == "Typed name") == (date(2031, 3, 9), False)
    assert "Ines Duarte" in note_in(page)
    assert [(row["label"], row["clashes_in"]) for row in page.context["unsent"]["changes"]] == [("Departure", "")]

    form_in(page, "guest").send()
    stay.refresh_from_db()
    assert (stay.departure_date, stay.guest) == (date(2031, 3, 9), "Typed name")


def test_where_both_changed_one_field_mine_stays_in_the_form_and_theirs_is_shown(me, colleague):
    entry = save_entry(topic="pool", language="en", answer="Opens at 7.\nTowels there.", **colleague)
    form = form_in(me.get(f"/admin/hotel/handbookentry/{entry.pk}/change/"), "answer")
    save_entry(entry_id=entry.pk, answer="Closed <b>today</b>.", **colleague)
    page = form.send(answer="Opens at 8.")
    assert "Closed <b>today</b>. You changed this too" in note_in(page)

    save_entry(entry_id=entry.pk, topic="swimming", **colleague)
    page = form_in(page, "answer").send()
    assert "swimming" in note_in(page)
    page = form_in(page, "answer").send()
    assert HandbookEntry.objects.get().answer == "Closed <b>today</b>."
    form_in(page, "_replace").send(_replace="on")
    assert HandbookEntry.objects.values_list("topic", "answer").get() == ("swimming", "Opens at 8.")


def test_a_form_stays_guarded_after_a_mistake_in_it(me, colleague, stay):
    page = form_in(me.get(f"/admin/hotel/stay/{stay.pk}/change/"), "guest").send(email="not an address")
    save_stay(stay_id=stay.pk, guest="Their name", **colleague)
    assert "Their name" in note_in(form_in(page, "guest").send(email=""))


def test_a_form_that_is_sent_twice_is_not_stale(me, stay):
    form = form_in(me.get(f"/admin/hotel/stay/{stay.pk}/change/"), "guest")
    assert [note_in(form.send(guest="Typed name")) for _ in range(2)] == ["", ""]


def test_a_damaged_mark_saves_nothing_and_loses_nothing(me, stay):
    page = form_in(me.get(f"/admin/hotel/stay/{stay.pk}/change/"), "guest").send(guest="Typed name", _seen="x:y")
    stay.refresh_from_db()
    assert (stay.guest == "Typed name", form_in(page, "guest").values["guest"]) == (False, ["Typed name"])


def test_a_stale_form_gives_no_access_back(me, colleague, staff):
    leaver = staff("ap_approver", "ap_clerk")
    form = form_in(me.get(f"/admin/core/user/{leaver.pk}/change/"), "username")
    save_colleague(user_id=leaver.pk, is_active=False, roles=["ap_clerk"], **colleague)
    page = form.send(roles=["ap_approver", "ap_clerk", "front_desk"], new_password="harbour-lamp-91")
    assert "Active yes no" in note_in(page)
    form_in(page, "username").send()
    leaver = User.objects.get(pk=leaver.pk)
    assert (leaver.is_active, sorted(leaver.roles)) == (False, ["ap_clerk", "front_desk"])
    assert leaver.check_password("harbour-lamp-91")


def test_two_managers_edits_of_the_policy_both_hold(me):
    first, second = (form_in(me.get("/admin/policy/"), "desk_minutes") for _ in range(2))
    first.send(desk_minutes="25")
    page = second.send(offer_minutes="45")
    assert ("25" in note_in(page), "is kept" in note_in(page)) == (True, True)
    assert (selectors.policy().desk_minutes, selectors.policy().offer_minutes) == (25, 45)

    page = second.send(desk_minutes="40")
    assert ("You changed this too" in note_in(page), selectors.policy().desk_minutes) == (True, 25)
    form_in(page, "_replace").send(_replace="on")
    assert (selectors.policy().desk_minutes, selectors.policy().offer_minutes) == (40, 45)


def test_an_answer_that_a_colleague_forestalled_is_not_lost(me, stay):
    Question.objects.create(stay=stay, text="Is there a sauna?", language="en", asked_at=timezone.now())
    first, second = (form_in(me.get("/admin/questions/"), "answer") for _ in range(2))
    first.send(topic="sauna", answer="There is none.")
    assert "On the roof, until ten." in note_in(second.send(topic="sauna", answer="On the roof, until ten."))
    assert HandbookEntry.objects.get().answer == "There is none."


def test_a_reload_adds_no_second_task_and_no_second_guest_link(me):
    task = form_in(me.get("/admin/tasks/"), "note")
    today = timezone.now().date()
    stay = StayFactory(arrival_date=today, departure_date=today + timedelta(days=2))
    link = forms_in(me.get(f"/admin/guest-link/{stay.pk}/"))[-2]
    for _ in range(2):
        task.send(kind="desk", note="Call back")
        link.send()
    assert (Task.objects.filter(note="Call back").count(), GuestLink.objects.count()) == (1, 1)


def test_a_small_form_is_offered_again_with_both_edits(me, colleague):
    task = add_task(kind="desk", note="Call back", **colleague)
    form = form_in(me.get("/admin/tasks/"), "_seen")
    plan_task(task_id=task.pk, owner=colleague["actor"], due_at=task.due_at, **colleague)
    later = (task.due_at + timedelta(days=1)).replace(second=0, microsecond=0)
    page = form.send(due_at=f"{later:%Y-%m-%dT%H:%M}")
    assert ("Owner Nobody Ines Duarte" in note_in(page), Task.objects.get().due_at) == (True, task.due_at)
    offered_again(page).send()
    assert (Task.objects.get().owner, Task.objects.get().due_at) == (colleague["actor"], later)


def test_a_stale_page_does_not_move_a_guest_whom_a_colleague_has_just_moved(me, colleague, stay):
    theirs, mine = (RoomFactory(room_type=stay.room_type) for _ in range(2))
    form = form_in(me.get(f"/admin/hotel/stay/{stay.pk}/"), "room")
    move_stay(stay_id=stay.pk, room=theirs.number, **colleague)
    page = form.send(room=mine.number)
    stay.refresh_from_db()
    assert (stay.room, theirs.number in note_in(page)) == (theirs, True)
    offered_again(page).send()
    stay.refresh_from_db()
    assert stay.room == mine


def test_what_was_typed_for_a_deleted_record_is_shown(me, colleague):
    entry = save_entry(topic="pool", language="en", answer="Opens at 7.", **colleague)
    form = form_in(me.get(f"/admin/hotel/handbookentry/{entry.pk}/change/"), "answer")
    entry.delete()
    page = form.send(answer="A long new answer.")
    assert ("A long new answer." in note_in(page), offered_again(page)) == (True, None)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("locks", [True, False], ids=["locked", "control"])
def test_a_change_that_commits_while_the_form_waits_is_seen(locks, me, colleague, stay, monkeypatch):
    form, changed = form_in(me.get(f"/admin/hotel/stay/{stay.pk}/change/"), "guest"), Event()
    if not locks:
        monkeypatch.setattr(StayAdmin, "lock", lambda *_: None)

    def slow_import():
        with transaction.atomic():
            save_stay(stay_id=stay.pk, guest="Their name", **colleague)
            changed.set()
            wait_until_blocked()

    race(slow_import, lambda: changed.wait(30) and form.send(guest="Typed name"))
    stay.refresh_from_db()
    assert stay.guest == ("Their name" if locks else "Typed name")


def wait_until_blocked():
    with transaction.get_connection().cursor() as cursor:
        for _ in range(3000):
            if cursor.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount:
                return
            cursor.execute("SELECT pg_sleep(0.01)")
