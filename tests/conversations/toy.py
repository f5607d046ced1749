"""A small agent whose one write adds a colleague, so that tests can count rows."""

from conversations.agent import (
    Account,
    Agent,
    Arguments,
    Call,
    Done,
    Entity,
    Found,
    Phrasebook,
    Plan,
    Quote,
    Tool,
)
from core.errors import Refusal
from core.models import User


class Hire(Arguments):
    """Add a colleague."""

    name: str


class Count(Arguments):
    """Count them."""


def hire(situation, arguments):
    user = User.objects.create_user(f"hired-{arguments.name}-{User.objects.count()}")
    if arguments.name == "refused":
        raise Refusal("Not that one.")
    if arguments.name == "broken":
        raise RuntimeError("a bug")
    return Done("hire", "done", f"user:{user.pk}", {"name": arguments.name})


def count(situation, arguments):
    return Found({"count": hired()}, [Quote(f"There are {hired()}.")])


def hired():
    return User.objects.filter(username__startswith="hired-").count()


class Toy(Agent):
    name, speaker, instructions = "toy", "guest", ""
    tools = (Tool("hire", Hire, hire, writes=True), Tool("count", Count, count))
    phrases = Phrasebook("shared")

    def brief(self, conversation, now):
        return None

    def plan(self, situation):
        calls = [Call("count") if word == "count" else Call("hire", {"name": word}) for word in situation.text.split()]
        return Plan(calls, notes={"last": situation.text})

    def reflex(self, situation):
        return Plan(parts=[Quote("Get out.")]) if situation.text == "fire" else None

    def account_for(self, receipt):
        return Account([Quote(f"Hired {receipt.facts['name']}.")], [Entity("user", receipt.target)])


class Killed(BaseException):
    """Passes every handler, as the death of the process would."""


class Scripted:
    """Stands in for a model: makes the given moves, raising those that are exceptions and calling the callables."""

    name = "model"

    def __init__(self, *moves):
        self.moves = iter(moves)

    def next(self, situation):
        move = next(self.moves)
        if isinstance(move, BaseException):
            raise move
        return move() if callable(move) else move
