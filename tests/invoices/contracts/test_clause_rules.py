from datetime import date
from pathlib import Path

import pytest

from invoices.contracts.clauses.periods import period_of
from invoices.contracts.clauses.rules import rules_in
from invoices.contracts.clauses.sentences import sentences_in
from invoices.contracts.clauses.wording import language_of, languages

LINES = Path(__file__).with_name("clauses.txt").read_text(encoding="utf-8").splitlines()
CASES = [[part.strip() for part in line.split("=>")] for line in LINES if not line.startswith("#")]


def said(rule):
    parts = (rule.detail or rule.finding or "note", rule.effect, rule.limit)
    return "?" * bool(rule.doubt) + " ".join(str(part) for part in parts if part)


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_a_clause_is_ruled_on_or_doubted(text, expected):
    assert {said(rule) for rule in rules_in(text)} == set(filter(None, expected.split("; ")))


@pytest.mark.parametrize(
    "text",
    [
        "This agreement starts on 1 March 2027 and runs for twelve months.",
        "Valid 2027-03-01 – 2028-02-29.",
        "Der Vertrag gilt vom 1. März 2027 bis zum 29. Februar 2028.",
        "Le contrat prend effet le 1er mars 2027 pour une durée d'un an.",
        "Precios vigentes del 1 de marzo de 2027 al 29 de febrero de 2028.",
        "Il contratto è valido dal 01/03/2027 al 29/02/2028.",
        "O contrato vigora de 01/03/2027 a 29/02/2028.",
        "Bu sözleşme 01.03.2027 tarihinden 29.02.2028 tarihine kadar geçerlidir.",
        "Договор действует с «01» марта 2027 г. по 29 февраля 2028 года.",
        "本合同自2027年3月1日起至2028年2月29日止。",
    ],
)
def test_the_period(text):
    language = language_of(text)
    assert period_of(sentences_in(text, language), language, "dmy") == (date(2027, 3, 1), date(2028, 2, 29))


def test_every_language_has_every_list():
    assert len({frozenset(language.lists) for language in languages()}) == 1
