import json
import os
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from core.errors import Refusal
from core.tables.options import DATE_ORDERS, DECIMAL_MARKS, RATE_SCALES, ReadOptions
from invoices.replay.books import own_limit, read_books
from invoices.replay.folder import read_folder
from invoices.replay.history import History
from invoices.replay.report import report
from invoices.replay.score import score
from invoices.replay.synthetic import SEED, write_year
from invoices.replay.walk import walk

_READING = {"date_order": DATE_ORDERS, "decimal": DECIMAL_MARKS, "rates": RATE_SCALES}


class Command(BaseCommand):
    help = "Review past invoices again in date order, with memory and without, and compare. Changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group()
        source.add_argument("folder", nargs="?", type=Path, help="your files; default: the invoices in Backdesk")
        source.add_argument("--synthetic", action="store_true", help="an invented year")
        source.add_argument("--write-synthetic", type=Path, metavar="FOLDER", help="only write that year's files")
        parser.add_argument("--seed", type=int, default=SEED, help="of the invented year")
        for name, choices in _READING.items():
            parser.add_argument(f"--{name.replace('_', '-')}", choices=choices, default="", help="as for load")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *_: Any, **options: Any) -> None:
        for service in ("GROQ_API_KEY", "HINDSIGHT_URL"):
            os.environ.pop(service, None)  # thousands of scratch reviews must reach neither
        try:
            if target := options["write_synthetic"]:
                if target.exists() and any(target.iterdir()):
                    raise Refusal(f"{target} is not empty.")
                write_year(target, options["seed"])
                self.stdout.write(f"Wrote a synthetic year to {target}.")
            else:
                self._replay(self._history(options), as_json=options["json"])
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}.") from error

    def _history(self, options: dict[str, Any]) -> History:
        if options["synthetic"]:
            with TemporaryDirectory() as folder:
                write_year(Path(folder), options["seed"])
                history = read_folder(Path(folder), ReadOptions())
            history.notes.append(f"This year is synthetic (seed {options['seed']}).")
            return history
        if options["folder"] is None:
            return read_books()
        history = read_folder(options["folder"], ReadOptions(**{name: options[name] for name in _READING}))
        history.records.insert(0, own_limit())
        return history

    def _replay(self, history: History, *, as_json: bool) -> None:
        if not history.cases:
            raise Refusal(" ".join(["There are no invoices to replay. Give a folder, or --synthetic.", *history.notes]))
        with tqdm(total=2 * len(history.cases), unit=" reviews", leave=False, disable=None) as bar:
            scores = [score(walk(history, use_memory=memory, advance=bar.update)) for memory in (True, False)]
        if as_json:
            runs = {"with_memory": asdict(scores[0]), "without_memory": asdict(scores[1])}
            self.stdout.write(json.dumps(runs | {"notes": history.notes}, default=str))
        else:
            self.stdout.write("\n".join([*history.notes, report(*scores)]))
