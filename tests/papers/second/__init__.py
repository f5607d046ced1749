"""Another set to learn from."""

BUYER = "Quillon Bay Hospitality Ltd"
SEVERAL = "laundry"
OTHERS = (
    ("statement", "meats"),
    ("statement", "hygiene"),
    ("reminder", "guestware"),
    ("reminder", "heating"),
    ("delivery", "dairy"),
    ("delivery", "greengrocer"),
    ("priced_delivery", "beverages"),
    ("quote", "heating"),
    ("pro_forma", "guestware"),
    ("price_list", "coffee"),
    ("contract", "meats"),
    ("contract", "laundry"),
)
