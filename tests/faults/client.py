"""A client that sends each write until it is acknowledged, as an integrator's or a guest's page would."""

import itertools
import time
import uuid
from collections import Counter

import httpx

PATIENCE_SECONDS = 240
REPEAT_EVERY = 4


class WrongAnswer(Exception):
    pass


class Client:
    """For one thread."""

    def __init__(self, api):
        self.http = httpx.Client(base_url=api, timeout=90, trust_env=False)
        self.counts = Counter()
        self._writes = itertools.count(1)

    def send(self, method, route, token, *, key=None, **request):
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        deadline, trouble = time.monotonic() + PATIENCE_SECONDS, None
        while time.monotonic() < deadline:
            try:
                answer = self.http.request(method, route, headers=headers, **request)
            except httpx.ConnectError:
                trouble = "refused"
            except httpx.TransportError:
                trouble = "cut off"
            else:
                if answer.is_success:
                    if trouble and "Idempotent-Replayed" in answer.headers:
                        self.counts["committed but unanswered"] += 1
                    return answer.json()
                if answer.status_code != 503 and "turn_in_progress" not in answer.text:
                    raise WrongAnswer(f"{method} {route} answered {answer.status_code}: {answer.text}")
                trouble = f"answered {answer.status_code}"
            self.counts[trouble] += 1
            time.sleep(0.3)
        raise WrongAnswer(f"{method} {route} was never acknowledged; last it was {trouble}")

    def write(self, route, token, *, keyed=True, **request):
        """A kill seldom falls between a commit and its answer, so some answers are treated as lost on purpose."""
        request["key"] = uuid.uuid4().hex if keyed else None
        answer = self.send("POST", route, token, **request)
        self.counts["acknowledged"] += 1
        if next(self._writes) % REPEAT_EVERY == 0:
            self.counts["sent again on purpose"] += 1
            if (again := self.send("POST", route, token, **request)) != answer:
                raise WrongAnswer(f"POST {route} answered {answer}, and when repeated {again}")
        return answer
