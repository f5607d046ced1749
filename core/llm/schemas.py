"""Pydantic models as the short JSON schemas that a request carries. Lengths and patterns are checked on our side."""

from typing import Any

from pydantic import BaseModel

_KEPT = ("type", "enum", "description")
NULL = {"type": "null"}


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
            return short
        # Models write null for what they leave out, and Groq refuses a call that does not fit the schema.
        fields |= {name: _or_null(field) for name, field in fields.items() if name not in node.get("required", ())}
        if "required" in node:
            short["required"] = node["required"]
    return short


def _or_null(field: dict[str, Any]) -> dict[str, Any]:
    if "anyOf" in field:
        return field if NULL in field["anyOf"] else field | {"anyOf": [*field["anyOf"], NULL]}
    if isinstance(field.get("type"), str):
        field = field | {"type": [field["type"], "null"]}
    return field | {"enum": [*field["enum"], None]} if "enum" in field else field


def without_nulls(value: Any) -> Any:
    """Arguments as a model meant them: a null, at any depth, is one that it left out."""
    if isinstance(value, dict):
        return {name: without_nulls(item) for name, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def _either(options: list[dict[str, Any]]) -> dict[str, Any]:
    first, *rest = options
    if rest == [NULL] and first.keys() <= {"type", "description"}:
        return first | {"type": [first["type"], "null"]}
    return {"anyOf": options}
