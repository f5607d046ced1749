from django.utils import timezone
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import StaffView
from core.models import Profile
from core.profile import profile, update_profile


class ProfileSerializer(serializers.ModelSerializer[Profile]):
    class Meta:
        model = Profile
        fields = ["name", "time_zone", "currency", "desk_phone", "is_demo"]


class ProfileView(StaffView):
    """The hotel's name, time zone, currency and desk phone."""

    serializer_class = ProfileSerializer
    needs = {"get": "core.view_profile", "patch": "core.change_profile"}

    def get(self, request: Request) -> Response:
        return Response(ProfileSerializer(profile()).data)

    @extend_schema(examples=[OpenApiExample("Zone", {"time_zone": "Europe/Lisbon"}, request_only=True)])
    def patch(self, request: Request) -> Response:
        row = update_profile(actor=self.actor, now=timezone.now(), **self.valid(ProfileSerializer, partial=True))
        return Response(ProfileSerializer(row).data)
