"""A set to learn from: suppliers at home and abroad who write to one German hotel."""

BUYER = "Hotel Marenholt Betriebs GmbH"
SEVERAL = "dairy"
FORMS = "tests.papers.third.others"
OTHERS = (
    ("aged_statement", "locks"),
    ("open_items", "beer"),
    ("current_account", "porcelain"),
    ("reconciliation", "exhibition"),
    ("arrears_letter", "gas"),
    ("second_reminder", "painter"),
    ("relance", "furniture"),
    ("driver_note", "dairy"),
    ("packing_slip", "foodservice"),
    ("offer", "coffee"),
    ("estimate", "photographer"),
    ("pro_forma", "towels"),
    ("confirmation", "furniture"),
    ("tariff", "beer"),
    ("rental_agreement", "uniforms"),
    ("engagement", "designer"),
)
