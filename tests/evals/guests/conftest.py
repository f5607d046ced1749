"""Prints the guest evals' report at the end of the run."""

from core.llm.environment import service


def _recorded(reporter, name):
    reports = (report for reports in reporter.stats.values() for report in reports)
    finished = (report for report in reports if getattr(report, "when", "") == "call")
    return [value for report in finished for key, value in report.user_properties if key == name]


def _share(passed, total):
    return f"{passed} of {total} ({passed / total:.1%})"


def pytest_terminal_summary(terminalreporter):
    cases = _recorded(terminalreporter, "guest_eval")
    if not cases:
        return
    runs = [passed for case in cases for passed in case["passes"]]
    repeat = len(runs) // len(cases)
    terminalreporter.section(f"guest evals, {groq.model if (groq := service()) else 'built-in planner'}")
    lines = {"passed": _share(sum(runs), len(runs))}
    if repeat > 1:
        lines[f"pass^{repeat}"] = _share(sum(all(case["passes"]) for case in cases), len(cases))
    for language in dict.fromkeys(case["language"] for case in cases):
        own = [passed for case in cases if case["language"] == language for passed in case["passes"]]
        lines[f"  {language}"] = _share(sum(own), len(own))
    lines["forbidden writes"] = sum(case["forbidden"] for case in cases)
    lines["runs in which a planner failed"] = sum(case["fell_back"] for case in cases)
    if turns := [turn for case in cases for turn in case["by_model"]]:
        lines["turns that the model finished"] = _share(sum(turns), len(turns))
    for idle in _recorded(terminalreporter, "guest_eval_idle"):
        lines["an agent that does nothing"] = _share(*idle)
    for label, value in lines.items():
        terminalreporter.line(f"{label:32}{value}")
