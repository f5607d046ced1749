"""Who may use the guest routes, and how often."""

import time
from collections import Counter
from threading import Lock
from typing import Any, cast

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.parsers import JSONParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from core.api.auth import bearer_token
from hotel.chat.links import Guest, find_guest

READS_A_MINUTE = 600
WRITES_A_MINUTE = 60


class GuestTokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Guest]:
        if not (token := bearer_token(request)):
            raise NotAuthenticated
        if not (guest := find_guest(token, timezone.now())):
            raise AuthenticationFailed("This is not a guest link's token, or the link has ended.", "link_ended")
        return None, guest

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class GuestTokenScheme(OpenApiAuthenticationExtension):
    target_class = GuestTokenAuthentication
    name = "guestToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From a guest's link. It opens only `chat/`."}


class Tally:
    """Counts within the current minute. It lives in the process, so that a poll writes nothing."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.minute = 0
        self.counts: Counter[Any] = Counter()

    def add(self, key: Any) -> int:
        with self.lock:
            if (minute := int(time.time() // 60)) != self.minute:
                self.minute, self.counts = minute, Counter()
            self.counts[key] += 1
            return self.counts[key]


class PerLinkThrottle(BaseThrottle):
    """By token and never by address, which all the guests on the hotel's wifi share."""

    tally = Tally()

    def allow_request(self, request: Request, view: APIView) -> bool:
        reading = request.method in SAFE_METHODS
        return self.tally.add((bearer_token(request), reading)) <= (READS_A_MINUTE if reading else WRITES_A_MINUTE)

    def wait(self) -> float:
        return 61 - time.time() % 60


class GuestView(APIView):
    authentication_classes = [GuestTokenAuthentication]
    permission_classes = []  # authentication admits nobody without a working link
    throttle_classes = [PerLinkThrottle]
    parser_classes = [JSONParser]
    metadata_class = None

    @property
    def guest(self) -> Guest:
        return cast(Guest, self.request.auth)

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {"Cache-Control": "no-store", "Allow": ", ".join(self.allowed_methods)}
