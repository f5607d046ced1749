from django.http import HttpResponse

from core.errors import Missing
from core.imports.kinds import Kind
from core.tables.writer import CONTENT_TYPES, table_response


def template_response(kind: Kind, file_format: str) -> HttpResponse:
    """A file to fill in: the kind's headers, and one row of examples."""
    if file_format not in CONTENT_TYPES:
        raise Missing(f"Templates come as {' or '.join(CONTENT_TYPES)}.")
    header, example = [column.name for column in kind.columns], [column.example for column in kind.columns]
    return table_response(kind.name, header, [example], file_format)
