"""Puts labelled lines in the reader's place, so that a test of a rule does not hang on the weights."""

import pytest

from hotel.reader import serving
from hotel.reader.meaning import Meaning, Span
from training.examples import parse


@pytest.fixture
def reads(monkeypatch):
    """reads("bring | [2|n] [towels|+towel]", bring=0.4) gives the text, which is then read so."""
    known, real = {}, serving.read

    def teach(line, **chances):
        one = parse(line, "en")
        spans = [Span(mark.role, mark.start, mark.end, code=mark.code) for mark in one.marks]
        topics, facets = {one.topic: 1.0} if one.topic else {}, dict.fromkeys(one.facets, 1.0)
        known[one.text] = Meaning(one.text, dict.fromkeys(one.intents, 0.999) | chances, spans, topics, facets)
        return one.text

    monkeypatch.setattr(serving, "read", lambda text, context="": known.get(text) or real(text, context))
    return teach
