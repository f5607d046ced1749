"""Loaded by Schemathesis: signs its requests, and points three in four of them at rows that exist."""

import random

import schemathesis

from tests.fuzz import target

_chance = random.Random(0)


@schemathesis.hook
def before_call(context, case, kwargs):
    case.headers["Authorization"] = target.authorization(case.path)
    for name, invented in case.path_parameters.items():
        real = target.real_values(case.path, name)
        if target.locks_us_out(case.path, invented) or (real and _chance.random() < 0.75):
            case.path_parameters[name] = _chance.choice(real or [0])
