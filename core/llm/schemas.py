"""Pydantic models as the short JSON schemas that a request carries. Lengths and patterns are checked on our side."""

from typing import Any

from pydantic import BaseModel

_KEPT = ("type", "enum", "description")


def strict_schema(shape: type[BaseModel]) -> dict[str, Any]:
    """As strict mode demands: every field required, and no others allowed."""
    schema = shape.model_json_schema()
    return _shorten(schema, schema.get("$defs", {}), strict=True)


def tool_schema(name: str, arguments: type[BaseModel]) -> dict[str, Any]:
    """A function for the model to call. The class's docstring describes it."""
    schema = arguments.model_json_schema()
    parameters = _shorten(schema, schema.get("$defs", {}), strict=False)
    function = {"name": name, "description": parameters.pop("description", ""), "parameters": parameters}
    return {"type": "function", "function": function}


def _shorten(node: dict[str, Any], named: dict[str, Any], *, strict: bool) -> dict[str, Any]:
    if "$ref" in node:
        node = named[node["$ref"].rpartition("/")[2]] | {key: node[key] for key in _KEPT if key in node}
    short = {key: node[key] for key in _KEPT if key in node}
    if "description" in short:
        short["description"] = " ".join(short["description"].split())
    if "const" in node:
        short["enum"] = [node["const"]]
    if "items" in node:
        short["items"] = _shorten(node["items"], named, strict=strict)
    if "anyOf" in node:
        short = _either([_shorten(option, named, strict=strict) for option in node["anyOf"]]) | short
    if "properties" in node:
        fields = {name: _shorten(field, named, strict=strict) for name, field in node["properties"].items()}
        short["properties"] = fields
        if strict:
            short |= {"required": list(fields), "additionalProperties": False}
        elif "required" in node:
            short["required"] = node["required"]
    return short


def _either(options: list[dict[str, Any]]) -> dict[str, Any]:
    first, *rest = options
    if rest == [{"type": "null"}] and first.keys() <= {"type", "description"}:
        return first | {"type": [first["type"], "null"]}
    return {"anyOf": options}
