"""The resolver's first two tiers on other people's dialogues, beside taking whatever was mentioned last."""

import json
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from conversations.agent import Entity
from conversations.entities.references import Form, Reference, read_references
from conversations.entities.registry import Registry
from conversations.entities.resolver import Resolver
from conversations.language.lexicon import Lexicon
from conversations.language.packs import listed, pack
from conversations.language.text import tokenize

DATA = Path(__file__).resolve().parents[3].parent / "shared" / "data"
# What an agent for these dialogues would supply: the nouns of its entity types.
NOUNS = {
    "zh": {"restaurant": "餐馆 餐厅 饭店 饭馆", "hotel": "酒店 宾馆", "attraction": "景点"},
    "en": {"restaurant": "restaurant restaurants"},
}


class Listener:
    """Follows one dialogue as an agent follows its own: what a turn is about stays in focus over what it lists."""

    def __init__(self, language, lexicon):
        self.registry, self.seq, self.kinds, self.lexicon = Registry(), count(1), list(NOUNS[language]), lexicon
        self.subject = []

    def hear(self, turn):
        named = [
            Entity(each["type"], each["name"]) if isinstance(each, dict) else Entity("restaurant", each)
            for each in turn["entities"]
        ]
        if turn["role"] == "user":
            self.subject = named or self.resolve(turn["text"], implied=False)
        self.registry.note(next(self.seq), named)
        if turn["role"] == "user" or len(named) > 1:
            self.registry.note(next(self.seq), self.subject)

    def resolve(self, text, implied=True):
        tokens = tokenize(text)
        references = read_references(tokens, self.lexicon.find(tokens))
        references = references or [Reference(Form.ONE, "")] * implied
        if not references:
            return []
        surest = max(references, key=lambda found: (found.form is Form.ORDINAL, bool(found.type)))
        return Resolver(self.registry).resolve(surest, self.kinds).entities


@pytest.mark.parametrize("language", ["zh", "en"])
def test_fewer_are_wrong_than_by_the_last_mention(language, capsys):
    path = DATA / f"references-{language}.jsonl"
    if not path.exists():
        pytest.skip(f"The public dialogues are not at {path}.")
    phrases = listed(pack(language, "references")) | {
        f"noun.{kind}": words.split() for kind, words in NOUNS[language].items()
    }
    lexicon = Lexicon([(concept, phrase) for concept, each in phrases.items() for phrase in each])
    marks, baseline = Counter(), Counter()
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        listener = Listener(language, lexicon)
        for turn in case["prior_turns"]:
            listener.hear(turn)
        taken = [entity.key for entity in listener.resolve(case["follow_up"])]
        marks["right" if taken == [case["gold_entity"]] else "wrong" if taken else "asked"] += 1
        baseline["right" if case["gold_is_last_mentioned"] else "wrong"] += 1
    with capsys.disabled():
        print(f"\nreferences-{language}: resolver {dict(marks)}; last mentioned {dict(baseline)}")
    assert marks["wrong"] < baseline["wrong"]
    assert marks["right"] > 0.8 * marks.total()
