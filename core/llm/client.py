"""The one place that calls Groq, through its SDK. Never call it inside a transaction or under a lock.

Every way of not getting a usable answer is a `ModelUnavailable`, and each caller has a built-in way to go on.
"""

import json
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from core.deadlines import allowed, within
from core.llm import ledger
from core.llm.environment import Service, service
from core.llm.models import ModelCall, Outcome
from core.llm.schemas import strict_schema, without_nulls
from core.logs import redact

if TYPE_CHECKING:
    from groq import Groq

Shape = TypeVar("Shape", bound=BaseModel)
Read = TypeVar("Read")

# Fewer than the threads of any one lane. The next caller does not queue: it goes on without the model.
CALLS_AT_ONCE = 6
_slots = threading.BoundedSemaphore(CALLS_AT_ONCE)
# Each thread has a client of its own, so that hanging up on one call ends no other.
_clients = threading.local()

# Groq counts these caps, used or not, against the tokens of a minute: 8,000 on the free tier.
TOKENS_FOR_AN_ANSWER = 1000
TOKENS_FOR_A_MOVE = 400

_BY_STATUS = {
    401: Outcome.BAD_KEY,
    403: Outcome.BAD_KEY,
    404: Outcome.NO_SUCH_MODEL,
    408: Outcome.TIMEOUT,
    413: Outcome.TOO_LARGE,
    429: Outcome.RATE_LIMITED,
    498: Outcome.NO_CAPACITY,
}
_BY_CODE = {
    "tool_use_failed": Outcome.TOOL_USE_FAILED,
    "output_parse_failed": Outcome.INVALID,
    "json_validate_failed": Outcome.INVALID,
    "model_decommissioned": Outcome.NO_SUCH_MODEL,
}
_WORTH_A_RETRY = (Outcome.TOOL_USE_FAILED, Outcome.INVALID, Outcome.EMPTY, Outcome.SERVER_ERROR)


class ModelUnavailable(Exception):
    """There is no usable answer. The message is a sentence for staff; `said` is the service's own error."""

    def __init__(self, outcome: Outcome, retry_after: float | None = None, said: str = "") -> None:
        super().__init__(f"The model was not used: {outcome.label}.")
        self.outcome, self.retry_after, self.said = outcome, retry_after, said


@dataclass(frozen=True)
class Move:
    """A call of `tool`; or, with no tool, plain `text`."""

    thought: str
    text: str
    tool: str = ""
    arguments: Mapping[str, Any] | None = None


def as_json(data: Any) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, separators=(",", ":"))


def ask(
    shape: type[Shape],
    *,
    purpose: str,
    instructions: str,
    data: Any,
    max_tokens: int = TOKENS_FOR_AN_ANSWER,
    patience: float = 1,
    probe: bool = False,
) -> Shape:
    """One strict-schema call. `data` goes as JSON in a message of its own, so outsiders' text stays out of the rules.

    `max_tokens` includes the model's reasoning. `patience` multiplies the timeout, for work that nobody waits on.
    A `probe` ignores the pause and the budget.
    """

    def read(message: Mapping[str, Any]) -> Shape:
        try:
            return shape.model_validate(_parse(message.get("content")))
        except ValidationError as error:
            raise ModelUnavailable(Outcome.INVALID) from error

    schema = {"name": shape.__name__, "strict": True, "schema": strict_schema(shape)}
    request = {
        "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": as_json(data)}],
        "response_format": {"type": "json_schema", "json_schema": schema},
        "max_completion_tokens": max_tokens,
    }
    return _complete(request, read, purpose=purpose, patience=patience, probe=probe)


def choose(
    *,
    purpose: str,
    messages: Sequence[Mapping[str, Any]],
    tools: Sequence[Mapping[str, Any]],
    max_tokens: int = TOKENS_FOR_A_MOVE,
    probe: bool = False,
) -> Move:
    """One step of tool calling. Of several calls in one answer, only the first is taken."""
    request = {"messages": messages, "tools": tools, "parallel_tool_calls": False, "max_completion_tokens": max_tokens}
    return _complete(request, _read_move, purpose=purpose, patience=1, probe=probe)


def _read_move(message: Mapping[str, Any]) -> Move:
    thought, text = _clean(str(message.get("reasoning") or "")), _clean(str(message.get("content") or ""))
    if not message.get("tool_calls"):
        return Move(thought.strip(), text.strip())
    try:
        function = message["tool_calls"][0]["function"]
        name, written = _clean(str(function["name"])), function.get("arguments")
        arguments = {} if str(written or "").strip() in ("", "null") else without_nulls(_parse(written))
    except (AttributeError, LookupError, TypeError) as error:
        raise ModelUnavailable(Outcome.TOOL_USE_FAILED) from error
    if not name or not isinstance(arguments, dict):
        raise ModelUnavailable(Outcome.TOOL_USE_FAILED)
    return Move((thought or text).strip(), "", name, arguments)


def _complete(
    request: dict[str, Any], read: Callable[[Mapping[str, Any]], Read], *, purpose: str, patience: float, probe: bool
) -> Read:
    groq = service()
    if groq is None:
        raise ModelUnavailable(Outcome.OFF)
    if not probe and (obstacle := ledger.obstacle(timezone.now())):
        raise ModelUnavailable(obstacle)
    if not (seconds := allowed(groq.timeout * patience)):
        raise ModelUnavailable(Outcome.TIMEOUT)
    if not _slots.acquire(blocking=False):
        raise ModelUnavailable(Outcome.BUSY)
    try:
        deadline = time.monotonic() + seconds
        try:
            return _attempt(groq, request, read, purpose, deadline)
        except ModelUnavailable as failure:
            wait = 0 if failure.outcome in _WORTH_A_RETRY else failure.retry_after
            if wait is None or wait >= (deadline - time.monotonic()) / 2:
                raise
        time.sleep(wait)
        return _attempt(groq, request, read, purpose, deadline)
    finally:
        _slots.release()


def _attempt(
    groq: Service, request: dict[str, Any], read: Callable[[Mapping[str, Any]], Read], purpose: str, deadline: float
) -> Read:
    call = ModelCall(called_at=timezone.now(), purpose=purpose, model=groq.model[:200], outcome=Outcome.INVALID)
    began, retry_after = time.monotonic(), None
    try:
        answer = read(_message(_post(groq, request, deadline), call))
        call.outcome = Outcome.OK
        return answer
    except ModelUnavailable as failure:
        call.outcome, call.error, retry_after = failure.outcome, failure.said, failure.retry_after
        raise
    finally:
        call.milliseconds = round((time.monotonic() - began) * 1000)
        ledger.record(call, retry_after=retry_after, now=timezone.now())


def _sdk(groq: Service) -> "Groq":
    from groq import Groq  # slow to import, and most installs have no key

    made_for, sdk = getattr(_clients, "last", (None, None))
    if sdk is None or made_for != groq or sdk.is_closed():
        # The SDK's own retries would keep a guest waiting for minutes.
        sdk = Groq(api_key=groq.key, base_url=groq.base_url or "https://api.groq.com", max_retries=0)
        _clients.last = groq, sdk
    return sdk


def _post(groq: Service, request: dict[str, Any], deadline: float) -> Any:
    import httpx
    from groq import APIConnectionError, APIStatusError, APITimeoutError

    if "gpt-oss" in groq.model:  # other models refuse this value
        request = request | {"reasoning_effort": "low"}
    try:
        sdk = _sdk(groq)
        create, seconds = sdk.chat.completions.with_raw_response.create, max(deadline - time.monotonic(), 0.1)
        body = within(
            seconds, lambda: create(model=groq.model, timeout=seconds, **_clean(request)).read(), hang_up=sdk.close
        )
    except (TimeoutError, APITimeoutError, httpx.TimeoutException) as error:
        raise ModelUnavailable(Outcome.TIMEOUT) from error
    except (APIConnectionError, httpx.HTTPError, httpx.InvalidURL) as error:
        raise ModelUnavailable(Outcome.UNREACHABLE) from error
    except UnicodeEncodeError as error:  # the key is the only header that we fill
        raise ModelUnavailable(Outcome.BAD_KEY) from error
    except APIStatusError as error:
        raise _refusal(error.status_code, error.body, error.response.headers.get("retry-after", "")) from error
    return _parse(body)


def _refusal(status: int, body: Any, retry_after: str) -> ModelUnavailable:
    try:
        outcome = _BY_CODE[body["error"]["code"]]
    except (LookupError, TypeError):
        outcome = _BY_STATUS.get(status, Outcome.SERVER_ERROR if status >= 500 else Outcome.BAD_REQUEST)
    stated = outcome is Outcome.RATE_LIMITED and retry_after.replace(".", "", 1).isdecimal()
    return ModelUnavailable(outcome, min(float(retry_after), 86_400) if stated else None, _said(status, body))


def _said(status: int, body: Any) -> str:
    """Its code and message, and never `failed_generation`, which may repeat a guest's words."""
    error = body.get("error") if isinstance(body, dict) else None
    words = [error.get("code"), error.get("message")] if isinstance(error, dict) else [error]
    return redact(_clean(" ".join(" ".join(map(str, filter(None, [status, *words]))).split())))[:500]


def _message(completion: Any, call: ModelCall) -> Mapping[str, Any]:
    """The answer's message. Its tokens go on the call's row even if it is of no use."""
    try:
        usage = completion.get("usage") or {}
        call.prompt_tokens, call.completion_tokens = (
            min(max(int(usage.get(name) or 0), 0), 10_000_000) for name in ("prompt_tokens", "completion_tokens")
        )
        choice = (completion.get("choices") or [{}])[0]
        message = choice.get("message") or {}
        said = message.get("tool_calls") or (message.get("content") or "").strip()
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ModelUnavailable(Outcome.SERVER_ERROR) from error
    if choice.get("finish_reason") == "length":
        raise ModelUnavailable(Outcome.CUT_OFF)
    if not said:
        raise ModelUnavailable(Outcome.EMPTY)
    return message


def _parse(text: Any) -> Any:
    """None for what is not JSON."""
    try:
        return _clean(json.loads(text, parse_constant=str))
    except (TypeError, ValueError, RecursionError):
        return None


def _clean(value: Any) -> Any:
    """Neither PostgreSQL nor UTF-8 takes a NUL or a lone surrogate."""
    if isinstance(value, Mapping):
        return {_clean(key): _clean(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_clean(item) for item in value]
    return value.replace("\x00", "").encode(errors="replace").decode() if isinstance(value, str) else value
