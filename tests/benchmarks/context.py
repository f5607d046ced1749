"""Runs the assistant's context benchmark, which needs pytest's fixtures and prints its own tables."""

import subprocess
import sys
from pathlib import Path

from config.processes import PACKAGE_ROOT, environment
from tests.benchmarks.timing import Result


def prompt_size(rig):
    command = [sys.executable, "-m", "pytest", "-qs", Path(__file__).with_name("assistant_context.py")]
    variables = {"DJANGO_SETTINGS_MODULE": "tests.settings", "TEST_DATABASE_URL": rig.server.url("postgres")}
    done = subprocess.run(command, cwd=PACKAGE_ROOT, env=environment(variables), capture_output=True, text=True)
    print(done.stdout, done.stderr, sep="")
    measured = next((line for line in done.stdout.splitlines() if " over turn " in line), "it failed; see above")
    yield Result("The assistant's prompt as a conversation grows", measured, "at most 1.2×", not done.returncode)
