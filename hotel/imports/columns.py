"""What the hotel's kinds of file have in common."""

import re
from collections.abc import Sequence

from django.conf.locale import LANG_INFO

from core.imports.kinds import Counts
from core.tables.columns import Column, Row
from hotel.models import Task

ROOM_NAMES = (
    "room number",
    "room no",
    "zimmer",
    "zimmernummer",
    "chambre",
    "habitación",
    "oda",
    "oda no",
    "номер комнаты",
    "комната",
    "房间",
    "房号",
)
ROOM_TYPE = Column(
    "room_type",
    required=True,
    synonyms=(
        "type",
        "category",
        "room category",
        "unit type",
        "zimmertyp",
        "kategorie",
        "type de chambre",
        "tipo de habitación",
        "oda tipi",
        "тип номера",
        "категория",
        "房型",
    ),
    max_length=80,
    example="Double",
)
LANGUAGE = Column(
    "language",
    synonyms=("lang", "locale", "sprache", "langue", "idioma", "dil", "язык", "语言"),
    help="A code such as en or tr, or the language's name.",
    example="en",
)

_LANGUAGES = {
    str(info[name]).casefold(): code.partition("-")[0]
    for code, info in LANG_INFO.items()
    for name in ("name", "name_local")
    if name in info
} | {
    "chinese": "zh",
    "mandarin": "zh",
    "中文": "zh",
    "cn": "zh",
    "zho": "zh",
    "chi": "zh",
    "eng": "en",
    "tur": "tr",
    "rus": "ru",
}


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def read_language(row: Row) -> None:
    """Turn the row's language, if it has one, into a bare code."""
    if "language" not in row:
        return
    given = row["language"].casefold()
    if given in _LANGUAGES:
        row["language"] = _LANGUAGES[given]
    elif tag := re.fullmatch(r"([a-z]{2,3})([-_][a-z0-9]+)*", given):
        row["language"] = tag[1]
    else:
        row.reject("language", f"{row.pop('language')!r} is not a language. Give a code such as en, tr, zh or ru.")


def with_alerts(counts: Counts, alerts: Sequence[Task]) -> Counts:
    counts.notes += [f"The desk has been alerted about {alert.stay}. {alert.note}" for alert in alerts]
    return counts
