"""A real Hindsight server on this machine, for `make hindsight`."""
