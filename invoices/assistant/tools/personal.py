"""The user's own memories and this conversation's past. Nothing here reaches the books or the team's memory."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from conversations.agent import Account, Arguments, Done, Entity, Found, Part, Say
from conversations.context import lasting
from conversations.context.fragments import find_fragments
from conversations.context.models import UserMemory
from conversations.entities.references import spell
from conversations.entities.registry import tag
from conversations.language.packs import DEFAULT_LANGUAGE
from conversations.language.text import words
from core.errors import Missing, Refusal
from core.words import search_words
from invoices.assistant.briefing import Briefing
from invoices.assistant.claims import books_say, claim_in
from invoices.assistant.planner.names import NAME
from invoices.assistant.planner.periods import PERIOD
from invoices.assistant.planner.reading import read, staff_languages, tokens_of
from invoices.assistant.tools.scope import Desk, OfVendors, Turn

Kind = UserMemory.Kind
MOST_LISTED = 30
MOST_FOUND = 3
NEEDED = ("ref", "ordinal", "measure", "extreme", "status", "noun", "question", "preposition", "pointer", "cue")


class Remember(Arguments):
    """Only when the user asks: keep a nickname for a vendor, a preference or a fact for their later conversations."""

    kind: Literal["nickname", "preference", "fact"]
    text: str = Field(min_length=1, max_length=500, description="The nickname alone, or the statement.")
    vendor: str = ""
    setting: Literal["language", "period", "tables"] | None = None
    value: str = Field("", max_length=60, description="Of the setting: en or zh; words such as 'this year'; on or off.")


class Forget(Arguments):
    """Only when the user asks: delete what they had asked to be remembered, by its words or its vendor."""

    text: str = Field("", max_length=500)
    vendor: str = ""
    everything: bool = False


class ListRemembered(OfVendors):
    """What this user has asked to be remembered."""


class SearchChat(OfVendors):
    """Look for what the user said earlier in this conversation, or asked to be remembered."""

    text: str = Field("", max_length=500)


def remember(turn: Turn, asked: Remember) -> Done:
    desk = Desk(turn)
    briefing = desk.briefing
    vendor = briefing.vendor(asked.vendor) if asked.vendor or asked.kind == Kind.NICKNAME else None
    about = desk.about([vendor])
    facts: dict[str, Any] = {"vendor": vendor.name if vendor else "", "about": [vars(entity) for entity in about]}
    text = asked.text
    if vendor and asked.kind == Kind.NICKNAME:
        subject, value, text = _nickname(asked.text, briefing), vendor.code, f"“{asked.text}” = {vendor.name}"
        facts["nickname"] = asked.text
    elif asked.kind == Kind.PREFERENCE:
        subject, value = asked.setting or " ".join(search_words(text)), _setting(asked, briefing)
        facts["setting"] = asked.setting or "other"
    else:
        claim = claim_in(text, briefing)
        subject, value = f"{vendor.code if vendor else ''}/{claim.aspect}", claim.value
        facts["books"] = desk.word((vendor and books_say(claim, vendor, briefing)) or "")
    memory, older = lasting.remember(
        user=briefing.user, kind=asked.kind, subject=subject, text=text, value=value, about=about, now=turn.now
    )
    facts["replaces"] = bool(older and older.text != text)
    return Done("remembered", asked.kind, f"user_memory:{memory.pk}", facts)


def _nickname(text: str, briefing: Briefing) -> str:
    """The form in which it is looked for. It may not take over a real name, or words that questions need."""
    tokens = [token for token in tokens_of(text) if token[0].isalnum()]
    reading = read(text, briefing.real_names, briefing.calendar(), DEFAULT_LANGUAGE)
    needed = reading.tokens == tokens and any(len(mention.places) == len(tokens) for mention in reading.all(*NEEDED))
    is_period = reading.tokens == [PERIOD]
    is_name = reading.tokens == [NAME] and briefing.real_names.is_whole(text)
    if not tokens or needed or is_period or is_name:
        raise Refusal(f"{text!r} already means something else.", code="nickname_taken", details={"name": text})
    has_article = len(tokens) > 1 and tokens[0].isascii() and reading.starts_at(0, "pointer")
    return spell(tokens[has_article:])


def _setting(asked: Remember, briefing: Briefing) -> str:
    allowed = {"language": staff_languages(), "tables": ("on", "off")}
    if asked.setting == "period":
        valid = bool(briefing.calendar().read(asked.value)[1]) or not asked.value
    else:
        valid = asked.setting is None or asked.value in allowed[asked.setting]
    if not valid:
        raise Refusal(f"{asked.value!r} is no value for the setting {asked.setting}.")
    return asked.value if asked.setting else ""


def forget(turn: Turn, asked: Forget) -> Done:
    desk = Desk(turn)
    memories = desk.briefing.memories
    if asked.everything and not any(call.arguments.get("everything") for call in desk.briefing.heard.plan.calls):
        raise Refusal("Only the words “forget everything” do that.", code="not_asked_to_forget")
    if asked.vendor:
        memories = _about(memories, desk.about(desk.vendors([asked.vendor])))
    if asked.text and not asked.everything:
        wanted = set(search_words(asked.text))
        named = [
            m
            for m in memories
            if m.kind == Kind.NICKNAME and f" {' '.join(words(m.subject))} " in f" {' '.join(words(asked.text))} "
        ]
        shared = {m: len(wanted.intersection(search_words(f"{m.kind} {m.subject} {m.text}"))) for m in memories}
        memories = named or [memory for memory in memories if 0 < shared[memory] == max(shared.values())]
    if not memories or not (asked.text or asked.vendor or asked.everything):
        raise Missing("Nothing that this user asked to be remembered fits that.", code="nothing_to_forget")
    for memory in memories:
        lasting.forget(user=desk.briefing.user, memory_id=memory.pk, now=turn.now)
    return Done("forgotten", "done", facts={"count": len(memories)})


def account_for(kind: str, status: str, facts: dict[str, Any]) -> Account:
    if kind == "forgotten":
        return Account([Say("personal.forgotten_one" if facts["count"] == 1 else "personal.forgotten", facts)])
    parts = [Say(f"personal.kept.{facts.get('setting', status)}", facts)]
    parts += [Say("personal.replaces")] if facts["replaces"] else []
    parts += [Say("personal.conflict", facts)] if facts.get("books") else []
    return Account(parts, [Entity(**entity) for entity in facts["about"]])


def list_remembered(turn: Turn, asked: ListRemembered) -> Found:
    desk = Desk(turn)
    about = desk.about(desk.vendors(asked.vendors))
    memories = (_about(desk.briefing.memories, about) if about else desk.briefing.memories)[:MOST_LISTED]
    said = Say(
        "personal.listed" if memories else "personal.empty", {"items": desk.listed([_told(desk, m) for m in memories])}
    )
    return Found({"remembered": [memory.text for memory in memories]}, [said], about)


def search_chat(turn: Turn, asked: SearchChat) -> Found:
    """Only what shares a word with the question is repeated: a near miss would pass for an answer."""
    desk = Desk(turn)
    about = desk.about(desk.vendors(asked.vendors))
    wanted = set(search_words(asked.text))

    def bears(text: str, entities: Sequence[str]) -> bool:
        elsewhere = about and entities and not set(entities) & set(map(tag, about))
        return not elsewhere and (bool(wanted & set(search_words(text))) if wanted else bool(entities))

    kept = [m for m in desk.briefing.memories if bears(m.text, m.entities)]
    kept = [memory for _, memory in lasting.ranked(kept, asked.text, about, turn.now)][:MOST_FOUND]
    channels = find_fragments(turn.conversation.pk, asked.text, about, before=turn.seq)
    earlier = [fragment for fragment in channels.merged if bears(fragment.text, fragment.entities)][:MOST_FOUND]
    parts: list[Part] = (
        [Say("personal.you_told", {"items": desk.listed([_told(desk, memory) for memory in kept])})] if kept else []
    )
    for fragment in sorted(earlier, key=lambda fragment: -fragment.seq):
        parts.append(Say("personal.you_asked" if fragment.answer else "personal.you_said", vars(fragment)))
    facts = {"remembered": [memory.text for memory in kept], "earlier": [str(fragment) for fragment in earlier]}
    return Found(facts, parts or [Say("cannot.answer"), Say("cannot.can")], about)


def _about(memories: Sequence[UserMemory], entities: Sequence[Entity]) -> list[UserMemory]:
    return [memory for memory in memories if set(memory.entities) & set(map(tag, entities))]


def _told(desk: Desk, memory: UserMemory) -> Say:
    return Say("personal.item", {"text": memory.text.rstrip(".。"), "day": desk.day(memory.stated_at.date())})
