from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib import import_module
from ipaddress import ip_address
from threading import Thread

import pytest
from django.apps import apps
from django.db import transaction
from django.utils import timezone
from standardwebhooks import Webhook as Verifier

from core.models import GivenUpWork
from core.queue import OUTSIDE, URGENT
from core.tasks import retry_webhooks
from core.webhooks import posting
from core.webhooks.addresses import is_allowed
from core.webhooks.models import Delivery, Webhook
from core.webhooks.sending import RETRY_MINUTES, deliver
from core.webhooks.services import publish, save_webhook
from tests.config.running import wait_for
from tests.races import race
from tests.servers import Trickler
from tests.worker import run_due


@pytest.fixture
def receiver(settings):
    """A server on loopback that answers with `statuses` in turn, then 200."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.received.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
            self.send_response(server.statuses.pop(0) if server.statuses else 200)
            self.send_header("Location", f"{server.url}/elsewhere")
            self.send_header("Retry-After", server.retry_after)
            self.end_headers()

        def log_message(self, *_):
            pass

    settings.WEBHOOK_NETWORKS = ["127.0.0.1", "::1"]
    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.received, server.statuses, server.url = [], [], f"http://127.0.0.1:{server.server_port}/hook"
    server.retry_after = ""
    Thread(target=server.serve_forever, args=(0.02,)).start()
    yield server
    server.shutdown()
    server.server_close()


def subscribe(url, **fields):
    return save_webhook(url=url, actor=None, now=timezone.now(), **fields)


def announce(event="task.changed"):
    publish(event, {"id": 7, "note": "çay"}, now=timezone.now())


def test_a_delivery_verifies_with_the_secret_that_the_api_showed(receiver, staff, api_as, run_queue):
    client = api_as(staff("integrator"))
    made = client.post("/api/v1/webhooks/", {"url": receiver.url}).json()
    announce()
    run_queue()
    [(body, headers)] = receiver.received
    event = Verifier(made["secret"]).verify(body, headers)
    assert (event["type"], event["data"]) == ("task.changed", {"id": 7, "note": "çay"})
    assert "secret" not in client.get(f"/api/v1/webhooks/{made['id']}/").json()
    [logged] = client.get("/api/v1/webhook-deliveries/?status=delivered").json()["results"]
    assert [attempt["status"] for attempt in logged["attempts"]] == [200]


def test_only_subscribed_events_of_committed_writes_are_sent(receiver, run_queue):
    subscribe(receiver.url, events=["task", "invoice.decided"])
    for event in ("task.changed", "invoice.decided", "invoice.withdrawn", "stay.checkout_changed"):
        announce(event)
    with transaction.atomic():
        announce()
        transaction.set_rollback(True)
    assert run_queue() == len(receiver.received) == 2


def test_a_failure_is_retried_when_due_under_the_same_id(receiver, run_queue, time_machine):
    subscribe(receiver.url)
    receiver.statuses = [307]  # a redirect is a failure, and is not followed
    announce()
    run_queue()
    retry_webhooks()
    assert (run_queue(), len(receiver.received)) == (0, 1)
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    retry_webhooks()
    run_queue()
    deliver(Delivery.objects.get().id)
    first, second = (headers["webhook-id"] for _, headers in receiver.received)
    assert (first, Delivery.objects.get().status) == (second, "delivered")


@pytest.mark.parametrize("route", ["webhook-deliveries", "given-up-work"])
def test_retries_end_and_a_person_can_send_again(receiver, run_queue, time_machine, staff, api_as, route):
    subscribe(receiver.url)
    receiver.statuses = [500] * (len(RETRY_MINUTES) + 1)
    announce()
    for _ in range(len(RETRY_MINUTES) + 3):
        retry_webhooks()
        run_queue()
        time_machine.move_to(timezone.now() + timedelta(days=2))
    delivery = Delivery.objects.get()
    assert (delivery.status, len(delivery.attempts)) == ("failed", len(RETRY_MINUTES) + 1)
    work = GivenUpWork.objects.get()
    assert work.reason == f"{delivery} to {delivery.webhook}: It answered 500."
    api_as(staff()).post(f"/api/v1/{route}/{(work if route == 'given-up-work' else delivery).id}/resend/")
    run_queue()
    assert (Delivery.objects.get().status, GivenUpWork.objects.count()) == ("delivered", 0)


def test_410_unsubscribes(receiver, run_queue):
    subscribe(receiver.url)
    receiver.statuses = [410]
    announce()
    run_queue()
    assert (Webhook.objects.get().is_active, Delivery.objects.get().status) == (False, "failed")


def test_a_private_address_needs_the_operators_leave(receiver, settings, staff, api_as, run_queue):
    settings.WEBHOOK_NETWORKS = []
    refused = api_as(staff()).post("/api/v1/webhooks/", {"url": receiver.url})
    assert (refused.status_code, refused.json()["error"]["code"]) == (400, "private_address")
    subscribe(receiver.url.replace("127.0.0.1", "localhost"))  # a name shows what it is only when it is looked up
    announce()
    run_queue()
    assert receiver.received == []
    assert "BACKDESK_WEBHOOK_NETWORKS" in Delivery.objects.get().attempts[0]["error"]


@pytest.mark.parametrize(
    ("address", "allowed"),
    [
        ("2606:4700::1", True),
        ("10.1.2.3", True),
        ("10.2.0.1", False),
        ("169.254.0.1", False),
        ("224.0.0.1", False),
        ("::1", False),
        ("::ffff:127.0.0.1", False),
        ("64:ff9b::7f00:1", False),
    ],
)
def test_addresses_are_classified_without_connecting(settings, address, allowed):
    settings.WEBHOOK_NETWORKS = ["10.1.0.0/16"]
    assert is_allowed(ip_address(address)) is allowed


@pytest.mark.parametrize(
    "url", ["ftp://pms.example/", "pms.example", "https://a:b@pms.example/", "http://[", "http://"]
)
def test_an_unusable_url_is_refused(staff, api_as, url):
    assert "http://" in api_as(staff()).post("/api/v1/webhooks/", {"url": url}).json()["error"]["message"]


def raise_alarm():
    publish("task.opened", {"id": 8, "kind": "emergency"}, now=timezone.now())


@pytest.fixture
def hanging(settings, monkeypatch):
    """A receiver that trickles its answer for ever."""
    settings.WEBHOOK_NETWORKS = ["127.0.0.1"]
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.3)
    with Trickler(b"HTTP/1.1 200 OK\r\nX-Wait: ") as server:
        yield server


def test_a_receiver_that_hangs_is_waited_for_once_and_not_for_each_delivery(hanging, run_queue):
    subscribe(f"http://127.0.0.1:{hanging.port}/")
    for _ in range(20):
        announce()
    run_queue()
    assert hanging.calls == 1
    first, *others = Delivery.objects.order_by("id")
    assert first.attempts[0]["error"] == "No answer within 0.3 seconds."
    assert {(len(each.attempts), each.due_at > timezone.now()) for each in others} == {(1, True)}
    assert wait_for(lambda: hanging.open == 0, 10)


def test_an_alarm_takes_the_urgent_lane_but_not_to_a_receiver_that_hangs(receiver, hanging, run_queue):
    subscribe(f"http://127.0.0.1:{hanging.port}/")
    announce()
    run_queue()
    subscribe(receiver.url)
    announce()
    raise_alarm()
    run_due(URGENT)
    assert ([b"emergency" in body for body, _ in receiver.received], hanging.calls) == ([True], 1)
    run_due(OUTSIDE)
    assert (len(receiver.received), hanging.calls) == (2, 2)


@pytest.mark.django_db(transaction=True)
def test_two_workers_never_wait_on_one_receiver(hanging, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 1)
    subscribe(f"http://127.0.0.1:{hanging.port}/")
    announce()
    announce()
    assert race(*[partial(deliver, delivery.id) for delivery in Delivery.objects.all()]) == [None, None]
    assert hanging.calls == 1


@pytest.mark.parametrize(
    ("header", "minutes"),
    [("600", 10), ("Fri, 01 Jan 2027 12:20:00 GMT", 20), ("9" * 400, 1440), ("5", 1), ("soon", 1), ("-3", 1)],
    ids=lambda value: str(value)[:8],
)
def test_retry_after_is_honoured(receiver, run_queue, time_machine, header, minutes):
    noon = datetime(2027, 1, 1, 12, tzinfo=UTC)
    time_machine.move_to(noon, tick=False)
    subscribe(receiver.url)
    receiver.statuses, receiver.retry_after = [429], header
    announce()
    run_queue()
    assert Delivery.objects.get().due_at == noon + timedelta(minutes=minutes)


def test_retry_after_holds_back_later_events_too(receiver, run_queue, time_machine):
    subscribe(receiver.url)
    receiver.statuses, receiver.retry_after = [503], "600"
    for minutes, received in ((0, 1), (9, 1), (2, 4)):
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes))
        announce()
        retry_webhooks()
        run_queue()
        assert len(receiver.received) == received


@pytest.mark.parametrize("change", [{"is_active": False}, {"roles": ["front_desk"]}])
def test_a_removed_colleagues_webhook_stops_until_someone_takes_it_on(receiver, staff, api_as, run_queue, change):
    leaver, admin = staff("integrator"), api_as(staff())
    route = f"/api/v1/webhooks/{api_as(leaver).post('/api/v1/webhooks/', {'url': receiver.url}).json()['id']}/"
    announce()
    assert admin.patch(f"/api/v1/colleagues/{leaver.id}/", change).status_code == 200
    announce()
    run_queue()
    assert (receiver.received, admin.get(route).json()["is_sending"]) == ([], False)
    assert admin.patch(route, {"is_active": True}).json()["is_sending"]
    announce()
    run_queue()
    assert len(receiver.received) == 1


def test_an_earlier_releases_webhook_belongs_to_whoever_added_it(staff):
    adder = staff("integrator")
    save_webhook(url="https://pms.example/", actor=adder, now=timezone.now())
    Webhook.objects.update(owner=None)
    import_module("core.migrations.0003_owners_of_earlier_webhooks").name_owners(apps, None)
    assert Webhook.objects.get().owner == adder


@pytest.mark.parametrize(
    ("name", "advice"), [("invoice.decide", "invoice.decided?"), ("Tasks", "task?"), ("*", "The events are")]
)
def test_a_mistyped_event_is_refused(staff, api_as, name, advice):
    refused = api_as(staff()).post("/api/v1/webhooks/", {"url": "https://pms.example/", "events": ["task", name]})
    assert (refused.status_code, Webhook.objects.count()) == (400, 0)
    assert advice in refused.json()["error"]["message"]


def test_a_webhook_that_was_stored_with_a_mistyped_event_can_still_be_switched_off(db):
    old = Webhook.objects.create(url="https://pms.example/", events=["tasks"], created_at=timezone.now())
    assert not subscribe(old.url, webhook_id=old.id, events=["tasks"], is_active=False).is_active


def test_a_renewed_secret_signs_what_is_still_waiting(receiver, staff, api_as, run_queue):
    old = subscribe(receiver.url)
    announce()
    new = api_as(staff("integrator")).post(f"/api/v1/webhooks/{old.id}/renew-secret/").json()["secret"]
    run_queue()
    assert new != old.secret
    assert Verifier(new).verify(*receiver.received[0])["type"] == "task.changed"


def test_a_deleted_webhook_leaves_no_address_secret_or_delivery(receiver, staff, api_as, run_queue):
    webhook, api = subscribe(receiver.url), api_as(staff("integrator"))
    announce()
    assert [api.delete(f"/api/v1/webhooks/{webhook.id}/").status_code for _ in range(2)] == [204, 404]
    assert (Delivery.objects.count(), api.get("/api/v1/webhooks/").json()["results"]) == (0, [])
    # As from a write that had read the webhook just before.
    late = Delivery.objects.create(webhook=webhook, created_at=timezone.now(), due_at=timezone.now())
    deliver(late.id)
    announce()
    run_queue()
    webhook.refresh_from_db()
    assert (receiver.received, webhook.url, webhook.secret) == ([], "", "")


def test_reloading_a_page_that_shows_a_secret_makes_no_other(client, staff):
    client.force_login(staff("integrator"))
    form = {"url": "https://pms.example/", "events": "task", "is_active": "on"}
    made, again = (client.post("/admin/core/webhook/add/", form).text for _ in range(2))
    webhook = Webhook.objects.get()
    assert (webhook.secret in made, webhook.secret in again, "already has a webhook" in again) == (True, False, True)

    page = f"/admin/core/webhook/{webhook.id}/renew/"
    form = {"secret_mark": client.get(page).context["secret_mark"]}
    renewed, again = (client.post(page, form, follow=True).text for _ in range(2))
    assert (Webhook.objects.get().secret in renewed, "renewed already" in again) == (True, True)
    assert "is deleted" in client.post(f"/admin/core/webhook/{webhook.id}/remove/", follow=True).text
    assert not Webhook.objects.exists()
