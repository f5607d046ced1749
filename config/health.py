"""`GET /api/v1/health/`, for load balancers and monitors."""

from functools import cache

from django.db import DatabaseError, InterfaceError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.urls import path
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config import disk
from config.heartbeat import living_workers
from config.status.parts import Problem, backlog_problems
from core.errors import Busy


class ProblemSerializer(serializers.Serializer):
    code = serializers.ChoiceField(["disk_full", "urgent_work_late", "work_given_up"])
    message = serializers.CharField()


class HealthSerializer(serializers.Serializer):
    status = serializers.CharField(
        help_text="`down` if a part below is false or the disk is full, `degraded` with any other problem, else `ok`."
    )
    database = serializers.BooleanField(help_text="It answers.")
    migrations = serializers.BooleanField(help_text="Its tables are those of this release.")
    worker = serializers.BooleanField(
        help_text="A worker has shown within the last 20 seconds that it gets tasks done."
    )
    problems = ProblemSerializer(many=True, required=False, help_text="Left out if there is none.")


@cache
def _latest_migrations() -> frozenset[tuple[str, str]]:
    return frozenset(MigrationLoader(None).graph.leaf_nodes())


def _examine() -> tuple[dict[str, bool], list[Problem]]:
    try:
        migrated = _latest_migrations() <= set(MigrationRecorder(connection).applied_migrations())
        parts = {"database": True, "migrations": migrated, "worker": migrated and living_workers().exists()}
        return parts, backlog_problems() if migrated else []
    except (DatabaseError, InterfaceError, Busy):
        return {"database": False, "migrations": False, "worker": False}, []


class HealthView(APIView):
    authentication_classes = ()
    permission_classes = ()
    throttle_classes = ()

    @extend_schema(
        operation_id="health",
        summary="Whether Backdesk is ready for work",
        tags=["health"],
        auth=[],
        responses={200: HealthSerializer, 503: HealthSerializer},
        examples=[
            OpenApiExample("Ready", {"status": "ok", "database": True, "migrations": True, "worker": True}),
        ],
    )
    def get(self, request: Request) -> Response:
        (parts, problems), is_full = _examine(), disk.is_full()
        problems += [Problem("disk_full", disk.FULL, disk.FIX)] * is_full
        ready = all(parts.values()) and not is_full
        listed = {"problems": ProblemSerializer(problems, many=True).data} if problems else {}
        return Response(
            {"status": "down" if not ready else "degraded" if problems else "ok", **parts, **listed},
            status=200 if ready else 503,
            headers={"Cache-Control": "no-store"},
        )


urlpatterns = [path("health/", HealthView.as_view(), name="health")]
