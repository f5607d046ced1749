from django.utils import timezone

from core.imports import drafts
from core.queue import periodic


def finish_import(run_id: int) -> None:
    drafts.finish(run_id, now=timezone.now())


@periodic(minutes=60)
def discard_old_drafts() -> None:
    drafts.discard_old_drafts(now=timezone.now())
