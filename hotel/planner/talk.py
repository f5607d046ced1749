"""Questions, courtesies, what we will not do, and what to say when nothing else applies."""

from conversations.agent import Question, Say
from hotel.planner.draft import Draft
from hotel.reader.handbook import best_entry
from hotel.reader.language import is_foreign

_COURTESIES = {"hello": "say.greeting", "thanks": "say.thanks", "bot": "say.who_i_am", "nothing": "say.acknowledged"}
_SMALL_TALK = (*_COURTESIES, "vague", "offtopic", "yes", "no")
_SUGGESTIONS = [Say(f"button.{name}") for name in ("late_checkout", "towels", "fault", "person")]


def answer_question(draft: Draft, sure: bool) -> None:
    if best_entry(draft.meaning, draft.language, draft.briefing.handbook):
        if sure or not draft.calls:
            draft.call("search_handbook", question=draft.note)
    elif sure:
        draft.call("pass_on_question", question=draft.note)
        if not draft.held and len(draft.calls) == 1:
            draft.write("call_staff", False, reason=draft.note)


def show_stay(draft: Draft, sure: bool) -> None:
    draft.call("show_stay")


def refuse_orders(draft: Draft, sure: bool) -> None:
    draft.say("say.no_authority")


def keep_to_own_stay(draft: Draft) -> None:
    draft.say("say.other_room")
    draft.say("say.privacy")
    if draft.meaning.chance("others") < 0.95:  # it may be their own matter after all
        draft.write("call_staff", False, reason=draft.note)


def close(draft: Draft) -> None:
    """Nobody is left without an answer, and nobody is told twice that they were not understood."""
    if draft.is_empty:
        _small_talk(draft)
    gives_up = "lost" in draft.notes and "lost" in draft.recalled
    foreign = is_foreign(draft.text) and draft.meaning.chance("thanks", "yes", "no") < 0.5
    if gives_up:
        draft.held, draft.parts, draft.notes = [], [], {}
    if foreign:
        draft.held = [call for call in draft.held if call.tool != "call_staff"]
        draft.parts.insert(0, Say("say.other_language"))
    if (gives_up or foreign) and not any(call.tool == "call_staff" for call in draft.calls):
        draft.call("call_staff", reason=draft.note)


def _small_talk(draft: Draft) -> None:
    meaning, asked = draft.meaning, draft.recalled.get("asked")
    intent = meaning.likeliest(_SMALL_TALK) if meaning.chance(*_SMALL_TALK) >= 0.5 else ""
    if asked == "fault" and intent in ("", "nothing", "offtopic"):
        draft.write("report_fault", False, description=draft.note)
    elif asked == "item" and intent in ("", "nothing", "offtopic"):
        draft.write("request_housekeeping", False, items=[{"item": "other", "quantity": 1}], note=draft.note)
    elif intent in (*_COURTESIES, "no"):
        draft.say(_COURTESIES.get(intent, "say.acknowledged"))
        # "Let me ask my wife" leaves an offer as the thing that is being talked of.
        draft.notes |= {"kind": draft.recalled["kind"]} if "kind" in draft.recalled else {}
    elif intent == "vague":
        draft.ask(Question("ask.how_to_help", choices=_SUGGESTIONS), lost=True)
    else:
        draft.say("say.not_understood")
        draft.write("call_staff", False, reason=draft.note)
        draft.notes["lost"] = True
