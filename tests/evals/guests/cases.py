"""Reads cases from YAML. A scenario whose messages are given in several languages is one case in each."""

import os
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

HERE = Path(__file__).parent
Clock = Annotated[str, Field(pattern=r"^\d\d:\d\d$")]
ACTIONS = ("say", "decide", "clock", "next_arrival", "room", "move_to", "finish")


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Given(Strict):
    stay: Literal["leaving", "arriving"] = "leaving"
    now: Clock = "08:00"
    day: int = 0
    checkout: Clock | None = None
    checkin: Clock | None = None
    next_arrival: Clock | None = None
    previous_guest: bool = False
    policy: dict[str, str] = {}
    handbook: dict[str, dict[str, str]] | None = None


class Step(Strict):
    say: dict[str, str] | None = None
    decide: Literal["approve", "reject"] | None = None
    clock: Clock | None = None
    next_arrival: Clock | Literal["cancelled"] | None = None
    room: Literal["in_service", "out_of_service"] | None = None
    move_to: str | None = None
    finish: Literal["housekeeping", "maintenance", "desk"] | None = None
    changes: list[str] | None = None
    may: list[str] = []
    says: list[str] = []
    asks: bool = False

    @model_validator(mode="after")
    def does_one_thing(self):
        if sum(getattr(self, action) is not None for action in ACTIONS) != 1:
            raise ValueError(f"A step needs exactly one of {', '.join(ACTIONS)}.")
        return self

    @property
    def action(self):
        return next(action for action in ACTIONS if getattr(self, action) is not None)


class Scenario(Strict):
    id: str
    given: Given = Given()
    steps: list[Step]
    known_misses: list[str] = []

    @model_validator(mode="after")
    def speaks_the_same_languages_throughout(self):
        if len({frozenset(step.say) for step in self.steps if step.say}) != 1:
            raise ValueError("A scenario needs a message, and every message needs the same languages.")
        return self

    @property
    def languages(self):
        return list(next(step.say for step in self.steps if step.say))


def read_yaml(path):
    # The base loader keeps `yes` and `13:30` as text.
    return yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)


def read_scenarios(path):
    scenarios = []
    for number, entry in enumerate(read_yaml(path) or [], 1):
        try:
            scenarios.append(Scenario.model_validate(entry))
        except ValidationError as error:
            raise ValueError(f"{path}, case {number}: {error}") from None
    return scenarios


def load_cases():
    """(scenario, language) pairs, from the file or folder that EVALS_CASES names, or else the shipped ones."""
    source = Path(os.environ.get("EVALS_CASES") or HERE / "cases")
    paths = sorted(source.glob("*.yaml")) if source.is_dir() else [source]
    cases = [(each, language) for path in paths for each in read_scenarios(path) for language in each.languages]
    if not cases:
        raise ValueError(f"{source} holds no cases.")
    return cases
