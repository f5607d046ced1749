from typing import Any

from django.utils import timezone
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core import people
from core.api.views import StaffView, StaffViewSet
from core.models import ApiToken, User
from core.roles import DESCRIPTIONS


class ColleagueSerializer(serializers.ModelSerializer[User]):
    password = serializers.CharField(write_only=True, required=False, help_text="Needed only to sign in.")

    class Meta:
        model = User
        fields = ["id", "username", "name", "email", "roles", "approval_limit", "is_active", "password"]
        extra_kwargs: dict[str, Any] = {
            "username": {"validators": []},  # the service checks it under its lock
            "roles": {"help_text": "\n".join(f"- `{role}`: {text}" for role, text in DESCRIPTIONS.items())},
        }


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "user", "label", "hint", "created_at", "revoked_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown only now.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class MeView(StaffView):
    needs = {"get": ""}

    @extend_schema(responses=ColleagueSerializer, tags=["colleagues"])
    def get(self, request: Request) -> Response:
        """Whose token this is."""
        return Response(ColleagueSerializer(self.actor).data)


class ColleagueViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """The staff and their roles. Nobody is deleted: set `is_active` to false, which also revokes their tokens."""

    queryset = User.objects.all()
    serializer_class = ColleagueSerializer
    filterset_fields = ["username", "is_active"]
    needs = {"get": "core.view_user", "create": "core.add_user", "partial_update": "core.change_user"}

    @extend_schema(
        examples=[OpenApiExample("An approver", {"username": "ap1", "roles": ["ap_approver"]}, request_only=True)]
    )
    def create(self, request: Request) -> Response:
        user = people.save_colleague(actor=self.actor, now=timezone.now(), **self.valid(ColleagueSerializer))
        return Response(ColleagueSerializer(user).data, 201)

    @extend_schema(examples=[OpenApiExample("A leaver", {"is_active": False}, request_only=True)])
    def partial_update(self, request: Request, pk: str) -> Response:
        changes = self.valid(ColleagueSerializer, partial=True)
        user = people.save_colleague(user_id=self.get_object().id, actor=self.actor, now=timezone.now(), **changes)
        return Response(ColleagueSerializer(user).data)


class TokenViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """API tokens. Each acts as its user, with that user's roles."""

    queryset = ApiToken.objects.all()
    serializer_class = TokenSerializer
    filterset_fields = ["user"]
    needs = {"get": "core.view_apitoken", "create": "core.add_apitoken", "revoke": "core.change_apitoken"}

    @extend_schema(
        responses={201: NewTokenSerializer},
        examples=[OpenApiExample("For a program", {"user": 2, "label": "Night audit"}, request_only=True)],
    )
    def create(self, request: Request) -> Response:
        row, token = people.issue_token(actor=self.actor, now=timezone.now(), **self.valid(TokenSerializer))
        return Response({**TokenSerializer(row).data, "token": token}, 201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def revoke(self, request: Request, pk: str) -> Response:
        row = people.revoke_token(token_id=self.get_object().id, actor=self.actor, now=timezone.now())
        return Response(TokenSerializer(row).data)
