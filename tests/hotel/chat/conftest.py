import pytest
import time_machine

from tests.hotel.chat.guests import GuestClient
from tests.hotel.factories import StayFactory, at


@pytest.fixture
def clock(db):
    """08:00 on the day in question, standing still."""
    with time_machine.travel(at("08:00"), tick=False) as traveller:
        yield traveller


@pytest.fixture
def stay(clock):
    return StayFactory(guest="Mina Okafor")


@pytest.fixture
def guest(stay):
    return GuestClient(stay)
