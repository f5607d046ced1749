from datetime import datetime

from django.db import transaction

from conversations.models import Message
from core import audit
from core.access import require
from core.errors import Missing, Refusal
from core.models import User
from hotel.models import Correction
from hotel.planner.emergencies import emergency_in
from hotel.reader import labels
from hotel.teaching.meanings import MEANINGS


def correct(*, conversation_id: int, seq: int, intent: str, code: str = "", actor: User, now: datetime) -> Correction:
    """Say what a guest's message meant. Saying it again replaces what was said before. It changes no request."""
    require(actor, "hotel.add_correction")
    code = code or ("other" if (intent, "other") in MEANINGS else "")
    if (intent, code) not in MEANINGS:
        raise Refusal("Choose what the message meant from the list.", code="unknown_meaning")
    messages = Message.objects.filter(conversation=conversation_id, seq=seq, role=Message.Role.GUEST)
    if intent not in labels.ALARMS and any(emergency_in(message.text) for message in messages):
        raise Refusal("These words raise the alarm, and no correction can switch an alarm off.", code="is_alarm")
    with transaction.atomic():
        # The lock keeps an erasure, or a colleague's correction, from crossing this one.
        if (message := messages.select_for_update().first()) is None:
            raise Missing("There is no such message from a guest.")
        meant = {"intent": intent, "code": code, "made_by": actor, "made_at": now}
        correction, _ = Correction.objects.update_or_create(message=message, defaults=meant)
        audit.record("correction.made", correction, actor=actor, now=now, intent=intent, code=code)
    return correction


@transaction.atomic
def remove_correction(*, correction_id: int, actor: User, now: datetime) -> None:
    require(actor, "hotel.delete_correction")
    correction = Correction.objects.select_for_update().filter(pk=correction_id).first()
    if correction is None:
        raise Missing("That correction has already been removed.")
    audit.record("correction.removed", correction, actor=actor, now=now)
    correction.delete()
