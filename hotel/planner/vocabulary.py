"""The concepts of the guest vocabularies, grouped by the part that they play in a sentence."""

from conversations.language.clauses import Reading
from conversations.language.reading import Domain, read

CHECKOUT, CHECKIN = "checkout", "checkin"
# "leave" and "arrive" only hint at the two times; "room_time" ("have the room") may be either.
STAY_TIMES = (CHECKOUT, CHECKIN, "leave", "room_time")
SUPPLIES = ("item", "device")
BREAKABLE = ("fixture", "device")
THINGS = ("item", "device", "fixture", "fault", "cleaning")
SERVICES = (*THINGS, "topic", "errand", "person", "repair")
WITHDRAWING = ("cancel", "decline")
WONDERING = ("question", "price", "whatif")
ASKING = (*WONDERING, "exists", "how_to")

# A longer phrase hides the concepts inside it, except these: "no need, thanks" is a no, and still declines.
SEEN_INSIDE = {
    "decline": ("no", "all", "cancel", "anymore"),
    "cancel": ("no", "all", "ask"),
    "ask": (*STAY_TIMES, "as_well", "then", "arrive", "bring", "please", "yes", "change", "only", "more"),
    "later": (CHECKOUT, "leave", "cancel", "decline"),
    "earlier": (CHECKIN, "arrive"),
    "until": (CHECKOUT, "leave", "then"),
    **dict.fromkeys(STAY_TIMES, ("cancel", "decline", "ask", "whatif", "stay_info", "then", "hearsay", "usual")),
    "bring": ("deliver", "item", "ask"),
    "broken": ("waiting", "repair", "symptom"),
    "lack": ("waiting", "item"),
    "fixture": ("broken", "menace", "mishap"),
    "cleaning": ("decline", "dirty", "ask"),
    "other_person": ("someone",),
    "someone": ("body", "sign", "poison"),
    "yes": ("as_well",),
    "okay": ("as_well",),
    "room": ("cleaning", "room_time"),
}

GUEST = Domain(
    files=("guest", "emergencies", "topics"),
    subjects=(*STAY_TIMES, *THINGS, "topic", "errand"),
    predicates=(
        "ask",
        "only",
        "bring",
        "broken",
        "dirty",
        "lack",
        "repair",
        "resolved",
        "received",
        *WITHDRAWING,
        *WONDERING,
    ),
    keeps=frozenset((outer, inner) for inner, outers in SEEN_INSIDE.items() for outer in outers),
)


def read_guest(text: str, language: str) -> Reading:
    return read(text, language, GUEST)
