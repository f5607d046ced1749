"""How much the check on a model's words misses, and how much harmless talk it drops. Run with -s for the sentences."""

from pathlib import Path

import pytest
import yaml

from conversations.model_planner.words import objection_to

SENTENCES = yaml.safe_load(Path(__file__).with_name("held_out.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("language", SENTENCES)
def test_few_false_claims_get_through(language, record_property):
    claims, harmless = SENTENCES[language]["claims"], SENTENCES[language]["harmless"]
    missed = [text for text in claims if not objection_to(text, language)]
    dropped = [text for text in harmless if objection_to(text, language)]
    print(f"\nMissed: {missed}\nDropped: {dropped}")
    summary = f"missed {len(missed)} of {len(claims)} false claims, dropped {len(dropped)} of {len(harmless)} harmless"
    record_property("eval_line", ["the check on a model's words", language, summary])
    assert len(missed) <= len(claims) / 10
    assert len(dropped) < len(harmless)
