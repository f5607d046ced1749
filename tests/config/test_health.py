import os
from datetime import timedelta

import pytest
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import F

from config import heartbeat
from core.models import WorkerBeat

pytestmark = pytest.mark.django_db


def health(client):
    response = client.get("/api/v1/health/")
    return response.status_code, response.json()


def test_health_follows_the_heartbeat(client):
    down = (503, {"status": "down", "database": True, "migrations": True, "worker": False})
    assert health(client) == down
    heartbeat.beat("elsewhere:1")
    assert health(client) == (200, {"status": "ok", "database": True, "migrations": True, "worker": True})
    WorkerBeat.objects.update(beat_at=F("beat_at") - timedelta(seconds=21))
    assert health(client) == down


def test_a_missing_migration_is_not_healthy(client):
    heartbeat.beat("elsewhere:1")
    MigrationRecorder.Migration.objects.filter(app="core").delete()
    status, body = health(client)
    assert (status, body["migrations"]) == (503, False)


def test_only_this_hosts_ended_workers_are_forgotten():
    living = {heartbeat.worker_name(os.getpid()), "elsewhere:99999999"}
    for name in (*living, heartbeat.worker_name(99999999)):
        heartbeat.beat(name)
    heartbeat.forget_dead_workers()
    assert set(WorkerBeat.objects.values_list("name", flat=True)) == living
