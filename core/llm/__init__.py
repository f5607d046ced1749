"""The language model. Only `client` talks to it."""
