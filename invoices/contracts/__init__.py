"""A contract's clauses and prices, proposed as terms and a price list for an approver to confirm."""
