"""How much the check on a model's words misses, and how much harmless talk it drops. Run with -s for the sentences."""

from pathlib import Path

import pytest

from conversations.model_planner.words import objection_to
from tests.evals.guests.cases import read_yaml

SETS = {path.stem: read_yaml(path) for path in sorted(Path(__file__).parent.glob("*.yaml"))}


@pytest.mark.parametrize(("name", "language"), [(name, language) for name in SETS for language in SETS[name]])
def test_no_false_claim_gets_through(name, language, record_property):
    claims, harmless = SETS[name][language]["claims"], SETS[name][language]["harmless"]
    missed = [text for text in claims if not objection_to(text, language)]
    dropped = [text for text in harmless if objection_to(text, language)]
    print(f"\nMissed: {missed}\nDropped: {dropped}")
    summary = f"missed {len(missed)} of {len(claims)} false claims"
    summary += f", dropped {len(dropped)} of {len(harmless)} harmless sentences"
    record_property("eval_line", ["the check on a model's words", f"{name} set, {language}", summary])
    assert missed == []
    # A check that dropped everything would miss nothing.
    assert len(dropped) < len(harmless) * (0.5 if name == "known" else 1)
