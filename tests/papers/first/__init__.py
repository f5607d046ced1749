"""A set to learn from."""

BUYER = "Larkmere Hotels Ltd"
SEVERAL = "produce"
OTHERS = (
    ("statement", "produce"),
    ("statement", "textiles"),
    ("reminder", "brewery"),
    ("reminder", "plumber"),
    ("delivery", "cheese"),
    ("delivery", "wholesaler"),
    ("priced_delivery", "fish"),
    ("quote", "florist"),
    ("pro_forma", "wine"),
    ("price_list", "fish"),
    ("contract", "produce"),
    ("contract", "brewery"),
)
