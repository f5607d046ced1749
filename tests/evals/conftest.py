"""Prints the lines that evals record as `eval_line`, and gives a slow model time to finish a turn."""

from itertools import groupby

import pytest

from conversations.agent import Agent
from core.llm.environment import service


@pytest.fixture(autouse=True)
def _time_for_a_slow_model(monkeypatch):
    if groq := service():
        monkeypatch.setattr(Agent, "max_seconds", max(Agent.max_seconds, 2 * groq.timeout))


def pytest_terminal_summary(terminalreporter):
    reports = (report for reports in terminalreporter.stats.values() for report in reports)
    finished = (report for report in reports if getattr(report, "when", "") == "call")
    lines = sorted(value for report in finished for key, value in report.user_properties if key == "eval_line")
    for title, group in groupby(lines, key=lambda line: line[0]):
        terminalreporter.section(title)
        for _, label, text in group:
            terminalreporter.line(f"{label:31} {text}")
