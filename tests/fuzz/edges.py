"""Puts extreme values, one at a time, into requests that are otherwise sound.

Schemathesis invents whole bodies, so nearly all of them are refused for naming no real vendor or room. These start
from the schema's examples, and so reach the services.
"""

import itertools
import json
import re
from collections import Counter
from urllib.parse import quote

from tests.fuzz import target

HUGE = [2**15, 2**31, 2**63, 10**40]
NUMBERS = [0, -1, *HUGE, "9" * 5000, "1e400", "1e-400", "NaN", "Infinity", "99999999999.999", "0.0000001", "²"]
DAYS = ["0001-01-01", "9999-12-31", "2026-02-30"]
MOMENTS = ["0001-01-01T00:00:00+23:59", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "9999-12-31T23:59:59Z"]
CLOCKS = ["00:00", "23:59:59.999999", "24:00", "12:00+05:00"]
TEXTS = ["", " ", "a\x00b", "\ud800", "a\r\nb", "%_\\'\"{0}", "".join(map(chr, range(0x4E00, 0x5A00))), "9" * 30]
SHAPES = [None, True, 1.5, [], [None], {}, {"": None}]
BODIES = [b"", b"null", b"[]", b'"a"', b"7", b"{", b"\xff\xfe", b'{"a": NaN}', b"[" * 5000, b'{"\\u0000": 1}']
BY_FORMAT = {"date": DAYS, "date-time": MOMENTS, "time": CLOCKS, "decimal": NUMBERS}
UPLOADS = [b"", b"\x00" * 9, b"PK\x03\x04", b"%PDF-1.7", b"<a>", b"{}", b'a,"b\n1']


class Edges:
    def __init__(self, schema):
        self.schema, self.statuses, self.faults = schema, Counter(), {}
        self._serial = itertools.count()

    def run(self, paths):
        for path in paths:
            for method, operation in self.schema["paths"][path].items():
                for request in self._requests(operation):
                    self._send(method, path, **request)
                for name in re.findall(r"{(\w+)}", path):
                    for value in (*HUGE, "9" * 5000, "²", "a\r\nb"):
                        self._send(method, path.replace(f"{{{name}}}", quote(str(value))), template=path)

    def read_back(self, paths):
        """An extreme value that was accepted may break only the route that shows it."""
        target.real_values.cache_clear()
        for path in paths:
            if "get" in self.schema["paths"][path]:
                names = re.findall(r"{(\w+)}", path)
                for _ in target.real_values(path, names[0]) if names else [None]:
                    self._send("get", path)

    def _requests(self, operation):
        for parameter in operation.get("parameters", []):
            if parameter["in"] == "query":
                for value in self._extremes(parameter["schema"]):
                    sound = {other["name"]: "a" for other in operation["parameters"] if other.get("required")}
                    yield {"params": sound | {parameter["name"]: str(value).encode(errors="replace").decode()}}
        content = operation.get("requestBody", {}).get("content", {})
        if described := content.get("application/json"):
            yield from ({"body": body} for body in BODIES)
            for example in described.get("examples", {}).values():
                for body in self._variants(example["value"], described["schema"]):
                    yield {"body": json.dumps(body).encode()}
        elif content:
            for name, file in itertools.product(["a.csv", "a.pdf", "é" * 300], UPLOADS):
                yield {"files": {"file": (name, file)}}

    def _resolved(self, schema):
        schema = next(iter(schema.get("allOf", [])), schema)
        return self.schema["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def _extremes(self, schema):
        numeric = schema.get("type") in ("integer", "number")
        return [*(NUMBERS if numeric else BY_FORMAT.get(schema.get("format"), TEXTS)), "\x00"]

    def _variants(self, sound, schema):
        """`sound`, with each of the schema's fields in turn set to each extreme."""
        schema = self._resolved(schema)
        if "properties" in schema:
            for name, inner in schema["properties"].items():
                for value in self._variants((sound or {}).get(name), inner):
                    yield self._fresh(sound or {}) | {name: value}
        elif "items" in schema:
            yield from ([value] for value in self._variants(sound[0] if sound else None, schema["items"]))
        else:
            yield from self._extremes(schema)
        yield from SHAPES

    def _fresh(self, sound):
        """Or every request but the first would be refused as a repeat."""
        keys = {"code", "number", "reference", "username", "client_id"} & sound.keys()
        return sound | {key: f"F{next(self._serial)}" for key in keys}

    def _send(self, method, path, *, template=None, body=None, **request):
        template, turn = template or path, next(self._serial)

        def real(found):
            values = target.real_values(template, found[1]) or [0]
            return quote(str(values[turn % len(values)]))

        headers = {"Authorization": target.authorization(path)} | ({"Content-Type": "application/json"} if body else {})
        url = re.sub(r"{(\w+)}", real, path)
        status = target.admin().request(method, url, content=body, headers=headers, **request).status_code
        self.statuses[status] += 1
        if status >= 500:
            self.faults.setdefault(f"{method.upper()} {template}", []).append(ascii(body or request or url)[:300])
