"""Runs the two trained networks. training/networks.py is the same arithmetic, as it is trained."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from hotel.reader import base, labels
from hotel.reader.tokens import WINDOW, Token, hashed, windows

Array = NDArray[np.float32]

WEIGHTS = Path(__file__).parent / "weights"
ENCODER, NGRAMS = "encoder.safetensors", "ngrams.safetensors"
NEIGHBOURS = 2  # on each side of a word, which the n-gram model sees with it


class Scores(NamedTuple):
    """Logits, in the order of the labels. `roles` and `codes` have a row for each token."""

    intents: Array
    topics: Array
    facets: Array
    languages: Array
    roles: Array
    codes: Array
    vector: Array  # like texts have like vectors


class Network(ABC):
    def __init__(self, weights: Path) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in load_file(weights).items()}

    @abstractmethod
    def tokens(self, text: str) -> list[Token]: ...

    @abstractmethod
    def _states(self, tokens: Sequence[Token], context: int) -> tuple[Array, Array]:
        """The vectors before and after the network: one for each token, with as many more at one end as the other."""

    def second_opinion(self, text: str, context: str) -> Array | float:
        """What to add to the intents' logits for the whole text."""
        return 0.0

    def scores(self, tokens: Sequence[Token], context: str) -> Scores:
        plain, states = self._states(tokens, labels.CONTEXTS.index(context))
        whole = np.concatenate([states.mean(0), states.max(0)])
        margin = (len(states) - len(tokens)) // 2
        each = states[margin : margin + len(tokens)]
        return Scores(
            *(self._linear(whole, f"heads.{name}") for name in ("intents", "topics", "facets")),
            self._linear(plain.mean(0), "heads.languages"),
            *(self._linear(each, f"heads.{name}") for name in ("roles", "codes")),
            states.mean(0),
        )  # type: ignore[call-arg]

    def _linear(self, values: Array, name: str) -> Array:
        # Not with @: BLAS would start threads that spin for longer than this takes.
        return np.einsum("...i,oi->...o", values, self._weights[f"{name}.weight"]) + self._weights[f"{name}.bias"]


class Ngrams(Network):
    def __init__(self, folder: Path = WEIGHTS) -> None:
        super().__init__(folder / NGRAMS)
        self._weights["table"] *= self._weights["scale"]

    def tokens(self, text: str) -> list[Token]:
        return hashed(text)

    def intents(self, text: str, context: str) -> Array:
        return np.max([self.scores(window, context).intents for window in windows(hashed(text) or hashed("."))], 0)

    def _states(self, tokens: Sequence[Token], context: int) -> tuple[Array, Array]:
        words = np.stack([self._weights["table"][list(token.ids)].mean(0) for token in tokens])
        padded = np.pad(words, ((NEIGHBOURS, NEIGHBOURS), (0, 0)))
        near = np.concatenate([padded[at : at + len(words)] for at in range(2 * NEIGHBOURS + 1)], 1)
        whole = self._linear(np.concatenate([words.mean(0), words.max(0)]), "whole")
        return words, np.maximum(self._linear(near, "near") + whole + self._weights["contexts.weight"][context], 0)


class Encoder(Network):
    def __init__(self, folder_of_base: Path, ngrams: Ngrams, folder: Path = WEIGHTS) -> None:
        from hotel.reader.layers import layers  # 50 MB of libraries, which a worker never needs

        super().__init__(folder / ENCODER)
        self._ngrams = ngrams
        self._tokenizer, self._words = base.Tokenizer(folder_of_base), base.WordTable(folder_of_base)
        stored = safe_open(folder_of_base / base.WEIGHTS, "numpy", backend="pread").get_tensor
        positions = stored("embeddings.position_embeddings.weight")
        if zlib.crc32(positions.tobytes()) != base.POSITIONS_CRC:
            raise ValueError(f"it is not {base.NAME}")
        self._places = positions[: WINDOW + 2] + stored("embeddings.token_type_embeddings.weight")[0]

        def trained(name: str) -> Array:
            stem = name.removesuffix(".weight")
            if name in self._weights:
                return self._weights.pop(name)
            return stored(name) + np.einsum(
                "or,ri->oi", self._weights.pop(f"{stem}.up"), self._weights.pop(f"{stem}.down")
            )

        self._layers = layers(trained)

    def tokens(self, text: str) -> list[Token]:
        return self._tokenizer(text)

    def second_opinion(self, text: str, context: str) -> Array | float:
        """The two models err on different messages: together they raise half as many false alarms."""
        return self._weights["trust"] * self._ngrams.intents(text, context)

    def _states(self, tokens: Sequence[Token], context: int) -> tuple[Array, Array]:
        words = self._words.rows([base.FIRST, *(token.ids[0] for token in tokens), base.LAST])
        placed = words + self._places[: len(words)]
        placed = (placed - placed.mean(1, keepdims=True)) / placed.std(1, keepdims=True)
        states = placed * self._weights["embeddings.LayerNorm.weight"] + self._weights["embeddings.LayerNorm.bias"]
        states += self._weights["contexts.weight"][context]
        return words, self._layers.run(None, {"states": states[None]})[0][0]


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return raised / raised.sum(-1, keepdims=True)
