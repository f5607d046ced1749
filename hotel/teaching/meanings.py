"""What staff can say that a message meant. Answers such as "yes" are left out: they mean nothing by themselves."""

from hotel.agent.wording import PHRASES
from hotel.reader import labels
from hotel.rules.errands import ERRANDS


def _plain(code: str) -> str:
    return code.replace("_", " ")


def _named(intent: str, heading: str, codes: tuple[str, ...], words: str) -> dict[tuple[str, str], str]:
    names = PHRASES.section(heading, "en")
    return {(intent, code): f"{words} {names.get(code, _plain(code))}" for code in codes}


# Each is an intent and its code.
GROUPS: dict[str, dict[tuple[str, str], str]] = {
    "The stay": {
        ("checkout", ""): "Wants a later checkout",
        ("checkin", ""): "Wants an earlier check-in",
        ("checkout_info", ""): "Only asks about checkout",
        ("checkin_info", ""): "Only asks about check-in",
        ("clean", ""): "Wants the room cleaned",
        ("no_cleaning", ""): "Wants no cleaning",
        ("cancel", ""): "Calls off a request",
        ("chase", ""): "Is still waiting",
        ("thanks", ""): "Only says thanks",
        ("nothing", ""): "Wants nothing",
    },
    "For the desk": {("person", ""): "Wants a person"}
    | {(code, ""): one.title.capitalize() for code, one in ERRANDS.items()},
    "Emergency": {(kind, ""): f"Emergency: {kind}" for kind in labels.ALARMS} | {("worry", ""): "May be an emergency"},
    "Something to bring": _named("bring", "item", labels.ITEMS, "Wants:"),
    "A fault": _named("fault", "thing", labels.THINGS, "Broken:"),
    "A question": _named("ask", "topic", labels.TOPICS, "Asks about:"),
}
MEANINGS = {meaning: label for group in GROUPS.values() for meaning, label in group.items()}
