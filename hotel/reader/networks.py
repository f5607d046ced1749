"""Runs the two trained networks with NumPy. training/networks.py is the same arithmetic, as it is trained."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file
from threadpoolctl import threadpool_limits

from hotel.reader import base, labels
from hotel.reader.tokens import Token, hashed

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
        return values @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]


class Ngrams(Network):
    def __init__(self, folder: Path = WEIGHTS) -> None:
        super().__init__(folder / NGRAMS)
        self._weights["table"] *= self._weights["scale"]

    def tokens(self, text: str) -> list[Token]:
        return hashed(text)

    def _states(self, tokens: Sequence[Token], context: int) -> tuple[Array, Array]:
        words = np.stack([self._weights["table"][list(token.ids)].mean(0) for token in tokens])
        padded = np.pad(words, ((NEIGHBOURS, NEIGHBOURS), (0, 0)))
        near = np.concatenate([padded[at : at + len(words)] for at in range(2 * NEIGHBOURS + 1)], 1)
        whole = self._linear(np.concatenate([words.mean(0), words.max(0)]), "whole")
        return words, np.maximum(self._linear(near, "near") + whole + self._weights["contexts.weight"][context], 0)


class Encoder(Network):
    def __init__(self, folder_of_base: Path, folder: Path = WEIGHTS) -> None:
        super().__init__(folder / ENCODER)
        # A message is too short to share out: more threads only spin.
        threadpool_limits(1, "blas")
        self._tokenizer = base.Tokenizer(folder_of_base)
        # Four fifths of the base is its table of words. That stays on disk, and a message reads its own rows.
        self._base = safe_open(folder_of_base / base.WEIGHTS, "numpy", backend="pread")
        self._words = self._base.get_slice(base.WORDS)
        for name in ("position", "token_type"):
            self._weights[name] = self._base.get_tensor(f"embeddings.{name}_embeddings.weight")
        if zlib.crc32(self._weights["position"].tobytes()) != base.POSITIONS_CRC:
            raise ValueError(f"it is not {base.NAME}")
        for name in [name.removesuffix(".up") for name in self._weights if name.endswith(".up")]:
            learned = self._weights.pop(f"{name}.up") @ self._weights.pop(f"{name}.down")
            self._weights[f"{name}.weight"] = self._base.get_tensor(f"{name}.weight") + learned

    def tokens(self, text: str) -> list[Token]:
        return self._tokenizer(text)

    def _states(self, tokens: Sequence[Token], context: int) -> tuple[Array, Array]:
        ids = [base.FIRST, *(token.ids[0] for token in tokens), base.LAST]
        words = np.concatenate([self._words[at : at + 1] for at in ids])
        placed = words + self._weights["position"][: len(ids)] + self._weights["token_type"][0]
        states = self._normed(placed, "embeddings") + self._weights["contexts.weight"][context]
        for layer in range(base.LAYERS):
            states = self._layer(states, f"encoder.layer.{layer}")
        return words, states

    def _layer(self, states: Array, name: str) -> Array:
        query, key, value = (
            self._linear(states, f"{name}.attention.self.{part}").reshape(len(states), base.HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        seen = softmax(query @ key.swapaxes(1, 2) * query.shape[-1] ** -0.5) @ value
        seen = self._linear(seen.swapaxes(0, 1).reshape(states.shape), f"{name}.attention.output.dense")
        states = self._normed(states + seen, f"{name}.attention.output")
        wide = self._linear(states, f"{name}.intermediate.dense")
        wide *= 0.5 + 0.5 * np.tanh(wide * (0.7978846 + 0.0356774 * wide * wide))  # GELU
        return self._normed(states + self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _normed(self, states: Array, name: str) -> Array:
        centred = states - states.mean(-1, keepdims=True)
        centred /= np.sqrt((centred * centred).mean(-1, keepdims=True) + 1e-12)
        return centred * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return raised / raised.sum(-1, keepdims=True)
