"""The pretrained encoder that the reader is built on: where it is kept, and how text becomes its tokens."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from hotel.reader.tokens import Token, lowered

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WEIGHTS, PIECES = "model.safetensors", "sentencepiece.bpe.model"
LAYERS, HEADS, WIDTH = 12, 12, 384
WORDS = "embeddings.word_embeddings.weight"
POSITIONS_CRC = 3466160587  # tells this model from others of its shape, on which our weights would read nonsense

FIRST, LAST, _UNKNOWN = 0, 2, 3


def find(source: str = NAME, cache: Path | None = None) -> Path | None:
    """The folder that holds the base, if it is on disk. `source` is a folder, or a name on the hub."""
    folder = Path(source)
    if not folder.is_dir():
        cached = try_to_load_from_cache(source, WEIGHTS, cache_dir=cache) if source == NAME else None
        if not isinstance(cached, str):
            return None
        folder = Path(cached).parent
    return folder if (folder / WEIGHTS).is_file() and (folder / PIECES).is_file() else None


def fetch(source: str = NAME, cache: Path | None = None) -> Path:
    """Download the base, with a progress bar, unless it is on disk."""
    if folder := find(source, cache):
        return folder
    if source != NAME:
        raise FileNotFoundError(f"{source} is no folder that holds {WEIGHTS} and {PIECES}.")
    hf_hub_download(source, PIECES, cache_dir=cache)
    return Path(hf_hub_download(source, WEIGHTS, cache_dir=cache)).parent


class Tokenizer:
    # The hub's tokenizer.json gives the same ids, and takes five times the memory.
    def __init__(self, folder: Path) -> None:
        self._pieces = SentencePieceProcessor(model_file=str(folder / PIECES))

    def __call__(self, text: str) -> list[Token]:
        found = self._pieces.encode(lowered(text), return_type="offset_mapping")
        return [
            # The encoder numbers its pieces one higher than SentencePiece does.
            Token((piece + 1 if piece else _UNKNOWN,), end - len(text[start:end].lstrip()), end)
            for piece, (start, end) in zip(found["ids"], found["offsets"], strict=True)
        ]


class WordTable:
    """Four fifths of the base. It stays on disk, since a mapped file would come to count 380 MB against the process."""

    def __init__(self, folder: Path) -> None:
        self._file = (folder / WEIGHTS).open("rb")
        header = json.loads(self._file.read(int.from_bytes(self._file.read(8), "little")))
        self._start = self._file.tell() + header[WORDS]["data_offsets"][0]

    def rows(self, ids: Sequence[int]) -> NDArray[np.float32]:
        read = (os.pread(self._file.fileno(), 4 * WIDTH, self._start + 4 * WIDTH * at) for at in ids)
        return np.frombuffer(b"".join(read), "<f4").reshape(-1, WIDTH)
