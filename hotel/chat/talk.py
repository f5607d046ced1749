from datetime import datetime, timedelta

from conversations.models import Message, Turn
from conversations.turns import close_abandoned, take_turn
from hotel.agent.guest import GUEST_AGENT
from hotel.planner.emergencies import emergency_in

TIME_TO_RESEND = timedelta(minutes=2)


def send_message(*, conversation_id: int, text: str, client_id: str, now: datetime) -> Message | None:
    """Pass a guest's message to the agent. There is no reply while staff have taken over."""
    if emergency := emergency_in(text):
        _make_way(conversation_id, client_id, now)
    model = None if emergency else GUEST_AGENT.model_planner()
    return take_turn(
        agent=GUEST_AGENT, conversation_id=conversation_id, text=text, client_id=client_id, now=now, model=model
    ).reply


def close_abandoned_turns(now: datetime) -> None:
    """Tell guests what came of messages whose request died, once they have had time to send them again."""
    for turn in Turn.objects.filter(leased_until__lt=now - TIME_TO_RESEND, conversation__agent=GUEST_AGENT.name):
        close_abandoned(agent=GUEST_AGENT, turn=turn, now=now)


def _make_way(conversation_id: int, client_id: str, now: datetime) -> None:
    """End the running turn's lease, so that an emergency closes it as abandoned and does not wait for a slow model."""
    turns = Turn.objects.filter(conversation=conversation_id)
    running = turns.filter(leased_until__gt=now)
    turn = running.select_related("message").first()
    if turn and not emergency_in(turn.message.text) and not turns.filter(client_id=client_id).exists():
        running.filter(pk=turn.pk).update(leased_until=now)
