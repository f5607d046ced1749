"""A set to learn from: one German hotel's ordinary post, in the layouts of well-known programs."""

BUYER = "Hotel Marenholt Betriebs GmbH"
SEVERAL = "butcher"
FORMS = "tests.papers.fourth.others"
OTHERS = (
    ("statement", "channels"),
    ("open_items", "adviser"),
    ("dunning", "drinks"),
    ("rappel", "lift"),
    ("despatch", "butcher"),
    ("albaran", "vegetables"),
    ("wz", "stationery"),
    ("estimate", "music"),
    ("cost_letter", "joiner"),
    ("conferma", "florist"),
    ("pro_forma", "amenities"),
    ("price_sheet", "laundry"),
)
