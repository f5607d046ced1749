"""Scores stored texts against a message, by embedding and by character n-grams."""

from collections.abc import Sequence

from conversations.context.models import Searchable
from core import embeddings

EMBEDDED_PER_SEARCH = 128  # about a second; a longer backlog is worked off over the next searches
# Below this, sentences of the embedding model have nothing to do with each other.
UNRELATED = 0.2


def likeness(query: str, rows: Sequence[Searchable]) -> list[float]:
    """From 0 to about 2. Each measure adds its part, so n-grams carry what the model cannot read."""
    scores = embeddings.ngram_scores(query, [row.findable_text for row in rows])
    asked = embeddings.embed([query]) if rows and embeddings.can_read(query) else None
    if asked is None:
        return scores
    model = embeddings.status().model
    _embed([row for row in rows if row.vector_model != model][:EMBEDDED_PER_SEARCH], model)
    ready = {place: bytes(row.vector) for place, row in enumerate(rows) if row.vector and row.vector_model == model}
    for place, cosine in zip(ready, embeddings.cosines(asked[0], list(ready.values())), strict=True):
        scores[place] += max(cosine - UNRELATED, 0)
    return scores


def _embed(rows: Sequence[Searchable], model: str) -> None:
    if rows and (vectors := embeddings.embed([row.findable_text for row in rows])):
        for row, vector in zip(rows, vectors, strict=True):
            row.vector, row.vector_model = vector, model
        type(rows[0])._default_manager.bulk_update(rows, ["vector", "vector_model"])
