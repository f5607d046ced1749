"""Staff correct what the reader misread, and see how it is doing."""
