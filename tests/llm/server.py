"""A scripted stand-in for Groq, on loopback. It refuses what Groq's documentation says that Groq refuses.

`groq.will(says(...), calls(...), fails(429))` queues answers. An item may also be a function of the request's body.
"""

import json
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from jsonschema import Draft202012Validator

KEY = "gsk_scripted"
MODELS = ("openai/gpt-oss-120b", "openai/gpt-oss-20b")
TOKENS_A_MINUTE = 8000
TOKENS_A_DAY = 200_000


@dataclass
class Answer:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)
    wait: object = None  # a threading.Event that holds the answer back
    trickle: float = 0  # seconds between bytes
    trickle_head: float = 0  # the same, within the headers


def completion(message, finish_reason="stop", **more):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", **message}}
    return Answer({"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "choices": [choice]}, **more)


def says(content, finish_reason="stop", **more):
    """Plain text, or a dict as the JSON of a structured answer."""
    return completion({"content": content if isinstance(content, str) else json.dumps(content)}, finish_reason, **more)


def calls(tool, /, thought="", **arguments):
    return calls_with(tool, json.dumps(arguments), thought)


def calls_with(tool, written, thought=""):
    """A call whose arguments are this very text. One with no arguments can come as "null"."""
    call = {"id": "call_1", "type": "function", "function": {"name": tool, "arguments": written}}
    return completion({"content": None, "reasoning": thought, "tool_calls": [call]}, "tool_calls")


def fails(status, code="", message="Scripted failure.", **headers):
    body = {"error": {"message": message, "type": "invalid_request_error", "code": code}}
    return Answer(body, status, {name.replace("_", "-"): str(value) for name, value in headers.items()})


def cannot_parse(generation):
    """How gpt-oss fails when it writes something that is neither an answer nor a call."""
    answer = fails(400, "output_parse_failed", "Parsing failed. The model generated output that could not be parsed.")
    answer.body["error"]["failed_generation"] = generation
    return answer


def hangs():
    return says("Too late.", wait=threading.Event())


# Each way in which Groq fails, by the words in which staff read of it.
FAILURES = {
    "in time": lambda _: hangs(),
    "faulty tool call": fails(400, "tool_use_failed"),
    "fit the schema": fails(400, "json_validate_failed"),
    "key was refused": fails(401, "invalid_api_key"),
    "retired": fails(404, "model_not_found"),
    "larger than": fails(413),
    "rate limit": fails(429, retry_after=120),
    "no capacity": fails(498),
    "service failed": fails(500),
    "empty": says(""),
    "cut off": says("Your tow", "length"),
}


def tokens_in(body):
    """An estimate that errs on the high side: 3.5 bytes to a token."""
    return round(len(json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()) / 3.5)


def restriction_broken(body):
    schema = (body.get("response_format") or {}).get("json_schema")
    if body.get("tools") and body.get("response_format"):
        return "response_format cannot be combined with tools"
    if unsupported := {"logprobs", "top_logprobs", "logit_bias"} & body.keys():
        return f"{unsupported} is not supported"
    if body.get("n", 1) != 1 or body.get("parallel_tool_calls"):
        return "n must be 1, and calls cannot be parallel"
    if body.get("reasoning_effort", "low") not in ("low", "medium", "high"):
        return "reasoning_effort must be low, medium or high"
    called = set()
    for message in body["messages"]:
        called |= {call["id"] for call in message.get("tool_calls", ())}
        if "name" in message:
            return "messages[].name is not supported"
        if message["role"] == "tool" and message.get("tool_call_id") not in called:
            return "a tool message must answer a call"
    return _not_strict(schema["schema"]) if schema and schema.get("strict") else None


def _not_strict(node):
    if node.get("type") == "object":
        if node.get("additionalProperties") is not False:
            return "additionalProperties must be false on every object"
        if set(node.get("required", ())) != set(node.get("properties", ())):
            return "every property must be required"
    inner = [*node.get("properties", {}).values(), *node.get("anyOf", ()), *filter(None, [node.get("items")])]
    return next(filter(None, map(_not_strict, inner)), None)


def call_refused(request, answer):
    """Groq checks the model's calls against the tools' schemas itself, and answers 400 in their place."""
    schemas = {tool["function"]["name"]: tool["function"]["parameters"] for tool in request.get("tools", ())}
    choices = answer.body.get("choices", ()) if isinstance(answer.body, dict) else ()
    for function in (call["function"] for choice in choices for call in choice["message"].get("tool_calls", ())):
        try:
            arguments = json.loads(function["arguments"]) or {}
        except (TypeError, ValueError):
            continue  # left for the client to meet, as from a server that checks nothing
        for error in Draft202012Validator(schemas.get(function["name"], {})).iter_errors(arguments):
            cause = f"parameters for tool {function['name']} did not match schema: {error.json_path}"
            return fails(400, "tool_use_failed", f"Tool call validation failed: {cause}")
    return None


class ScriptedGroq(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests, self.faults, self.held = deque(), [], [], []
        self.spent = None
        self.otherwise = fails(500, message="The script has run out.")
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def will(self, *answers, then=None):
        """`then` answers every request after these."""
        self.script.extend(answers)
        self.otherwise = then or self.otherwise

    def on_the_free_tier(self, *, spent_today=0):
        """From here on, every request counts as if in the same minute: its prompt, and its whole output cap."""
        self.spent = {"minute": 0, "day": spent_today}

    def close(self):
        for event in self.held:
            event.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that gave up has closed its end."""

    def answer(self, path, authorization, body):
        self.requests.append(body)
        if path != "/openai/v1/chat/completions":
            return fails(404, "unknown_url")
        if authorization != f"Bearer {KEY}":
            return fails(401, "invalid_api_key")
        if body["model"] not in MODELS:
            return fails(404, "model_not_found")
        if fault := restriction_broken(body):
            self.faults.append(fault)
            return fails(400, message=fault)
        asked = tokens_in(body) + body.get("max_completion_tokens", 0)
        if asked > TOKENS_A_MINUTE:
            return fails(413, "rate_limit_exceeded")
        if self.spent:
            if self.spent["minute"] + asked > TOKENS_A_MINUTE or self.spent["day"] + asked > TOKENS_A_DAY:
                return fails(429, "rate_limit_exceeded", retry_after=60)
            self.spent = {span: tokens + asked for span, tokens in self.spent.items()}
        answer = self.script.popleft() if self.script else self.otherwise
        answer = answer(body) if callable(answer) else answer
        return call_refused(body, answer) or answer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answer(self.path, self.headers["Authorization"], request)
        if answer.wait:
            self.server.held.append(answer.wait)
            answer.wait.wait(30)
        body = answer.body
        if isinstance(body, dict) and "choices" in body:
            body = {"usage": {"prompt_tokens": tokens_in(request), "completion_tokens": tokens_in(body)}} | body
        payload = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(answer.status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(payload),
            **answer.headers,
        }.items():
            self.send_header(name, str(value))
        while answer.trickle_head:  # until the client hangs up
            self.send_header("X-Wait", "a")
            self.flush_headers()
            time.sleep(answer.trickle_head)
        self.end_headers()
        for piece in [payload[at : at + 1] for at in range(len(payload))] if answer.trickle else [payload]:
            self.wfile.write(piece)
            time.sleep(answer.trickle)

    def log_message(self, *arguments):
        pass
