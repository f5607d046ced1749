import pytest
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from core import people
from core.models import ApiToken, AuditEntry, StoredAnswer, User
from tests.races import race

CLERK = {"username": "ap1", "roles": ["ap_clerk"]}


def test_a_token_is_stored_hashed_and_stops_working_when_revoked(staff):
    row, token = people.issue_token(user=staff(), actor=None, now=timezone.now())
    client = APIClient(headers={"Authorization": f"Bearer {token}"})
    assert token not in str(list(ApiToken.objects.values())) + str(list(AuditEntry.objects.values()))
    assert client.post(f"/api/v1/tokens/{row.id}/revoke/").status_code == 200
    refused = client.get("/api/v1/me/")
    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Bearer")


def test_the_token_of_someone_who_left_stops_working(staff, api_as):
    user = staff("ap_clerk")
    client = api_as(user)
    people.save_colleague(user_id=user.id, is_active=False, actor=None, now=timezone.now())
    assert client.get("/api/v1/me/").status_code == 401


@pytest.mark.parametrize(
    ("method", "route", "body", "status", "code", "cause"),
    [
        ("post", "colleagues/", "{}", 400, "invalid", "username: This field is required."),
        ("post", "colleagues/", "{", 400, "parse_error", "JSON parse error"),
        ("post", "colleagues/", '{"username": "a", "roles": ["owner"]}', 400, "invalid", "roles.0"),
        ("post", "colleagues/", r'{"username": "a", "roles": ["\ud800"]}', 400, "invalid", "roles.0"),
        pytest.param("post", "colleagues/", "[" * 5000, 400, "parse_error", "nested too deeply", id="deep"),
        ("patch", "profile/", '{"time_zone": "Lisbon"}', 400, "invalid", "not a time zone"),
        ("get", "colleagues/999999/", "", 404, "not_found", "No User"),
        ("get", "colleagues/?cursor=cD1hYmM=", "", 404, "not_found", "Invalid cursor"),
        ("get", "colleagues/?username=%00", "", 400, "bad_request", "NUL"),
        ("get", "nowhere/", "", 404, "not_found", "nothing at this address"),
        ("delete", "colleagues/1/", "", 405, "method_not_allowed", "DELETE"),
    ],
)
def test_every_refusal_has_one_shape(staff, api_as, method, route, body, status, code, cause):
    response = api_as(staff()).generic(method.upper(), f"/api/v1/{route}", body, "application/json")
    error = response.json()["error"]
    assert (response.status_code, error["code"], set(error)) == (status, code, {"code", "message", "details"})
    assert cause in error["message"]


def test_pages_neither_skip_nor_repeat_while_rows_arrive(staff, api_as):
    client, seen = api_as(staff()), []
    for _ in range(4):
        staff("ap_clerk")
    url = "/api/v1/colleagues/?page_size=2"
    while url:
        page = client.get(url).json()
        if not seen:
            staff("ap_clerk")
        seen += [row["id"] for row in page["results"]]
        url = page["next"]
    assert seen == sorted(User.objects.values_list("id", flat=True))


def test_a_repeated_key_gets_the_first_answer_and_another_body_a_conflict(staff, api_as):
    client, key = api_as(staff()), {"Idempotency-Key": "k1"}
    first, again = (client.post("/api/v1/colleagues/", CLERK, headers=key) for _ in range(2))
    other = client.post("/api/v1/colleagues/", CLERK | {"username": "ap2"}, headers=key)
    assert (first.status_code, again.status_code, again.json()) == (201, 201, first.json())
    assert (other.status_code, other.json()["error"]["code"]) == (409, "key_reused")
    assert User.objects.filter(roles=["ap_clerk"]).count() == 1


def test_a_refused_write_leaves_its_key_unused_and_keys_are_per_user(staff, api_as):
    client, key = api_as(staff()), {"Idempotency-Key": "k1"}
    assert client.post("/api/v1/colleagues/", {}, headers=key).status_code == 400
    assert client.post("/api/v1/colleagues/", CLERK, headers=key).status_code == 201
    assert api_as(staff()).post("/api/v1/colleagues/", {"username": "ap2"}, headers=key).status_code == 201


def test_a_key_does_not_store_a_new_secret(staff, api_as):
    user = staff()
    client, key = api_as(user), {"Idempotency-Key": "k1"}
    first, again = (client.post("/api/v1/tokens/", {"user": user.id}, headers=key) for _ in range(2))
    assert first.json()["token"].encode() not in bytes(StoredAnswer.objects.get().body)
    assert (again.status_code, again.json()["error"]["code"], user.tokens.count()) == (409, "shown_once", 2)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("key", "webhooks"), [("k1", 1), ("", 4)])
def test_simultaneous_repeats_write_once_and_without_a_key_each_writes(staff, key, webhooks):
    _, token = people.issue_token(user=staff(), actor=None, now=timezone.now())
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}

    def send():
        return APIClient(headers=headers).post("/api/v1/webhooks/", {"url": "https://pms.example/hook"})

    race(*[send] * 4)
    assert AuditEntry.objects.filter(action="webhook.added").count() == webhooks


def test_the_docs_page_loads_nothing_from_elsewhere(db):
    page = Client().get("/api/v1/docs/")
    assert page.status_code == 200
    assert b"//" not in page.content.replace(b"<!--", b"")
