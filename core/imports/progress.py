"""How far an import has come. The stages report here, so that no app's loader has to pass a callback along."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, int], None]
_watcher: ContextVar[Watcher | None] = ContextVar("import_watcher", default=None)


def report(stage: str, percent: int) -> None:
    if watcher := _watcher.get():
        watcher(stage, percent)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
