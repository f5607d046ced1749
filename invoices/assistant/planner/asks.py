"""What a message asks for, leaving aside whom and when it asks about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from conversations.entities.references import Form
from conversations.language.lexicon import Mention
from conversations.language.numbers import symbols
from conversations.language.text import is_unspaced
from invoices.assistant.planner.names import NAME
from invoices.assistant.planner.reading import Reading

MOST_ROWS = 50
PRONOUNS = (Form.ONE, Form.THEY)


class Topic(StrEnum):
    SPEND = "spend"
    RANKING = "ranking"
    COUNTS = "counts"
    INVOICES = "invoices"
    FINDINGS = "findings"
    PAYMENT_TERMS = "payment_terms"
    CONTRACT = "contract"
    ORDERS = "orders"
    EXPLAIN = "explain"
    RECALL = "recall"
    REFLECT = "reflect"
    PROFILE = "profile"


NEEDS_VENDOR = (Topic.PAYMENT_TERMS, Topic.PROFILE)
GIVES_AMOUNTS = (Topic.SPEND, Topic.INVOICES, Topic.FINDINGS, Topic.ORDERS)


@dataclass(frozen=True)
class Ask:
    topic: str
    finding: str = ""
    status: str = ""
    order: str = ""  # largest, smallest, latest or earliest
    limit: int = 0
    view: str = ""  # of spend: month, category, share, average or count
    min_total: Decimal | None = None
    max_total: Decimal | None = None


SPEND = Ask(Topic.SPEND)


def asks_in(reading: Reading, before: Sequence[Ask]) -> list[Ask]:
    """Empty if the message names nothing to find out, as in "and Kestrel?". `before` is what was last asked."""
    asks = _unbounded(reading, before)
    if not reading.bounds:
        return asks
    picking = (ask for ask in asks or before if ask.topic in (Topic.INVOICES, Topic.COUNTS))
    ask = next(picking, Ask(Topic.INVOICES, _finding(reading), _status(reading)))
    return [replace(ask, min_total=reading.bounds.low, max_total=reading.bounds.high)]


def _unbounded(reading: Reading, before: Sequence[Ask]) -> list[Ask]:
    finding, status = _finding(reading), _status(reading)
    if reading.has("cue.step_back") and before and before[0].order:
        return [replace(before[0], limit=min(before[0].limit + 1, MOST_ROWS))]
    if single := _about_reasons(reading, finding, status):
        return [single]
    if ranking := _counts(reading, finding, status) or _ranking(reading, finding, status):
        return [ranking]
    asks = [Ask(Topic.PAYMENT_TERMS)] if _asks_terms(reading) else []
    orders = dict.fromkeys(mention.name for mention in _stated(reading, "extreme"))
    if not orders and (size := _sized(reading)):
        orders = {size: None}
    if asks and not reading.has("noun.invoice"):
        orders.pop("latest", None)
    asks += [Ask(Topic.INVOICES, finding, status, order, _count(reading) or _usual(reading)) for order in orders]
    if finding and not orders:
        listed = reading.has("measure.count") or (finding in ("any", "duplicate") and reading.has("noun.invoice"))
        asks.append(Ask(Topic.INVOICES if listed else Topic.FINDINGS, finding, status))
    elif status in ("rejected", "open") and not orders:
        asks.append(Ask(Topic.INVOICES, status=status))
    if not asks:
        return _plain(reading, status, before)
    return [SPEND, *asks] if _also_spend(reading) else asks


def _stated(reading: Reading, *kinds: str) -> list[Mention]:
    return [mention for mention in reading.all(*kinds) if not reading.is_negated(mention.start)]


def _asks_terms(reading: Reading) -> bool:
    """By name, or by speaking of paying and of how long in one breath."""
    hinted = reading.has("hint.duration") and (
        reading.has("hint.settling") or not reading.has("noun.invoice", "extreme")
    )
    return reading.has("ask.terms") or (hinted and not reading.has("measure.amount", "extreme", "status"))


def _sized(reading: Reading) -> str:
    """A size that is put in other words: "the most we paid in one go", "their chunkiest bill"."""
    if not reading.has("noun.invoice", "hint.single") or (reading.has("cue.of_set") and not reading.has("rank.who")):
        return ""
    if reading.has("rank.low"):
        return "smallest"
    return "largest" if reading.has("rank.high", "hint.large") else ""


def _finding(reading: Reading) -> str:
    kinds = [mention.name for mention in _stated(reading, "finding")]
    return next((kind for kind in kinds if kind != "any"), "any" if kinds else "")


def _status(reading: Reading) -> str:
    stated = {mention.name for mention in _stated(reading, "status")}
    return next((status for status in ("rejected", "open", "approved") if status in stated), "")


def _about_reasons(reading: Reading, finding: str, status: str) -> Ask | None:
    """Questions of rules, reasons and orders, which are never combined with others."""
    kind = "" if finding == "any" else finding
    if (
        reading.has("noun.order", "ask.balance")
        and not finding
        and (
            reading.numbers
            or reading.has("ask.balance")
            or not reading.has("measure.spend", "measure.total", "extreme")
        )
    ):
        return Ask(Topic.ORDERS)
    picks_invoice = reading.has("extreme") and not reading.has("ask.why")
    if reading.numbers or (reading.has("ask.why", "ask.detail") and not picks_invoice):
        return Ask(Topic.EXPLAIN, kind, status, reading.name_of("extreme"))
    if reading.has("ask.changed") and (finding or reading.has("ask.contract", "ask.terms", "question")):
        if not reading.has("measure.spend") or finding:
            return Ask(Topic.REFLECT, kind)
        return Ask(Topic.SPEND, view="month")
    if reading.has("ask.recall") and not reading.has("measure", "extreme", "noun.invoice", "status.rejected"):
        return Ask(Topic.RECALL, kind)
    if (reading.has("ask.contract") and not reading.has("ask.terms")) or (finding and reading.has("ask.allowed")):
        return None if reading.has("measure.amount", "measure.total") and finding else Ask(Topic.CONTRACT, kind)
    return None


def is_of_set(reading: Reading) -> bool:
    """The question "which of them is higher?" compares the vendors at hand; "who do we pay most?" ranks them all."""
    return bool(reading.names) or reading.has("ref.both", "ref.all", "ref.they", "head", "cue.of_set")


def _counts(reading: Reading, finding: str, status: str) -> Ask | None:
    """Who sent the most invoices, which is not who sent the largest."""
    things = reading.all("noun.invoice", "status.rejected", "status.open", "finding.any", "finding.duplicate")
    # In "which invoice cost the most" nothing is counted. Chinese has one order of words for both.
    many = any(
        m.end <= thing.start or is_unspaced(reading.tokens[m.start]) for m in reading.all("many") for thing in things
    )
    sized = reading.has("extreme", "hint.single", "measure.spend", "measure.amount", "measure.total")
    whom = reading.has("rank.who", "rank.all", "cue.plural")
    if not (reading.has("by.count") or (whom and many and not sized)):
        return None
    order = "smallest" if reading.has("many.low", "extreme.smallest") else "largest"
    return Ask(Topic.COUNTS, finding, status, order, _count(reading))


def _ranking(reading: Reading, finding: str, status: str) -> Ask | None:
    graded = reading.all("extreme.largest", "extreme.smallest", "rank.high", "rank.low")
    whom = reading.has("rank.who") or any(
        0 <= noun.start - grade.end <= 3 for noun in reading.all("noun.vendor") for grade in graded
    )
    if not (reading.has("rank.all") or (graded and whom)) or is_of_set(reading) or reading.has("noun.invoice", "by"):
        return None
    if finding or status in ("rejected", "open") or reading.has("ask.terms"):
        return None
    several = reading.has("rank.all") or any(
        reading.tokens[m.end - 1].endswith("s") for m in reading.all("noun.vendor")
    )
    order = "smallest" if reading.has("extreme.smallest", "rank.low") else "largest"
    return Ask(Topic.RANKING, order=order, limit=_count(reading) or (10 if several else 1))


def _count(reading: Reading) -> int:
    """The 3 of "top 3" or "three largest"."""
    if reading.has("rank.runner_up"):
        return 3
    grades = reading.all("extreme")
    for symbol in symbols(reading.tokens, reading.language):
        beside = any(grade.start - 1 <= symbol.start <= grade.end + 1 for grade in grades)
        pointing = any(reference.start <= symbol.start < reference.end for reference in reading.references)
        if symbol.number and beside and not pointing:
            return min(symbol.number, MOST_ROWS)
    return 0


def _usual(reading: Reading) -> int:
    """How many "their largest invoices" are."""
    plural = any(reading.tokens[m.end - 1].endswith("s") for m in reading.all("noun.invoice", "extreme"))
    return 5 if plural and not reading.has("ref.both", "ref.all") else 1


def _also_spend(reading: Reading) -> bool:
    """Spend is a question of its own only if "and" parts it from the other: "spend and largest invoice"."""
    others = reading.all("extreme", "ask.terms", "finding", "status.rejected", "status.open")
    return any(
        min(spend.start, other.start) < link.start < max(spend.start, other.start)
        and not (reading.tokens[link.start - 1] == reading.tokens[link.end] == NAME)
        for spend in reading.all("measure.spend")
        for other in others
        for link in reading.all("cue.and")
    )


def _plain(reading: Reading, status: str, before: Sequence[Ask]) -> list[Ask]:
    """Spend, a list of invoices, or nothing new."""
    for view in ("by.month", "by.category", "measure.share", "measure.average", "measure.count"):
        if reading.has(view):
            return [Ask(Topic.SPEND, view=view.partition(".")[2])]
    if _stated(reading, "measure.spend"):
        return [SPEND]
    if reading.has("ask.profile"):
        return [Ask(Topic.PROFILE)]
    follows = bool(before) and (reading.has("cue.also") or not (reading.names or reading.periods))
    last = before[0] if before else SPEND
    sums = last.topic == Topic.FINDINGS or (last.topic == Topic.INVOICES and not last.order)
    if status and follows and last.topic == Topic.FINDINGS:
        return [replace(last, status=status)]
    if reading.has("measure.total"):
        return [] if follows and sums and not reading.has("cue.all_time") else [SPEND]
    if reading.has("measure.amount"):
        spans = reading.periods or reading.has("cue.all_time")
        return [] if follows and last.topic in GIVES_AMOUNTS and (sums or not spans) else [SPEND]
    # "The invoice" is one that was shown, but "the invoices" asks for a list.
    pointed = any(r.type == "invoice" and not (r.form in PRONOUNS and r.text.endswith("s")) for r in reading.references)
    if (status or reading.has("noun.invoice")) and not pointed:
        return [] if follows and reading.has("cue.also") and last.order else [Ask(Topic.INVOICES, status=status)]
    return [SPEND] if reading.has("cue.compare") and len(reading.names) > 1 and not reading.has("cue.also") else []
