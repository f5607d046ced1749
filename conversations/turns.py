"""A turn from end to end, safe to send again.

The message and its turn are committed first, with a lease. A repeat of the same `client_id` waits for the first
answer; if the lease runs out, it resumes the turn from its receipts. One turn runs per conversation.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from threading import BoundedSemaphore
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q

from conversations.agent import Agent, Finish, Planner, Situation
from conversations.loop import Loop, Script, TurnLost
from conversations.models import Message, Turn
from conversations.replies import observe_receipt, render
from conversations.services import claim_seq, post_reply
from conversations.takeover import await_staff
from core.errors import Conflict

LEASE = timedelta(seconds=10)
PATIENCE_SECONDS = 45.0
CROWDED_PATIENCE_SECONDS = 8.0
RECHECK_SECONDS = 0.05

# Guests' messages have 8 of a web process's threads. However slow the model is, the built-in planner finds one.
_thinking = BoundedSemaphore(6)
_waiting = BoundedSemaphore(4)


def take_turn(
    *, agent: Agent[Any], conversation_id: int, text: str, client_id: str, now: datetime, model: Planner | None = None
) -> Turn:
    """Store a message and answer it. The turn's `reply` is None while staff have taken over.

    `model` plans first, and the agent's built-in planner takes over if it fails. Never call this in a transaction.
    """
    lease = LEASE + timedelta(seconds=2 * agent.max_seconds if model else 0)
    began, way_is_clear = time.monotonic(), True
    while True:
        waited = time.monotonic() - began
        moment = now + timedelta(seconds=int(waited))
        with suppress(TurnLost):
            if way_is_clear and (turn := _begin(agent, conversation_id, text, client_id, moment, lease)):
                return _answer(Loop(agent, turn, _situation(agent, turn, moment)), model)
            # While it waits, a request only reads, so that it never slows the turn that it is waiting for.
            rival = _rival(conversation_id, client_id)
            way_is_clear = rival is None
            if rival and rival.client_id != client_id:
                close_abandoned(agent=agent, turn=rival, now=moment)
            elif rival and rival.leased_until is None:
                return rival
            elif rival and (loop := _reclaim(agent, rival, moment, lease)):
                loop.note("The turn was interrupted, and resumes from its receipts.")
                return _answer(loop, model)
        with _seat(_waiting) as seated:
            if waited > (PATIENCE_SECONDS if seated else CROWDED_PATIENCE_SECONDS):
                raise Conflict(
                    "An earlier message is still being answered. Send this one again.", code="turn_in_progress"
                )
            time.sleep(RECHECK_SECONDS)


def close_abandoned(*, agent: Agent[Any], turn: Turn, now: datetime) -> None:
    """End a turn whose request died and was never repeated: report what it wrote, and do nothing more."""
    with suppress(TurnLost):
        if loop := _reclaim(agent, turn, now, LEASE):
            loop.note("The turn was interrupted and not sent again, so it is closed.")
            _finish(loop, loop.give_up())


def _rival(conversation_id: int, client_id: str) -> Turn | None:
    """The earlier turn with this `client_id`, or else the one that is running."""
    turns = Turn.objects.filter(Q(client_id=client_id) | Q(leased_until__isnull=False), conversation=conversation_id)
    return min(turns, key=lambda turn: turn.client_id != client_id, default=None)


def _begin(
    agent: Agent[Any], conversation_id: int, text: str, client_id: str, now: datetime, lease: timedelta
) -> Turn | None:
    try:
        with transaction.atomic():
            conversation = claim_seq(conversation_id, now)
            message = Message.objects.create(
                conversation=conversation,
                seq=conversation.last_seq,
                role=agent.speaker,
                author_id=conversation.user_id,
                client_id=client_id,
                text=text,
                language=conversation.language,
                sent_at=now,
            )
            return Turn.objects.create(
                conversation=conversation, client_id=client_id, message=message, leased_until=now + lease
            )
    except IntegrityError:
        # The constraints found a repeat, or a turn that is still running.
        return None


def _reclaim(agent: Agent[Any], turn: Turn, now: datetime, lease: timedelta) -> Loop | None:
    if turn.leased_until is None or turn.leased_until > now:
        return None
    # Count first: whatever the old request commits from here on trips the fence on step numbers.
    steps_stored = turn.steps.count()
    if not Turn.objects.filter(pk=turn.pk, leased_until__lte=now).update(leased_until=now + lease):
        return None
    situation = _situation(agent, turn, now)
    situation.observations += [observe_receipt(agent, receipt) for receipt in turn.receipts.order_by("pk")]
    return Loop(agent, turn, situation, steps_stored)


def _situation(agent: Agent[Any], turn: Turn, now: datetime) -> Situation[Any]:
    conversation, message = turn.conversation, turn.message
    return Situation(
        conversation=conversation,
        text=message.text,
        language=agent.language_of(message.text, conversation.language),
        now=now,
        briefing=agent.brief(conversation, now),
        notes=conversation.notes,
        seq=message.seq,
    )


def _answer(loop: Loop, model: Planner | None) -> Turn:
    agent = loop.agent
    if reflex := agent.reflex(loop.situation):
        return _finish(loop, loop.run([Script(agent, reflex, "reflex")]))
    if plan := loop.plan_under_way():
        return _finish(loop, loop.run([Script(agent, plan)]))
    if loop.situation.conversation.taken_over_by_id and not loop.situation.observations:
        return _leave_to_staff(loop)
    if model and agent.needs_model(loop.situation):
        with _seat(_thinking) as seated:
            if seated:
                return _finish(loop, loop.run([model, Script(agent)]))
        loop.note("Too many turns are waiting on the model, so the built-in planner takes this one.", error="busy")
    return _finish(loop, loop.run([Script(agent)]))


@contextmanager
def _seat(seats: BoundedSemaphore) -> Iterator[bool]:
    """Take a seat if one is free, without waiting."""
    seated = seats.acquire(blocking=False)
    try:
        yield seated
    finally:
        if seated:
            seats.release()


def _finish(loop: Loop, finish: Finish) -> Turn:
    agent, situation, turn = loop.agent, loop.situation, loop.turn
    reply = render(agent, finish, situation.observations, situation.language)
    if not reply.text:
        reply = render(agent, loop.give_up(), situation.observations, situation.language)
    with transaction.atomic():
        turn.reply = post_reply(
            turn.conversation,
            reply,
            role=Message.Role.AGENT,
            language=situation.language,
            notes=dict(finish.notes),
            now=situation.now,
        )
        agent.after_turn(situation, reply)
        _release(loop)
    return turn


@transaction.atomic
def _leave_to_staff(loop: Loop) -> Turn:
    loop.note("Staff have taken over, so the agent stays silent.")
    await_staff(conversation_id=loop.turn.conversation_id, now=loop.situation.now)
    _release(loop)
    return loop.turn


def _release(loop: Loop) -> None:
    loop.save_steps()
    loop.turn.leased_until = None
    loop.turn.save(update_fields=["reply", "leased_until"])
