import pytest

from conversations.agent import Entity
from conversations.entities.references import Form, Reference, read_references
from conversations.entities.registry import Registry
from conversations.entities.resolver import Resolver
from conversations.language.lexicon import lexicon
from conversations.language.text import tokenize

TASKS = {
    key: Entity("task", key, key, attributes={"item": item})
    for key, item in {"A": "towels", "B": "pillows", "C": "kettle", "D": "towels"}.items()
}


def registry_after(mentions):
    registry = Registry()
    for seq, keys in enumerate(mentions.split(), 1):
        registry.note(seq, [TASKS[key] for key in keys])
    return registry


def resolved(mentions, text, language="en", **options):
    tokens = tokenize(text)
    (reference,) = read_references(tokens, lexicon(language, "references").find(tokens))
    return Resolver(registry_after(mentions), **options).resolve(reference, ["task"])


def keys(entities):
    return "".join(entity.key for entity in entities)


@pytest.mark.parametrize(
    ("mentions", "text", "taken", "tier"),
    [
        ("A B", "it", "B", 1),
        ("AB", "them", "AB", 1),
        ("AB A", "the other one", "B", 1),
        ("AB A B", "the other one", "A", 1),
        ("A B", "the other one", "A", 1),
        ("AB CD C", "the other one", "D", 1),
        ("ABC A B", "the other one", "C", 1),
        ("ABC B", "the others", "AC", 1),
        ("BA A", "the former", "B", 1),
        ("ABC", "the last one", "C", 1),
        ("ABC", "the first two", "AB", 1),
        ("A B C", "both", "BC", 1),
        ("A B C", "the previous one", "B", 1),
        ("C AB", "the first one I asked about", "C", 1),
        ("AB", "the pillow one", "B", 2),
        ("D AB", "the towel one", "A", 2),
    ],
)
def test_sure_references(mentions, text, taken, tier):
    found = resolved(mentions, text)
    assert (keys(found.entities), found.tier) == (taken, tier)


@pytest.mark.parametrize(
    ("mentions", "text", "candidates"),
    [
        ("", "it", ""),
        ("A", "the other one", ""),
        ("AB", "it", "AB"),
        ("AB", "the other one", "AB"),
        ("ABC A", "the other one", "BC"),
        ("AB C", "the other one", "AB"),
        ("AB", "the third one", "AB"),
        ("ABC", "both", "ABC"),
        ("AD", "the towel one", "AD"),
        ("AB", "the purple one", "AB"),
    ],
)
def test_unsure_references_offer_their_candidates(mentions, text, candidates):
    found = resolved(mentions, text)
    assert (keys(found.entities), keys(found.candidates)) == ("", candidates)


@pytest.mark.parametrize(("language", "text"), [("zh", "另一个呢"), ("tr", "diğerini iptal et"), ("ru", "а другую?")])
def test_other_languages(language, text):
    assert keys(resolved("AB A", text, language).entities) == "B"


def test_the_model_is_asked_only_when_unsure_and_only_a_candidate_counts():
    asked = []

    def choosing(key):
        return lambda reference, candidates: asked.append(keys(candidates)) or TASKS[key]

    assert keys(resolved("AB A", "the other one", choose=choosing("C")).entities) == "B"
    assert asked == []
    chosen = resolved("AB", "it", choose=choosing("B"))
    assert (keys(chosen.entities), chosen.tier, asked) == ("B", 3, ["AB"])
    assert not resolved("AB", "it", choose=choosing("C")).entities


def test_a_shared_name_means_the_one_that_was_spoken_of():
    name, namesakes = Reference(Form.NAMED, "towels"), [TASKS["A"], TASKS["D"]]
    assert keys(Resolver(registry_after("D B")).among(name, namesakes).entities) == "D"
    assert keys(Resolver(registry_after("B")).among(name, namesakes).candidates) == "AD"


def test_cold_entities_fade_but_the_focus_and_the_last_set_stay():
    registry = registry_after("D D AB C")
    assert keys(entry.entity for entry in registry.warm(5, 10)) == "CABD"
    assert keys(entry.entity for entry in registry.warm(500, 10)) == "CAB"
    assert registry.entry(TASKS["D"]).mentions == 2
