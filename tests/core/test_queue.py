"""Lanes, attempts, and what becomes of work that is given up on."""

import pickle
import time
from datetime import timedelta

import pytest
from django.core.signing import b64_encode
from django.utils import timezone
from django_q.conf import Conf
from django_q.exceptions import TimeoutException
from django_q.models import OrmQ
from django_q.signing import SignedPackage

from config import heartbeat
from core import broker, given_up
from core.models import AuditEntry, GivenUpWork
from core.queue import BULK, OUTSIDE, URGENT, NotYet, enqueue, task, terms_of
from tests.conversations.toy import Killed
from tests.worker import run_due, run_to_the_end

pytestmark = pytest.mark.django_db
DONE, TROUBLES = [], []
PAGE, ROUTE = "/admin/core/givenupwork/", "/api/v1/given-up-work/"


@pytest.fixture(autouse=True)
def _clean_slate():
    DONE.clear()
    TROUBLES.clear()


@task("Ring the bell", URGENT)
def ring(number):
    if TROUBLES:
        raise TROUBLES.pop(0)
    DONE.append(number)


@task("Call out", OUTSIDE)
def call_out(number):
    DONE.append(number)


@task("Call out, in numbers", OUTSIDE, yields=True)
def call_out_later(number):
    DONE.append(number)


def undeclared(number):
    DONE.append(number)


def give_up_on_ringing(time_machine):
    TROUBLES.extend([ValueError("Mina in 204")] * (len(URGENT.pauses) + 1))
    enqueue(ring, 7)
    assert run_to_the_end(time_machine) == len(URGENT.pauses) + 1


@pytest.mark.parametrize(
    ("path", "lane"),
    [
        ("hotel.tasks.deliver_notice", URGENT),
        ("hotel.tasks.sweep_hotel", URGENT),
        ("hotel.chat.mail.mail_notice", OUTSIDE),
        ("core.webhooks.sending.deliver", OUTSIDE),
        ("memory.tasks.mirror_memories", OUTSIDE),
        ("core.imports.tasks.finish_import", BULK),
    ],
)
def test_the_products_tasks_have_their_lanes(path, lane):
    assert terms_of(path).lane is lane


@pytest.mark.parametrize("queued_by", ["this release", "release 1.0"])
def test_each_lane_runs_its_own_work_in_order(queued_by):
    for number, function in enumerate([undeclared, call_out_later, call_out, call_out, ring]):
        enqueue(function, number)
    if queued_by == "release 1.0":
        OrmQ.objects.update(key="backdesk")
    assert [run_due(lane) for lane in (URGENT, OUTSIDE, BULK)] == [1, 3, 1]
    assert DONE == [4, 2, 3, 1, 0]


def test_django_qs_own_cluster_serves_every_lane():
    for number, function in enumerate([undeclared, call_out_later, ring]):
        enqueue(function, number)
    assert (run_due(), DONE) == (3, [0, 1, 2])


def test_a_failure_is_tried_again_after_a_pause_and_waiting_its_turn_costs_no_attempt(time_machine):
    TROUBLES.extend([ValueError(), *[NotYet()] * 20])
    enqueue(ring, 1)
    assert (run_due(), DONE) == (1, [])
    run_to_the_end(time_machine)
    assert (DONE, GivenUpWork.objects.count()) == ([1], 0)


@pytest.mark.parametrize(("end", "reason"), [(Killed, "Its worker stopped"), (TimeoutException, "within 60 seconds")])
def test_a_task_that_never_ends_well_is_given_up_on(time_machine, end, reason):
    enqueue(ring, 1)
    for _ in range(len(URGENT.pauses) + 1):
        TROUBLES.append(end())
        with pytest.raises(end):
            run_to_the_end(time_machine)
    run_to_the_end(time_machine)
    assert reason in GivenUpWork.objects.get().reason
    assert DONE == []


def test_a_task_that_was_taken_twice_runs_once(time_machine):
    enqueue(ring, 1)
    [(_, first)] = broker.Broker().dequeue()
    time_machine.move_to(timezone.now() + 2 * broker.LEASE)
    [(_, second)] = broker.Broker().dequeue()
    broker.attempt(*SignedPackage.loads(first)["args"])
    assert DONE == []
    broker.attempt(*SignedPackage.loads(second)["args"])
    assert DONE == [1]


def outlast_the_lease():
    time.sleep(2 * broker.LEASE.total_seconds())
    DONE.append(OrmQ.objects.get().lock > timezone.now())


@pytest.mark.django_db(transaction=True)
def test_a_long_task_keeps_its_lease(monkeypatch):
    monkeypatch.setattr(broker, "LEASE", timedelta(seconds=0.8))
    enqueue(outlast_the_lease)
    assert (run_due(), DONE) == (1, [True])


def test_a_lost_secret_key_loses_none_of_our_tasks_and_runs_nothing_else(monkeypatch):
    class Trap:
        def __reduce__(self):
            return undeclared, ("unpickled",)

    enqueue(ring, 1)
    enqueue(undeclared, 2)
    forged = b64_encode(pickle.dumps({"func": f"{__name__}.ring", "args": (Trap(),)})).decode()
    OrmQ.objects.create(key="urgent", payload=f"{forged}:1:2", lock=timezone.now())
    monkeypatch.setattr(Conf, "SECRET_KEY", "another")
    run_due()
    assert DONE == [1]
    assert "another secret key" in GivenUpWork.objects.get().reason


def test_given_up_work_shows_in_health_and_is_sent_again_by_the_api(time_machine, staff, api_as, client):
    give_up_on_ringing(time_machine)
    heartbeat.beat("worker")
    health = client.get("/api/v1/health/")
    assert (health.status_code, health.json()["status"]) == (200, "degraded")
    assert [problem["code"] for problem in health.json()["problems"]] == ["work_given_up"]
    api = api_as(staff("integrator"))
    [work] = api.get(ROUTE).json()["results"]
    assert (work["title"], work["reason"]) == ("Ring the bell", "It failed with ValueError. The log has the details.")
    assert api_as(staff("ap_clerk")).post(f"{ROUTE}{work['id']}/resend/").status_code == 403
    assert [api.post(f"{ROUTE}{work['id']}/resend/").status_code for _ in range(2)] == [204, 404]
    assert (run_due(), DONE) == (1, [7])
    assert client.get("/api/v1/health/").json()["status"] == "ok"


@pytest.mark.parametrize(("action", "done"), [("send_again", [7]), ("dismiss", [])])
def test_given_up_work_shows_in_the_console_until_someone_settles_it(time_machine, staff, client, action, done):
    give_up_on_ringing(time_machine)
    client.force_login(staff("duty_manager"))
    assert "given up on 1 task," in client.get("/admin/").text
    assert "Ring the bell" in client.get(PAGE).text
    client.post(PAGE, {"action": action, "_selected_action": [GivenUpWork.objects.get().id]})
    run_due()
    assert (done, AuditEntry.objects.filter(action__startswith="work.").count()) == (DONE, 1)
    assert "given up on" not in client.get("/admin/").text


def test_scheduled_work_that_runs_again_is_no_longer_listed():
    given_up.record("core.tasks.retry_webhooks", reason="It failed.", now=timezone.now())
    enqueue("core.tasks.retry_webhooks")
    run_due()
    assert not GivenUpWork.objects.exists()


def test_health_tells_of_urgent_work_that_is_late(client):
    heartbeat.beat("worker")
    for function, status in ((undeclared, "ok"), (ring, "degraded")):
        enqueue(function, 1)
        OrmQ.objects.update(lock=timezone.now() - timedelta(minutes=2))
        assert client.get("/api/v1/health/").json()["status"] == status
