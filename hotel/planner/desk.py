"""People, questions about the hotel, and what to do when nothing else fits."""

from conversations.agent import Buttons, Question, Say
from conversations.language.clauses import Clause, any_has
from conversations.language.similarity import likeliest_intent
from hotel.planner.draft import LONGEST_NOTE, Draft
from hotel.planner.vocabulary import ASKING, THINGS, WITHDRAWING
from hotel.planner.wanted_time import usual_kind

LIKE_AN_EXAMPLE = 0.45
# Too little for an alarm, and too much to answer with "I didn't catch that".
WORRYING = ("body", "sign", "mishap", "menace", "trapped", "danger", "poison", "weapon")


def reach_a_person(draft: Draft) -> None:
    clauses = [clause for clause in draft.unclaimed if _wants_a_person(clause, draft)]
    if clauses:
        draft.call("call_staff", "This needs a person.", reason=draft.note)
        draft.claim(clauses)
        draft.claim(
            clause for clause in draft.unclaimed if not clause.has("topic", "yes", "cancel", "checkout", "checkin")
        )


def _wants_a_person(clause: Clause, draft: Draft) -> bool:
    if clause.has("who_are_you", "hearsay", "whatif") or (clause.has("progress") and not clause.has("person")):
        return False
    if _summons(clause, draft):
        return True
    if clause.has("complaint", "unwell", "harm"):
        return clause.has("other_room") or (draft.is_empty and not draft.reading.has("waiting", "progress"))
    if clause.has(*ASKING) or (clause.has("decline") and not clause.has("cancel")):
        return False
    if clause.has("booking"):
        return clause.has("change", *WITHDRAWING) and draft.is_empty
    return clause.has("errand", "extra_night") and not clause.has("statement", "thanks", "praise")


def _summons(clause: Clause, draft: Draft) -> bool:
    if clause.has("bot"):
        return not draft.reading.has("praise", "thanks", "greeting") and not clause.is_question
    if clause.has("decline") or (clause.has("cancel") and not clause.has("person", "talk")):
        return False
    if clause.has("person") or (clause.has("talk") and clause.has("staff", "stranger", "anybody")):
        return True
    if (
        not draft.is_empty
        or clause.has(*ASKING, "event")
        or any(one.name != "reception" for one in clause.find("topic"))
    ):
        return False
    if clause.has("talk"):
        return clause.unknown <= 1 + clause.has("ask") and not clause.has("bring")
    if not clause.has("staff") or draft.reading.has(*THINGS):
        return False
    remark = draft.reading.has("will_wait", "thanks", "praise", "yes", "okay", "greeting") or clause.is_question
    return clause.unknown <= 2 and (clause.has("ask", "please", "bring") or not remark)


def answer_questions(draft: Draft) -> None:
    if draft.reading.has("who_are_you"):
        draft.say("say.who_i_am")
        return
    if any_has(draft.unclaimed, "my_requests"):
        draft.call("show_requests", "They ask for their requests.")
        return
    if any_has(draft.unclaimed, "stay_info") or (draft.is_empty and _asks_about_booking(draft)):
        draft.call("show_stay", "They ask about their stay.")
        draft.claim(clause for clause in draft.unclaimed if not clause.has("topic"))
    alone = draft.is_empty
    about = [clause for clause in draft.unclaimed if clause.has("topic", "errand") or (alone and clause.has(*THINGS))]
    asked = [clause for clause in about if clause.has(*ASKING, "ask") or clause.is_question]
    if not asked and alone and not draft.reading.has("thanks", "praise", "received", "resolved", *WITHDRAWING):
        asked = about[:1]
    if not asked and alone and any(clause.has(*ASKING) or clause.is_question for clause in draft.unclaimed):
        asked = about[:1]
    if not asked:
        return
    listed = [one for one in about if one in asked or (one.has("and") and not one.unknown)]
    by_topic = {tuple(word.name for word in clause.find("topic")): clause for clause in listed}
    whole = alone and len(by_topic) == 1
    for clause in by_topic.values():
        question = draft.note if whole else clause.text[:LONGEST_NOTE]
        draft.call("search_handbook", "A question about the hotel.", question=question)
    if alone:
        draft.notes["aside"] = True


def _asks_about_booking(draft: Draft) -> bool:
    return any(clause.has("booking") and not clause.has("topic") and clause.unknown <= 1 for clause in draft.unclaimed)


def fall_back(draft: Draft) -> None:
    """Nothing was recognised for sure, so at most a person is called."""
    if not draft.is_empty:
        return
    reading = draft.reading
    intent, score = likeliest_intent([one for one in reading.tokens if one.isalnum()], reading.language, "examples")
    if reading.has("thanks", "praise", "received") and not reading.has("no", "ask", *WITHDRAWING, *ASKING):
        draft.say("say.thanks")
    elif reading.has(
        "no", "okay", "keep", "resolved", "hesitate", "will_wait", "usual", *WITHDRAWING
    ) and not reading.has(*ASKING):
        draft.say("say.acknowledged")
    elif reading.has("greeting") and not reading.unknown and not reading.has(*ASKING):
        draft.say("say.greeting")
        draft.parts.append(Buttons(_menu(draft)))
    elif reading.has(*WORRYING) and not reading.has(*ASKING):
        draft.call("call_staff", "Someone may be in trouble, so a person should read this.", reason=draft.note)
    elif score >= LIKE_AN_EXAMPLE and _follow_example(intent, draft):
        return
    elif reading.unknown and (reading.is_question or reading.has(*ASKING) or reading.unknown <= 2):
        draft.call("search_handbook", "It may be a question about the hotel.", question=draft.note)
        draft.notes["aside"] = True
    else:
        draft.ask(Question("ask.not_understood", choices=_menu(draft)))
    # A thank-you or a muddle does not change the subject.
    if not draft.calls:
        draft.notes |= {key: draft.recalled[key] for key in ("kind", "task", "aside") if key in draft.recalled}


def _follow_example(intent: str, draft: Draft) -> bool:
    thought = f"It is most like the examples of {intent}."
    if intent in ("checkout", "checkin"):
        draft.call("explain_times", thought, kind=intent)
        draft.notes["kind"] = intent
    elif intent in ("show_stay", "show_requests"):
        draft.call(intent, thought)
    elif intent == "housekeeping":
        draft.ask(Question("ask.what_item"), asked="item")
    elif intent == "fault":
        draft.propose("ask.confirm_fault", {}, "report_fault", description=draft.note, thing="other")
    elif intent == "person":
        draft.propose("ask.confirm_person", {}, "call_staff", reason=draft.note)
    elif intent == "help":
        draft.ask(Question("ask.how_to_help", choices=_menu(draft)))
    return not draft.is_empty


def _menu(draft: Draft) -> list[Say]:
    first = "late_checkout" if usual_kind(draft) == "checkout" else "early_checkin"
    return [Say(f"button.{name}") for name in (first, "towels", "fault", "my_requests", "person")]
