"""The reader that this process uses: the encoder if its base is on disk, and the n-gram model if not."""

import logging
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

from django.conf import settings

from hotel.reader import base
from hotel.reader.meaning import Meaning, meaning_of
from hotel.reader.networks import Encoder, Network, Ngrams

log = logging.getLogger(__name__)

_loading = Lock()


def read(text: str, context: str = "") -> Meaning:
    """`context` is what we last asked the guest, one of `labels.CONTEXTS`."""
    return (_read_entry if context == "entry" else _read_message)(text, context, _network())


def read_quickly(text: str) -> Meaning:
    """By the n-gram model, which takes a fiftieth of the time."""
    return _read_message(text, "", _ngrams())


def is_trained() -> bool:
    """Whether the encoder is serving. This loads it."""
    return isinstance(_network(), Encoder)


def folder_of_base() -> Path | None:
    return base.find(settings.READER_BASE, Path(settings.EMBEDDING_FOLDER)) if settings.READER_BASE else None


def fetch_base() -> Path:
    return base.fetch(settings.READER_BASE, Path(settings.EMBEDDING_FOLDER))


# A turn asks more than once, and a handbook is read again for every question.
_read_message, _read_entry = lru_cache(maxsize=256)(meaning_of), lru_cache(maxsize=4096)(meaning_of)
_ngrams = cache(Ngrams)
_encoders: dict[str, Network] = {}


def _network() -> Network:
    with _loading:
        if settings.READER_BASE not in _encoders and (folder := folder_of_base()):
            _encoders[settings.READER_BASE] = _open(folder)
        return _encoders.get(settings.READER_BASE) or _ngrams()


def _open(folder: Path) -> Network:
    try:
        return Encoder(folder, _ngrams())
    except Exception as error:  # a damaged file must not stop an alarm from being read
        log.error("The reader's base in %s cannot be used, so the n-gram model reads: %s", folder, error)
        return _ngrams()
