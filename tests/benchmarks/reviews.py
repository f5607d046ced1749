"""A whole review: reading the document, matching, recalling, the guard, and storing it all, up to the commit."""

import os
from contextlib import closing, contextmanager
from datetime import date
from functools import partial
from unittest.mock import patch

from hindsight_client import Hindsight

from config.hindsight import install, server
from core.programs import downloads
from invoices.documents import read_json_invoice
from invoices.models import Decision, Finding, Invoice, Status, Verdict
from memory import tags
from memory.hindsight import mirror, service
from memory.models import Memory
from tests.benchmarks.rig import settle, use
from tests.benchmarks.timing import Result, ratio, side_by_side, skipped
from tests.config.running import free_port
from tests.copies import copy_rows
from tests.invoices.factories import Supplier, days, store
from tests.llm.server import KEY, ScriptedGroq, says
from tests.worker import run_queued

BAN_DAY = "2026-08-01"
# What each invoice is, which vendor sends it, its freight, and how its review must end.
INVOICES = (
    ("clean", "USUAL", None, Status.APPROVED),
    ("freight with precedent", "USUAL", "400.00", Status.APPROVED),
    ("freight against a newer term", "BANNED", "400.00", Status.NEEDS_REVIEW),
)


def open_books(others=0, each=3):
    """Vendors whose freight was approved on `each` invoices. One has since signed a term that forbids it."""
    vendors = {code: Supplier(code) for code in ("USUAL", "BANNED", *(f"OTHER{number}" for number in range(others)))}
    for vendor in vendors.values():
        vendor.past(*days("2026-07-31", each, step=-7))
    vendors["BANNED"].term(BAN_DAY, "forbid")
    return vendors


def reviewing(database, vendor, freight, status):
    def review(body):
        assert store(read_json_invoice(body)).status == status

    while True:
        use(database)
        yield partial(review, vendor.body(freight=freight))


def against_recall(rig):
    work = "A whole review at 2,000 memories"
    if not (downloads() / f"hindsight-{install.RELEASE}/models/complete").exists():
        yield skipped(work, "the Hindsight server is not installed; run `make hindsight` once")
        return
    with rig.database() as database:
        vendors = open_books(others=18, each=100)
        assert Memory.objects.count() == 2001
        with mirrored(rig) as recall:
            settle()
            sides = [reviewing(database, vendors[code], *rest) for _, code, *rest in INVOICES]
            theirs, *ours = side_by_side(iter(lambda: recall, None), *sides, rounds=40, warm_up=5)
    for (label, *_), seconds in zip(INVOICES, ours, strict=True):
        yield ratio(f"{work}: {label}", seconds, theirs, at_most=1, against="one recall from Hindsight")


@contextmanager
def mirrored(rig):
    """One recall from a server that holds the same memories: on an open connection, and with none of our checks."""
    port = free_port()
    url = f"http://{server.HOST}:{port}"
    with server.running(rig.folder / "hindsight", port, print), closing(Hindsight(url)) as client:
        with patch.dict(os.environ, HINDSIGHT_URL=url):
            mirror.rebuild(lambda _: None)
            bank = mirror.state().bank
            assert service.count_documents(bank, seconds=30) == Memory.objects.count()

        def recall():
            question = "What applies to freight, and how was it decided before?"
            assert client.recall(bank, question, tags=[tags.vendor("BANNED")], tags_match="any_strict").results

        yield recall


def model_calls(rig):
    opinion = {"reasons": ["As before."], "cited_memory_ids": [], "recommendation": "approve", "confidence": 0.9}
    counts = []
    with rig.database(), closing(ScriptedGroq()) as groq:
        vendors = open_books(others=18, each=100)
        groq.will(then=says(opinion))
        with patch.dict(os.environ, GROQ_BASE_URL=groq.url, GROQ_API_KEY=KEY):
            for _, code, freight, status in INVOICES:
                groq.requests.clear()
                invoice = vendors[code].bill(freight=freight)
                run_queued()
                invoice.refresh_from_db()
                assert invoice.status == status
                counts.append(len(groq.requests))
    assert any(counts), "the model was never asked"
    measured = "; ".join(f"{label} **{count}**" for (label, *_), count in zip(INVOICES, counts, strict=True))
    yield Result("Model calls in a review, against the scripted server", measured, "at most 1", max(counts) <= 1)


def at_scale(rig):
    """All the memories belong to the two vendors under review, which is the hardest case for the indexes."""
    with rig.database() as small:
        vendors = open_books(each=1)
        with rig.database(like=small) as large:
            for database, memories in ((small, 10_000), (large, 100_000)):
                use(database)
                lengthen_history(memories // len(vendors) - 1)
                assert Memory.objects.count() == memories + 1
                settle()
            for label, code, *rest in INVOICES:
                sides = [reviewing(database, vendors[code], *rest) for database in (large, small)]
                medians = side_by_side(*sides, rounds=40, warm_up=5)
                yield ratio(f"A review at 100,000 memories: {label}", *medians, at_most=1.5, against="at 10,000")


def lengthen_history(copies):
    """Repeat each past invoice, with its finding, decision, verdict and memory, over the two years before it."""
    copy = partial(copy_rows, copies=copies, linked={Invoice, Finding, Decision, Verdict, Memory})
    day, core = f"date '{date(2026, 7, 31)}' - mod(copy, 730)", "(900000 + copy)::text"
    copy(Invoice.objects.all(), issue_date=day, governing_date=day, core_parted=core, core_joined=core)
    copy(Finding.objects.all())
    copy(Decision.objects.all())
    copy(Verdict.objects.all(), invoice_date=day, amount="400 + mod(copy, 90)")
    copy(Memory.objects.filter(kind="decision"), true_date=day)
