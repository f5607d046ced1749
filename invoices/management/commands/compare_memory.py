import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from core.errors import Refusal
from invoices.demo import Headline, Trial, headlines


class Command(BaseCommand):
    help = "With --demo: review the demo's eight invoices with memory and without (no terms, no precedents)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="one JSON line for each invoice")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            results = list(headlines())
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        lines = [json.dumps(asdict(result)) for result in results] if options["json"] else _table(results)
        self.stdout.write("\n".join(lines))


def _table(results: Sequence[Headline]) -> list[str]:
    sides = [result.with_memory for result in results], [result.without_memory for result in results]
    rows = [
        ("Invoice", "With memory", "Without memory"),
        *((f"{r.invoice:9} {r.story}", _verdict(r.with_memory), _verdict(r.without_memory)) for r in results),
        ("", "", ""),
        ("Right", *(f"{sum(trial.right for trial in side)} of {len(side)}" for side in sides)),
        ("Handled with no person", *(f"{sum(trial.automatic for trial in side)} of {len(side)}" for side in sides)),
        ("Seconds, all together", *(f"{sum(trial.seconds for trial in side):.3f}" for side in sides)),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _verdict(trial: Trial) -> str:
    return f"{'approved' if trial.automatic else trial.recommendation} ({'right' if trial.right else 'wrong'})"
