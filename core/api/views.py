"""The base of every staff route."""

from typing import Any, cast

from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet

from core.api.idempotency import answer_once
from core.models import User


class StaffView(APIView):
    """`needs` maps each action or method to a permission name; "" admits any member of staff."""

    needs: dict[str, str] = {}
    # A keyed write runs in one transaction. A view that waits on a model must not, and honours the key itself.
    handles_own_key = False
    metadata_class = None

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)

    def valid(self, serializer_class: type[BaseSerializer[Any]], *, partial: bool = False) -> dict[str, Any]:
        """The request's body, checked."""
        serializer = serializer_class(data=self.request.data, partial=partial, context={"request": self.request})
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        key, method = request.headers.get("Idempotency-Key"), request.method or ""
        if not key or method in SAFE_METHODS or self.handles_own_key:
            return
        handler = getattr(self, method.lower())

        def respond() -> Any:
            response = self.finalize_response(request, handler(request, *args, **kwargs))
            return response.render() if isinstance(response, Response) else response

        setattr(self, method.lower(), lambda *_, **__: answer_once(request, self.actor, key, respond))


class StaffViewSet(StaffView, GenericViewSet[Any]):
    lookup_value_regex = r"[0-9]{1,18}"
