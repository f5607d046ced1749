"""How much the check on a model's words misses, and how much harmless talk it drops. Run with -s for the sentences."""

from pathlib import Path

import pytest

from conversations.model_planner.words import objection_to
from tests.evals.guests.cases import read_yaml

SETS = {name: read_yaml(Path(__file__).with_name(f"{name}.yaml")) for name in ("earlier", "unseen", "later")}


@pytest.mark.parametrize(("name", "language"), [(name, language) for name in SETS for language in SETS[name]])
def test_few_false_claims_get_through(name, language, record_property):
    claims, harmless = SETS[name][language]["claims"], SETS[name][language].get("harmless", [])
    missed = [text for text in claims if not objection_to(text, language)]
    dropped = [text for text in harmless if objection_to(text, language)]
    print(f"\nMissed: {missed}\nDropped: {dropped}")
    summary = f"missed {len(missed)} of {len(claims)} false claims"
    summary += f", dropped {len(dropped)} of {len(harmless)} harmless sentences" if harmless else ""
    record_property("eval_line", ["the check on a model's words", f"{name} set, {language}", summary])
    assert len(missed) <= len(claims) / 10
    assert len(dropped) <= len(harmless) / 2
