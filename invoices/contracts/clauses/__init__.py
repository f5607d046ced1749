"""Reading a clause by rules, in nine languages. Needs no database."""
