"""Tells a question that the books can answer from one that merely shares its words."""

from invoices.assistant.planner.asks import PRONOUNS
from invoices.assistant.planner.names import NAME
from invoices.assistant.planner.periods import PERIOD
from invoices.assistant.planner.reading import Reading
from invoices.assistant.planner.understanding import Understanding


def strange_words(reading: Reading, understood: Understanding) -> list[int]:
    """Where the message asks for something that no tool has. Chat in other clauses is left out."""
    subjects = understood.subjects
    anchors = [found.reference.start for found in subjects.taken] + reading.places_of(PERIOD)
    anchors += [mention.start for mention in reading.all("measure", "noun.invoice")]
    clauses = [reading.clause_at(place) for place in anchors] or [range(len(reading.tokens))]
    places = sorted([*subjects.foreign, *(place for mention in reading.all("beyond") for place in mention.places)])
    return [place for place in places if any(place in clause for clause in clauses)]


def is_beyond_books(reading: Reading, understood: Understanding) -> bool:
    looks_back = reading.has("ask.said") and not (reading.has("cue.correction") and len(reading.names) > 1)
    if looks_back or reading.has("impossible") or not understood.is_question:
        return True
    if reading.bounds:
        # Only an invoice's total can be bounded, not a vendor's spend or a charge.
        return not reading.has("noun.invoice") and reading.has("measure.spend", "finding")
    if _is_acknowledgement(reading, understood):
        return True
    if understood.stated and reading.has("measure.spend", "extreme", "finding", "ask", "status", "rank", "hint"):
        return is_statement(reading) and not reading.has("measure", "extreme", "ask", "finding")
    strange = strange_words(reading, understood)
    if any(mention.start in strange for mention in reading.all("beyond")):
        return True
    if understood.subjects.stranger or not strange:
        return False
    # "How many lorries…", "their fleet": the unknown word is the very thing that is asked for.
    if is_statement(reading) or any(reading.ends_at(at, "measure.count") for at in strange):
        return True
    words = sum(1 if reading.tokens[at].isascii() else 0.5 for at in strange)
    if understood.stated:
        return words >= 2 and not understood.subjects.taken
    owners = [found.reference for found in understood.subjects.taken]
    owned = any(m.end in strange and r.start <= m.start <= r.end for m in reading.all("possessive") for r in owners)
    leans = reading.has("cue.also", "cue.correction", "cue.not", "cue.add") or not reading.has(
        "question.what", "question.how"
    )
    return owned or words >= (4 if leans else 1)


def _is_acknowledgement(reading: Reading, understood: Understanding) -> bool:
    """The pronoun of "thanks, I'll pass it on" asks for nothing."""
    only_pronouns = all(found.reference.form in PRONOUNS for found in understood.subjects.taken)
    cued = reading.has("cue.also", "cue.compare", "cue.correction", "cue.all_time", "cue.everyone", "cue.not")
    asks = cued or understood.stated or reading.periods or reading.has("question", "measure", "rank")
    return reading.has("talk") and only_pronouns and not (asks or reading.names or understood.subjects.categories)


def asks_for_change(reading: Reading) -> bool:
    """As "approve MER-2208" does; "change that to July" only mends a question."""
    target = reading.numbers or reading.has("noun.invoice", "noun.order", "ask.terms", "ref.one", "ref.they")
    measured = any(not reading.ends_at(mention.end, "change_request") for mention in reading.all("measure"))
    mends = reading.periods or measured or reading.has("question.what", "cue.also")
    return reading.has("change_request") and bool(target or reading.tokens[1:2] == [NAME]) and not mends


def is_statement(reading: Reading) -> bool:
    tells = reading.has("copula") and bool(reading.unknown or reading.has("beyond"))
    return tells and not reading.has("question", "cue.correction", "cue.also", "cue.compare")
