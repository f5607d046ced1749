import sys
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from core.errors import Refusal
from core.models import Role, User
from invoices.assistant import MemoryAgent


class Command(BaseCommand):
    help = "Ask the staff assistant. With no question, talk until Ctrl-D, or read a question from each line of input."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("question", nargs="*", metavar="QUESTION")
        parser.add_argument("--user", help="whose permissions and memories to use; default: the first administrator")
        parser.add_argument("--trace", action="store_true", help="also print how each answer was reached")

    def handle(self, *_: Any, question: list[str], user: str | None, trace: bool, **__: Any) -> None:
        try:
            agent = MemoryAgent(_user(user))
            if question:
                return self._answer(agent, " ".join(question), trace)
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        for line in filter(str.strip, _lines()):
            try:
                self._answer(agent, line, trace)
            except Refusal as refusal:
                self.stderr.write(refusal.message)
        return None

    def _answer(self, agent: MemoryAgent, question: str, trace: bool) -> None:
        answer = agent.run(question)
        for step in agent.last_turn.steps.all() if trace and agent.last_turn else ():
            given = ", ".join(f"{name}={value}" for name, value in step.arguments.items() if value)
            call = f" {step.tool}({given})" if step.tool else ""
            self.stdout.write(_plain(f"  [{step.planner}] {step.thought}{call} {step.error}".rstrip()))
        self.stdout.write(_plain(answer))


def _user(name: str | None) -> User:
    active = User.objects.filter(is_active=True).order_by("id")
    found = (active.filter(username=name) if name else active.filter(roles__contains=[Role.ADMIN])).first()
    if found is None:
        missing = f"There is no active user {name!r}." if name else "There is no administrator yet."
        raise CommandError(f"{missing} `backdesk up` makes the first, and `backdesk token NAME --role ROLE` any other.")
    return found


def _lines() -> Iterator[str]:
    try:
        while True:
            yield input("> " if sys.stdin.isatty() else "")
    except (EOFError, KeyboardInterrupt):
        return


def _plain(text: str) -> str:
    """Vendors' words must not reach the terminal as control codes."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)
