"""What reading one message costs. It runs in this process, which does nothing else meanwhile."""

import time
from statistics import mean, quantiles

from hotel.reader import serving
from tests.benchmarks.timing import Result, shown, skipped
from training.examples import HELD_OUT, load

TARGET = 0.025


def each_message(rig):
    if not serving.is_trained():
        yield skipped("Reading a message", "the base is not here; `make run` fetches it")
        return
    costs = []
    for text in dict.fromkeys(one.text for one in load(HELD_OUT / "test")):
        began = time.process_time()
        serving.read(text), serving.read_quickly(text)
        costs.append(time.process_time() - began)
    measured = f"**{shown(mean(costs))}** of CPU; 95% within {shown(quantiles(costs, n=20)[-1])}"
    yield Result("Reading a message, by both models", measured, f"at most {shown(TARGET)}", mean(costs) <= TARGET)
