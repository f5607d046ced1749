import logging

from core.queue import OUTSIDE, enqueue, periodic, task
from memory.hindsight import mirror, service

log = logging.getLogger(__name__)

# With one slow batch on top, this stays within the worker's limit for a task, and other work gets its turn.
SECONDS_A_RUN = 10


@periodic(minutes=1)
@task("Mirror memories to Hindsight", OUTSIDE, yields=True)
def mirror_memories() -> None:
    """Queued by each change. The schedule picks up what an outage left waiting."""
    try:
        if service.address() and mirror.catch_up(seconds=SECONDS_A_RUN):
            enqueue(mirror_memories)
    except service.HindsightUnavailable as failure:
        log.warning("Memories go on waiting for Hindsight: %s.", failure)
