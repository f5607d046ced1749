"""Turns typed parts into a reply. This is the only place where a planner's choices become sentences."""

from collections.abc import Iterable, Sequence
from typing import Any

from conversations.agent import (
    Agent,
    Buttons,
    Call,
    Entity,
    Fact,
    Finish,
    Link,
    Observation,
    Part,
    Question,
    Quote,
    Reply,
    Say,
    Table,
    Words,
)
from conversations.models import Receipt


def observe_receipt(agent: Agent[Any], receipt: Receipt, call: Call | None = None) -> Observation:
    account = agent.account_for(receipt)
    facts = {"receipt": receipt.pk, "kind": receipt.kind, "status": receipt.status, "target": receipt.target}
    return Observation(
        call or Call(receipt.tool), facts | receipt.facts, account.parts, account.about, receipt, must_report=True
    )


def render(agent: Agent[Any], finish: Finish, observations: Sequence[Observation], language: str) -> Reply:
    """Report the observations that are cited or must be, in the order they happened, then the other parts."""
    cited = {part.index for part in finish.parts if isinstance(part, Fact)}
    reported = [seen for index, seen in enumerate(observations) if seen.must_report or index in cited]
    paragraphs = [*(seen.parts for seen in reported), finish.parts]
    parts = [part for paragraph in paragraphs for part in paragraph]

    def word(value: Any) -> str:
        return agent.phrases.word(value, language)

    texts = (word(Say("join.sentences")).join(_sentences(agent, paragraph, language)) for paragraph in paragraphs)
    about = finish.about if finish.about is not None else [entity for seen in reported for entity in seen.about]
    choices = [word(choice) for part in parts if isinstance(part, Question | Buttons) for choice in part.choices]
    return Reply(
        text="\n".join(dict.fromkeys(filter(None, texts))),
        receipts=[_card(agent, seen.receipt, language) for seen in reported if seen.receipt],
        about=list({(entity.type, entity.key): entity for entity in about}.values()),
        asks=any(isinstance(part, Question) or (isinstance(part, Words) and part.asks) for part in parts),
        choices=list(dict.fromkeys(choices)),
        tables=[
            {
                "columns": [word(column) for column in part.columns],
                "rows": [[word(cell) for cell in row] for row in part.rows],
                "links": list(part.links),
                "bars": list(part.bars),
            }
            for part in parts
            if isinstance(part, Table)
        ],
        links=[{"label": word(part.label), "url": part.url} for part in parts if isinstance(part, Link)],
    )


def entity_json(entity: Entity) -> dict[str, str]:
    return {"type": entity.type, "key": entity.key, "label": entity.label, "url": entity.url}


def _sentences(agent: Agent[Any], parts: Iterable[Part], language: str) -> Iterable[str]:
    for part in parts:
        if isinstance(part, Say | Question):
            yield agent.phrases.word(part, language)
        elif isinstance(part, Quote | Words) and part.text:
            yield part.text


def _card(agent: Agent[Any], receipt: Receipt, language: str) -> dict[str, Any]:
    account = agent.account_for(receipt)
    return {
        "id": receipt.pk,
        "kind": receipt.kind,
        "status": receipt.status,
        "target": receipt.target,
        "facts": receipt.facts,
        "title": agent.phrases.word(account.title or "", language),
        "stage": account.stage,
    }
