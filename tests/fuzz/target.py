"""What both fuzzers know of the running demo: its real ids, and the requests that would lock them out."""

import os
import re
from functools import cache

import httpx

KINDS = ["vendors", "orders", "receipts", "terms", "history", "invoices", "rooms", "reservations", "handbook"]
FIXED = {"kind": KINDS, "extension": ["csv", "xlsx"]}


@cache
def admin():
    headers = {"Authorization": f"Bearer {os.environ['FUZZ_TOKEN']}"}
    return httpx.Client(base_url=os.environ["FUZZ_ORIGIN"], headers=headers, timeout=120, trust_env=False)


def furnish(schema):
    """Add what the examples name, and a row or two where the demo has none."""
    for name in ("webhooks", "vendors", "orders", "exports"):
        described = schema["paths"][f"/api/v1/{name}/"]["post"]["requestBody"]["content"]["application/json"]
        admin().post(f"/api/v1/{name}/", json=next(iter(described["examples"].values()))["value"])
    admin().post("/api/v1/assistant/conversations/").raise_for_status()


@cache
def real_values(path, name):
    """An invented id gets a 404, and tries none of the code behind the route."""
    if name in FIXED:
        return FIXED[name]
    rows = admin().get(path.partition("{")[0], params={"page_size": 500}).raise_for_status().json()["results"]
    field = "room" if path.startswith("/api/v1/rooms/") else name
    return [row[field] for row in rows if not locks_us_out(path, row[field])]


def locks_us_out(path, value):
    """The fuzzers' own colleague and token are the first of each."""
    return bool(re.match(r"/api/v1/(colleagues|tokens)/", path) and re.fullmatch(r"0*1", str(value)))


def new_guest_token():
    """A link may write 60 times a minute, and a fuzzer is quicker than that."""
    stays = admin().get("/api/v1/reservations/", params={"status": "in_house"}).json()["results"]
    return admin().post(f"/api/v1/reservations/{stays[0]['reference']}/guest-link/").raise_for_status().json()["token"]


def guest_tokens():
    while True:
        yield from [new_guest_token()] * 50


_guest_tokens = guest_tokens()


def authorization(path):
    token = next(_guest_tokens) if path.startswith("/api/v1/chat/") else os.environ["FUZZ_TOKEN"]
    return f"Bearer {token}"
