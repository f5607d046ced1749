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

from config.heartbeat import living_workers


class HealthSerializer(serializers.Serializer):
    status = serializers.CharField(help_text="`ok`, or `down` if any part below is not.")
    database = serializers.BooleanField(help_text="It answers.")
    migrations = serializers.BooleanField(help_text="Its tables are those of this release.")
    worker = serializers.BooleanField(
        help_text="A worker has shown within the last 20 seconds that it gets tasks done."
    )


@cache
def _latest_migrations() -> frozenset[tuple[str, str]]:
    return frozenset(MigrationLoader(None).graph.leaf_nodes())


def _parts() -> dict[str, bool]:
    try:
        migrated = _latest_migrations() <= set(MigrationRecorder(connection).applied_migrations())
        return {"database": True, "migrations": migrated, "worker": migrated and living_workers().exists()}
    except (DatabaseError, InterfaceError):
        return {"database": False, "migrations": False, "worker": False}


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
        parts = _parts()
        ready = all(parts.values())
        return Response(
            {"status": "ok" if ready else "down", **parts},
            status=200 if ready else 503,
            headers={"Cache-Control": "no-store"},
        )


urlpatterns = [path("health/", HealthView.as_view(), name="health")]
