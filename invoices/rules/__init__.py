"""Pure functions from facts to rulings. Nothing here reads or writes the database."""
