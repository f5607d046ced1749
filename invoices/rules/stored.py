"""Dataclasses to and from JSON columns, with decimals as strings."""

from functools import cache
from typing import Any, TypeVar

Shape = TypeVar("Shape")


def to_json(shape: type[Shape], value: Shape) -> Any:
    return _adapter(shape).dump_python(value, mode="json", exclude_defaults=True)  # type: ignore[arg-type]


def from_json(shape: type[Shape], data: Any) -> Shape:
    return _adapter(shape).validate_python(data)  # type: ignore[arg-type]


@cache
def _adapter(shape: type) -> Any:
    from pydantic import TypeAdapter  # slow to import, and most commands never need it

    return TypeAdapter(shape)
