"""What a guest can ask staff to do."""

import pytest

from core.errors import Missing
from hotel.models import Task
from hotel.services import tasks
from hotel.services.staff_tasks import transition_task
from tests.hotel.factories import StayFactory, at
from tests.hotel.steps import ask, deliver

pytestmark = pytest.mark.django_db


@pytest.fixture
def stay():
    return StayFactory()


def request(stay, kind, note="", **items):
    return tasks.open_task(stay_id=stay.pk, kind=kind, items=items, note=note, now=at("08:00"))


def act(service, task, **arguments):
    return service(stay_id=task.stay_id, task_id=task.pk, now=at("08:05"), **arguments)


def test_each_kind_has_its_deadline(stay):
    due = [request(stay, kind, "Please").task.due_at for kind in Task.Kind]
    assert due == [at("08:30"), at("09:00"), at("08:15"), at("08:00")]


def test_reporting_the_same_fault_again_chases_it(stay):
    request(stay, "maintenance", "The drain is blocked", drain=1)
    again = request(stay, "maintenance", "Still blocked", drain=1)
    assert (again.result, again.task.times_chased) == ("already_open", 1)
    assert Task.objects.get().note == "The drain is blocked\nStill blocked"
    assert request(stay, "maintenance", tv=1).result == "opened"


def test_more_joins_an_open_request_and_follows_a_finished_one(stay, staff):
    task = request(stay, "housekeeping", pillow=2).task
    assert act(tasks.add_to_task, task, items={"pillow": 2, "towel": 1}).task.title == "4 × pillow, towel"
    transition_task(task_id=task.pk, status="done", actor=staff("housekeeping"), now=at("08:04"))
    more = act(tasks.add_to_task, task, items={"pillow": 2})
    assert (more.result, more.task.title, deliver()) == ("opened", "2 × pillow", ["task_done"])
    assert [act(service, task).result for service in (tasks.chase_task, tasks.cancel_task)] == ["closed"] * 2


def test_an_absurd_quantity_writes_nothing(stay):
    assert (request(stay, "housekeeping", towel=500).result, Task.objects.count()) == ("too_many", 0)


def test_a_guest_cancels_a_request_but_not_an_alarm(stay):
    assert act(tasks.cancel_task, request(stay, "housekeeping", towel=1).task).task.status == "cancelled"
    assert act(tasks.cancel_task, request(stay, "emergency", "Smoke").task).result == "not_cancellable"


def test_a_second_call_for_help_raises_the_alarm_again_once_the_first_was_taken_on(stay, staff):
    first = request(stay, "emergency", "Smoke").task
    assert request(stay, "emergency", "Hurry").task == first
    transition_task(task_id=first.pk, status="in_progress", actor=staff(), now=at("08:01"))
    assert request(stay, "emergency", "Now he has collapsed").result == "opened"


def test_a_guest_reaches_only_their_own_requests(stay):
    ask(stay, "13:00")
    with pytest.raises(Missing):
        act(tasks.cancel_task, Task.objects.get(topic="key_card"))


def test_the_guest_hears_nothing_of_the_hotels_own_tasks(stay, staff):
    ask(stay, "13:00")
    transition_task(task_id=Task.objects.get().pk, status="done", actor=staff(), now=at("08:04"))
    assert deliver() == []
