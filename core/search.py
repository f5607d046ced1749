"""`field__mentions="muller"` finds "Müller": a search that ignores capitals and accents."""

from typing import Any

from django.db.models import Field, Lookup


@Field.register_lookup
class Mentions(Lookup[Any]):
    lookup_name = "mentions"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        (text, text_values), (wanted, values) = (
            self.process_lhs(compiler, connection),
            self.process_rhs(compiler, connection),
        )
        return f"strpos(lower(unaccent({text}::text)), lower(unaccent({wanted}))) > 0", (*text_values, *values)
