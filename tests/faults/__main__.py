"""Besiege Backdesk with slow work, and then kill its parts under load. Nothing may be late, lost or doubled."""

import argparse
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path

import django
from django.apps import apps

from config.postgres.server import Server
from tests.config.running import Install, wait_for
from tests.faults.siege import besiege
from tests.faults.storm import PATIENCE_SECONDS, Storm


def judge(install, ledger):
    os.environ["BACKDESK_HOME"] = str(install.home)
    os.environ["DATABASE_URL"] = Server(install.home / "postgres").url("backdesk")
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    # By name, since they import models.
    checks, damage = import_module("tests.faults.checks"), import_module("tests.faults.damage")
    with suppress(AssertionError):  # a notice that never comes is for the checks to name
        wait_for(lambda: not apps.get_model("hotel.Notice").objects.filter(status="due").exists(), PATIENCE_SECONDS)
    # A task that is delivered a second time must have had its chance to do harm.
    wait_for(lambda: not apps.get_model("django_q.OrmQ").objects.exists(), PATIENCE_SECONDS)
    passed = True
    for check in checks.CHECKS:
        faults = list(check(ledger)) or list(damage.unnoticed(check, ledger))
        verdict = "FAILED" if faults else f"yes (and it notices {len(damage.DAMAGE[check])} kinds of planted damage)"
        print(f"{check.__name__.replace('_', ' ').capitalize()}: {verdict}", *faults[:20], sep="\n  ")
        passed &= not faults
    return passed


def logged(install):
    lines = (install.home / "logs/backdesk.log").read_text().splitlines()
    return Counter(json.loads(line)["message"].partition("\n")[0][:100] for line in lines)


def siege(install, options):
    faults = list(besiege(install))
    print(f"Nothing urgent waits, and nothing slow is lost: {'FAILED' if faults else 'yes'}", *faults, sep="\n  ")
    return not faults


def kills(install, options):
    install.start()
    storm = Storm(install)
    storm.run(rounds=options.rounds, seed=options.seed)
    print("Requests:", ", ".join(f"{count} {what}" for what, count in storm.counts.most_common()))
    print("Work:", ", ".join(f"{len(entries)} {what}" for what, entries in vars(storm.ledger).items()))
    print("Log:", *(f"{count} × {message}" for message, count in logged(install).most_common(12)), sep="\n  ")
    return judge(install, storm.ledger)


def main():
    trials = {"siege": siege, "kills": kills}
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--only", choices=trials, help="Run one of the two trials.")
    parser.add_argument("--rounds", type=int, default=2, help="How often each part is killed (default: 2).")
    parser.add_argument("--seed", type=int, default=1, help="Varies the moments of the kills.")
    options = parser.parse_args()
    for name in [options.only] if options.only else trials:
        folder = Path(tempfile.mkdtemp(prefix="backdesk-faults-"))
        print(f"The {name}: starting Backdesk in {folder}, which is kept if anything fails", flush=True)
        with closing(Install(folder)) as install:
            if not trials[name](install, options):
                return 1
        shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
