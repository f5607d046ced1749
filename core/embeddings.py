"""Likeness of texts by meaning: a small embedding model where there is one, and character n-grams always.

The model is loaded at first use. If it is not on disk it is fetched in the background, and n-grams carry on alone.
"""

import logging
import math
import threading
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from core.words import has_han, search_words

if TYPE_CHECKING:
    from fastembed import TextEmbedding

log = logging.getLogger(__name__)

RETRY_SECONDS = 3600
ONNX_FILE = "onnx/model_quantized.onnx"  # where models that fastembed does not list keep their weights


class State(StrEnum):
    OFF = "off"
    IDLE = "idle"
    FETCHING = "fetching"
    READY = "ready"
    UNAVAILABLE = "unavailable"


_SAID = {
    State.OFF: "No embedding model is set, so search by meaning uses character n-grams.",
    State.IDLE: "Search by meaning will load {model} when it is first needed.",
    State.FETCHING: "{model} is being downloaded. Until it is here, search by meaning uses character n-grams.",
    State.READY: "Search by meaning uses {model} and character n-grams.",
    State.UNAVAILABLE: "{model} could not be downloaded, so search by meaning uses character n-grams.",
}


@dataclass(frozen=True)
class Status:
    state: State
    model: str

    def __str__(self) -> str:
        return _SAID[self.state].format(model=self.model)


class _Loader:
    def __init__(self, name: str, folder: Path, may_download: bool) -> None:
        self.name, self.folder, self.may_download = name, folder, may_download
        self.state = State.IDLE if name else State.OFF
        self._model: TextEmbedding | None = None
        self._failed_at = 0.0
        self._lock = threading.Lock()

    def model(self) -> "TextEmbedding | None":
        with self._lock:
            retry = self.state is State.UNAVAILABLE and time.monotonic() - self._failed_at > RETRY_SECONDS
            if self.state is State.IDLE or retry:
                if self.folder.is_dir() or Path(self.name).is_dir():
                    self._model = self._open(download=False)
                if self._model is None and self.may_download:
                    self.state = State.FETCHING
                    threading.Thread(target=self._fetch, name="fetch-embedding-model", daemon=True).start()
                else:
                    self._settle()
        return self._model

    def _fetch(self) -> None:
        self._model = self._open(download=True)
        self._settle()

    def _settle(self) -> None:
        self._failed_at = time.monotonic()
        self.state = State.READY if self._model else State.UNAVAILABLE

    def _open(self, *, download: bool) -> "TextEmbedding | None":
        # A second to import and 100 MB: only a process that searches pays for it.
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        try:
            if self.name.lower() not in {known["model"].lower() for known in TextEmbedding.list_supported_models()}:
                TextEmbedding.add_custom_model(
                    self.name, PoolingType.MEAN, True, ModelSource(hf=self.name), dim=384, model_file=ONNX_FILE
                )
            return TextEmbedding(
                self.name,
                cache_dir=str(self.folder),
                threads=1,
                local_files_only=not download,
                specific_model_path=self.name if Path(self.name).is_dir() else None,
                enable_cpu_mem_arena=False,
            )
        except Exception as error:  # the hub, the disk and the runtime each raise their own kinds
            log.log(logging.WARNING if download else logging.DEBUG, "Could not load %s: %s", self.name, error)
            return None


_loader_for = cache(_Loader)


def _loader() -> _Loader:
    return _loader_for(settings.EMBEDDING_MODEL, Path(settings.EMBEDDING_FOLDER), settings.EMBEDDING_DOWNLOAD)


def status() -> Status:
    """What this process is using. It loads nothing."""
    loader = _loader()
    return Status(loader.state, loader.name)


def can_read(text: str) -> bool:
    """A model that does not call itself multilingual finds all texts in other scripts alike."""
    return "multilingual" in settings.EMBEDDING_MODEL.lower() or 2 * sum(map(str.isascii, text)) > len(text)


def embed(texts: Sequence[str]) -> list[bytes] | None:
    """A vector for each text, ready to store; None while there is no model. It never waits for a download."""
    model = _loader().model()
    if model is None:
        return None
    return [vector.astype("<f2").tobytes() for vector in model.embed(texts, batch_size=8)]


def cosines(vector: bytes, others: Sequence[bytes]) -> list[float]:
    """How close each of `others` is to `vector`, from -1 to 1."""
    import numpy  # slow to import, and needed only where there is a model

    asked = numpy.frombuffer(vector, "<f2").astype("f4")
    matrix = numpy.frombuffer(b"".join(others), "<f2").astype("f4").reshape(len(others), len(asked))
    lengths = numpy.linalg.norm(matrix, axis=1) * numpy.linalg.norm(asked)
    return [float(score) for score in matrix @ asked / numpy.maximum(lengths, 1e-9)]


def ngram_scores(query: str, texts: Sequence[str]) -> list[float]:
    """How alike each text is to the query, from 0 to 1. N-grams that few of the texts hold count for more."""
    asked, held = _ngrams(query), [_ngrams(text) for text in texts]
    spread = Counter(gram for grams in held for gram in grams)
    weight = {gram: math.log(1 + len(texts) / count) ** 2 for gram, count in spread.items()}
    unseen = math.log(1 + len(texts)) ** 2
    own = sum(weight.get(gram, unseen) for gram in asked)
    return [
        sum(weight[gram] for gram in shared) / math.sqrt(own * sum(weight[gram] for gram in grams))
        if (shared := asked & grams)
        else 0.0
        for grams in held
    ]


@lru_cache(maxsize=2048)
def _ngrams(text: str) -> frozenset[str]:
    grams: set[str] = set()
    for word in search_words(text):
        padded = f" {word} "
        grams.update([word, *word] if has_han(word) else (padded[i : i + 3] for i in range(len(word))))
    return frozenset(grams)
