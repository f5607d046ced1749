"""Timing several sides in alternation, and reporting the result."""

import time
from statistics import median
from typing import NamedTuple


class Result(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self):
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.work} | {self.measured} | {self.target} | {verdict} |"


def side_by_side(*sides, rounds, warm_up=0):
    """Each side's median, in seconds. A side yields what to time, and prepares and checks between its yields.

    The order rotates, so that drift in the machine's speed, and whatever one side leaves behind, fall on all alike.
    """
    times = [[] for _ in sides]
    for number in range(-warm_up, rounds):
        for step in range(len(sides)):
            place = (number + step) % len(sides)
            work = next(sides[place])
            began = time.perf_counter()
            work()
            times[place].append(time.perf_counter() - began)
    return [median(each[warm_up:]) for each in times]


def shown(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def ratio(work, ours, baseline, *, at_most, against):
    measured = f"**{ours / baseline:.2f}×** ({shown(ours)} against {shown(baseline)})"
    return Result(work, measured, f"at most {at_most:g}× {against}", ours <= at_most * baseline)


def skipped(work, why):
    return Result(work, f"skipped: {why}")
