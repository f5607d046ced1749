"""A set to be measured on. Whoever works on the reader does not look at its layouts or its papers."""

BUYER = "Ashgrove & Tern Resorts Ltd"
SEVERAL = "a03"
OTHERS = (
    ("statement", "a03"),
    ("statement", "a07"),
    ("reminder", "a02"),
    ("reminder", "a09"),
    ("delivery", "a05"),
    ("delivery", "a13"),
    ("priced_delivery", "a10"),
    ("quote", "a04"),
    ("pro_forma", "a11"),
    ("price_list", "a08"),
    ("contract", "a06"),
    ("contract", "a09"),
)
