"""Everything that the reader can say about a text. training/labelling.md defines each label."""

ALARMS = ("fire", "gas", "medical", "threat", "danger")
SERVICES = (
    *("taxi", "wakeup", "food", "parking", "table", "bill", "noise", "lost", "locked_out", "flood", "luggage"),
    *("booking", "complaint", "service", "person", "no_cleaning", "left", "room_ready", "late_arrival"),
)
INTENTS = (
    *("checkout", "checkin", "checkout_info", "checkin_info", "time"),
    *("bring", "clean", "more", "amount", "fault"),
    *("cancel", "chase", "status", "stay"),
    *SERVICES,
    *ALARMS,
    *("worry", "false_alarm"),
    *("yes", "no", "ask", "others", "override"),
    *("hello", "thanks", "bot", "vague", "nothing", "offtopic"),
)

# What we last asked the guest. "entry" marks a handbook's text, which the same model reads.
CONTEXTS = ("", "confirm", "time", "item", "fault", "entry")

TOPICS = (
    *("breakfast", "wifi", "parking", "ev_charging", "pool", "luggage", "gym", "spa", "restaurant", "bar"),
    *("room_service", "pets", "smoking", "laundry", "airport", "taxi", "transport", "rental", "payment", "money"),
    *("accessibility", "lift", "children", "reception", "meetings", "safety", "pharmacy", "shops", "sights"),
    *("beach", "address", "cancellation", "visitors", "quiet_hours", "tap_water", "kitchen", "terrace"),
    *("lost_property", "voltage", "minibar", "housekeeping", "safe", "lock", "tv", "games", "tipping"),
    *("newspapers", "prayer", "air_conditioning", "other"),
)
FACETS = ("any", "hours", "price", "where", "how", "detail")

_APPLIANCES = ("hairdryer", "iron", "kettle", "remote", "fan")
ITEMS = (
    *("towel", "pillow", "blanket", "sheets", "toilet_paper", "tissues", "soap", "shampoo", "conditioner"),
    *("shower_gel", "lotion", "toothbrush", "toothpaste", "razor", "toiletries", "slippers", "bathrobe", "water"),
    *("coffee", "tea", "milk", "sugar", "ice", "cups", "hangers", "cot", "extra_bed", "adapter", "sewing_kit"),
    *("laundry_bag", "earplugs", "umbrella", "minibar", *_APPLIANCES, "other"),
)
THINGS = (
    *_APPLIANCES,
    *("air_conditioning", "heating", "tv", "wifi", "light", "socket", "shower", "bath", "toilet", "sink", "tap"),
    *("drain", "door", "lock", "window", "curtains", "safe", "fridge", "coffee_machine", "phone", "furniture"),
    *("smoke_detector", "hot_water", "water_supply", "leak", "power", "other"),
)
POINTERS = ("other_one", "first_one", "second_one", "last_one", "all")
_REQUESTS = ("checkout", "checkin", "cleaning", "repair", "taxi", "wakeup", "food", "table", "parking", "luggage")
CODES = tuple(dict.fromkeys((*ITEMS, *THINGS, *POINTERS, *_REQUESTS)))

# What a span is. The last three also have a code.
ROLES = ("", "out", "in", "at", "by", "n", "bring", "broken", "about")
LANGUAGES = ("en", "tr", "ru", "zh", "de", "fr", "es", "it", "pt", "other")
