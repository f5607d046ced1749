import pytest

from tests.hotel.planner.rehearsal import Rehearsal


@pytest.fixture
def guest(db):
    """In room 412 at 07:30, and leaving today."""
    return Rehearsal(room__number="412")
