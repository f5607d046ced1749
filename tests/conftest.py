from itertools import count

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, settings
from rest_framework.test import APIClient

from core.models import User
from core.people import issue_token
from core.profile import forget_profile
from tests.hotel.reader.stand_in import reads  # noqa: F401
from tests.llm.fixtures import groq  # noqa: F401
from tests.worker import run_queued

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_profile():
    forget_profile()


@pytest.fixture
def staff(db):
    """staff("duty_manager") makes a colleague with those roles; staff() makes an administrator."""
    numbers = count(1)

    def make(*roles, **fields):
        roles = [str(role) for role in roles] or ["admin"]
        return User.objects.create_user(**{"username": f"{roles[0]}{next(numbers)}", "roles": roles} | fields)

    return make


@pytest.fixture
def api_as(db):
    """api_as(user) is a client that sends a real token of that user's."""

    def make(user):
        _, token = issue_token(user=user, actor=None, now=timezone.now())
        return APIClient(headers={"Authorization": f"Bearer {token}"})

    return make


@pytest.fixture
def run_queue(db):
    """run_queue() runs what is queued, and what that queues, and returns how many tasks ran."""
    return run_queued
