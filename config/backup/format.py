"""A backup is a ZIP file: a manifest, and each table in PostgreSQL's COPY text, which every version reads alike."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

MANIFEST = "manifest.json"


class Table(BaseModel):
    name: str
    columns: list[str]
    rows: int

    @property
    def member(self) -> str:
        return f"tables/{self.name}.tsv"


class QueuedTask(BaseModel):
    """Kept apart from the queue's table, whose rows are signed with a key that stays on the old machine."""

    function: str
    ids: list[int | str]


class Manifest(BaseModel):
    format: Literal[1] = 1
    made_at: datetime
    is_demo: bool
    migrations: list[tuple[str, str]]
    tables: list[Table]
    sequences: dict[str, int]
    queue: list[QueuedTask]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables)
