from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address
from threading import Thread

import pytest
from django.db import transaction
from django.utils import timezone
from standardwebhooks import Webhook as Verifier

from core.tasks import retry_webhooks
from core.webhooks.addresses import is_allowed
from core.webhooks.models import Delivery, Webhook
from core.webhooks.sending import RETRY_MINUTES, deliver
from core.webhooks.services import publish, save_webhook


@pytest.fixture
def receiver(settings):
    """A server on loopback that answers with `statuses` in turn, then 200."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.received.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
            self.send_response(server.statuses.pop(0) if server.statuses else 200)
            self.send_header("Location", f"{server.url}/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            pass

    settings.WEBHOOK_NETWORKS = ["127.0.0.1", "::1"]
    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.received, server.statuses, server.url = [], [], f"http://127.0.0.1:{server.server_port}/hook"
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


def test_retries_end_and_a_person_can_send_again(receiver, run_queue, time_machine, staff, api_as):
    subscribe(receiver.url)
    receiver.statuses = [500] * (len(RETRY_MINUTES) + 1)
    announce()
    for _ in range(len(RETRY_MINUTES) + 3):
        retry_webhooks()
        run_queue()
        time_machine.move_to(timezone.now() + timedelta(days=2))
    delivery = Delivery.objects.get()
    assert (delivery.status, len(delivery.attempts)) == ("failed", len(RETRY_MINUTES) + 1)
    api_as(staff()).post(f"/api/v1/webhook-deliveries/{delivery.id}/resend/")
    run_queue()
    assert Delivery.objects.get().status == "delivered"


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
