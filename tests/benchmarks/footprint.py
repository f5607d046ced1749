"""The memory of `backdesk up --demo`, PostgreSQL included, while guests and staff talk to it."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count, cycle
from uuid import uuid4

import psutil

from hotel.chat.access import WRITES_A_MINUTE
from tests.benchmarks.rig import Http
from tests.benchmarks.timing import Result, skipped
from tests.config.running import Install
from tests.hotel.chat.guests import MESSAGES

TURNS, STEP, CLIENTS = 10_000, 1000, 2
FLAT = 1.05  # the last reading over the first, which is taken once caches and connections are warm
MEGABYTE = 1_000_000
STAFF_EVERY = 10
GUESTS_SAY = (
    "Could we have two more towels, please?",
    "What time is breakfast?",
    "Cancel the towels",
    "Can I check out at 1 pm?",
    "Kahvaltı saat kaçta?",
    "I will leave at the usual time after all",
    "几点退房？",
    "Какой пароль от вайфая?",
    "Thank you",
)
STAFF_SAY = (
    "What did we spend with Meridian in July?",
    "Their account manager is Dana",
    "What did I say about the account manager?",  # a search, which loads the embedding model
    "Largest invoice from Kestrel",
)


def over_many_turns(rig):
    work = f"Memory of `up --demo` over {TURNS:,} turns"
    if sys.platform != "linux":
        yield skipped(work, "only Linux reports PSS")
        return
    (folder := rig.folder / "demo").mkdir()
    with closing(Install(folder)) as install, ThreadPoolExecutor(CLIENTS) as pool:
        del install.env["BACKDESK_EMBEDDING_MODEL"]  # the default model counts, and is fetched if it is not on disk
        install.start("--demo")
        token = install.run("token", "bench", "--role=admin", "--demo").stdout.split()[-1]
        stays = [stay["reference"] for stay in install.get("reservations/?status=in_house", token)[1]["results"]]
        clients = [talking(Http(install.port), token, stays[place::CLIENTS]) for place in range(CLIENTS)]
        readings = {0: pss(install)}
        for turns in range(STEP, TURNS + 1, STEP):
            list(pool.map(lambda client: [next(client) for _ in range(STEP // CLIENTS)], clients))
            readings[turns] = pss(install)
            print(f"   {turns:6} turns: {sum(readings[turns].values()):.0f} MB, {shares(readings[turns])}", flush=True)
        loaded = "Search by meaning uses" in json.dumps(install.get("status/", token)[1])
    totals = {turns: sum(reading.values()) for turns, reading in readings.items()}
    model = "with the embedding model loaded" if loaded else "but the embedding model could NOT be loaded"
    peak, growth = max(totals.values()), totals[TURNS] / totals[STEP]
    yield Result(work, f"**{peak:.0f} MB** at most, {model}; {totals[0]:.0f} MB at rest", "under 1.2 GB", peak < 1200)
    measured = f"**{growth - 1:+.1%}** ({totals[STEP]:.0f} MB at turn {STEP:,}, {totals[TURNS]:.0f} MB at the last)"
    yield Result("Its growth", measured, f"flat: within {FLAT - 1:.0%}", growth <= FLAT)


def talking(http, token, stays):
    """Takes a turn for each `next`: one in ten with the assistant, the rest as the demo's guests."""
    references, guests_say, staff_say = cycle(stays), cycle(GUESTS_SAY), cycle(STAFF_SAY)
    for number in count():
        # A new link before the last one reaches its rate limit.
        if number % WRITES_A_MINUTE == 0:
            link = json.loads(http(f"/api/v1/reservations/{next(references)}/guest-link/", token, {}))["token"]
        if number % STEP == 0:
            conversation = json.loads(http("/api/v1/assistant/conversations/", token, {}))["id"]
        if number % STAFF_EVERY == 0:
            yield http(f"/api/v1/assistant/conversations/{conversation}/messages/", token, {"text": next(staff_say)})
        else:
            yield http(MESSAGES, link, {"text": next(guests_say), "client_id": uuid4().hex})


def pss(install):
    """Megabytes by part. PSS divides a shared page among its users, so the parts add up."""
    parts = {"web": 0, "worker": 0, "PostgreSQL": 0, "supervisor": 0}
    for process in (psutil.Process(install.up.pid), *install.processes()):
        with suppress(psutil.NoSuchProcess):
            words = process.cmdline()
            part = "web" if "serve" in words else "worker" if "worker" in words else "supervisor"
            parts["PostgreSQL" if "postgres" in process.name() else part] += process.memory_full_info().pss / MEGABYTE
    return parts


def shares(reading):
    return ", ".join(f"{part} {size:.0f}" for part, size in reading.items())
