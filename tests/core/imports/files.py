"""Files as other programs export them."""

import pytest

from core.imports.services import FaultyFile, import_file
from core.tables.options import ReadOptions
from tests.invoices.factories import tick


def load(kind, *lines, **options):
    data = lines[0] if isinstance(lines[0], bytes) else "\n".join(lines).encode()
    return import_file(kind, data, actor=None, now=tick(), options=ReadOptions(**options)).counts


def stop(kind, *lines, **options):
    """The one fault that stops this file."""
    with pytest.raises(FaultyFile) as refusal:
        load(kind, *lines, **options)
    (fault,) = refusal.value.faults
    return fault
