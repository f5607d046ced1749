"""The two networks as they are trained. hotel/reader/networks.py runs what they save."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as fn

from hotel.reader import base, labels
from hotel.reader.networks import NEIGHBOURS
from hotel.reader.tokens import BUCKETS, Token, hashed

RANK = 32
# Twice as fast where the processor has it, and far slower where it has not.
FAST = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
NGRAM_WIDTH, NGRAM_STATES = 48, 256


class Rows:
    """A batch's tokens stand in one run, so that no time goes on padding. This lays them out by message."""

    def __init__(self, lengths: Sequence[int]) -> None:
        self.lengths = torch.tensor(lengths)
        self.real = torch.arange(max(lengths)) < self.lengths[:, None]
        self.message, self.place = self.real.nonzero(as_tuple=True)
        self._flat = self.real.flatten().nonzero()[:, 0]

    def padded(self, run: Tensor, fill: float = 0.0) -> Tensor:
        blank = run.new_full((self.real.numel(), run.shape[-1]), fill)
        return blank.index_copy(0, self._flat, run).view(*self.real.shape, -1)

    def run(self, padded: Tensor) -> Tensor:
        return padded.reshape(self.real.numel(), -1).index_select(0, self._flat)

    def mean(self, run: Tensor) -> Tensor:
        return self.padded(run).sum(1) / self.lengths[:, None]

    def pooled(self, run: Tensor) -> Tensor:
        return torch.cat([self.mean(run), self.padded(run, -1e4).amax(1)], 1)


class Heads(nn.Module):
    def __init__(self, plain: int, width: int) -> None:
        super().__init__()
        self.intents = nn.Linear(2 * width, len(labels.INTENTS))
        self.topics = nn.Linear(2 * width, len(labels.TOPICS))
        self.facets = nn.Linear(2 * width, len(labels.FACETS))
        self.languages = nn.Linear(plain, len(labels.LANGUAGES))
        self.roles = nn.Linear(width, len(labels.ROLES))
        self.codes = nn.Linear(width, len(labels.CODES))
        nn.init.constant_(self.intents.bias, -4.0)  # nearly every label is absent from a message

    def forward(self, rows: Rows, plain: Tensor, states: Tensor, each: Tensor) -> dict[str, Tensor]:
        whole = fn.dropout(rows.pooled(states), 0.1, self.training)
        return {
            **{name: getattr(self, name)(whole) for name in ("intents", "topics", "facets")},
            **{name: getattr(self, name)(each) for name in ("roles", "codes")},
            "languages": self.languages(rows.mean(plain)),
        }


class Network(nn.Module):
    heads: Heads

    def tokens(self, text: str) -> list[Token]:
        raise NotImplementedError

    def rates(self) -> list[tuple[list[nn.Parameter], float]]:
        """Each group of parameters, with its highest learning rate."""
        raise NotImplementedError

    def learned(self) -> dict[str, Tensor]:
        return {name: value.detach().half() for name, value in self.named_parameters()}


class Ngrams(Network):
    def __init__(self) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.zeros(BUCKETS, NGRAM_WIDTH))
        self.near = nn.Linear((2 * NEIGHBOURS + 1) * NGRAM_WIDTH, NGRAM_STATES)
        self.whole = nn.Linear(2 * NGRAM_WIDTH, NGRAM_STATES)
        self.contexts = nn.Embedding.from_pretrained(torch.zeros(len(labels.CONTEXTS), NGRAM_STATES), freeze=False)
        self.heads = Heads(NGRAM_WIDTH, NGRAM_STATES)

    def tokens(self, text: str) -> list[Token]:
        return hashed(text)

    def rates(self) -> list[tuple[list[nn.Parameter], float]]:
        return [([self.table], 3e-2), ([one for one in self.parameters() if one is not self.table], 3e-3)]

    def learned(self) -> dict[str, Tensor]:
        scale = self.table.detach().abs().amax(1, keepdim=True).clamp(min=1e-3).div(127).half()
        table = (self.table.detach() / scale).round().clamp(-127, 127).to(torch.int8)
        return super().learned() | {"table": table, "scale": scale}

    def forward(self, messages: Sequence[Sequence[Token]], contexts: Tensor) -> dict[str, Tensor]:
        rows, tokens = Rows([len(message) for message in messages]), [one for message in messages for one in message]
        ids = torch.tensor([one for token in tokens for one in token.ids])
        starts = torch.tensor([0, *accumulate(len(token.ids) for token in tokens[:-1])])
        sizes = torch.tensor([len(token.ids) for token in tokens])[:, None]
        kept = fn.dropout(torch.ones(len(ids)), 0.35, self.training)
        words = fn.embedding_bag(ids, self.table, starts, mode="sum", per_sample_weights=kept) / sizes
        words = fn.dropout(words, 0.15, self.training)
        padded = fn.pad(rows.padded(words), (0, 0, NEIGHBOURS, NEIGHBOURS))
        near = torch.cat([padded[:, at : at + rows.real.shape[1]] for at in range(2 * NEIGHBOURS + 1)], 2)
        whole = self.whole(rows.pooled(words)) + self.contexts(contexts)
        states = (self.near(rows.run(near)) + whole.index_select(0, rows.message)).relu()
        return self.heads(rows, words, states, states)


class Encoder(Network):
    """The base stays as it is. Each of its matrices gains a product of two thin ones (LoRA), which is what is saved."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._tokenizer = base.Tokenizer(folder)
        self._base = load_file(folder / base.WEIGHTS)
        self._added: dict[str, nn.Parameter] = {}
        for name, value in self._base.items():
            if "LayerNorm" in name or (name.startswith("encoder") and name.endswith("bias")):
                self._added[name] = nn.Parameter(value.clone())
            elif name.startswith("encoder"):
                (outputs, inputs), stem = value.shape, name.removesuffix(".weight")
                self._added[f"{stem}.down"] = nn.Parameter(torch.randn(RANK, inputs) * inputs**-0.5)
                self._added[f"{stem}.up"] = nn.Parameter(torch.zeros(outputs, RANK))
                self._base[name] = value.to(FAST)
        self.added = nn.ParameterList(self._added.values())
        self.contexts = nn.Embedding.from_pretrained(torch.zeros(len(labels.CONTEXTS), base.WIDTH), freeze=False)
        self.heads = Heads(base.WIDTH, base.WIDTH)

    def tokens(self, text: str) -> list[Token]:
        return self._tokenizer(text)

    def rates(self) -> list[tuple[list[nn.Parameter], float]]:
        languages = list(self.heads.languages.parameters())
        heads = [one for name, one in self.heads.named_parameters() if not name.startswith("languages")]
        return [(list(self.added), 1.4e-3), ([*heads, self.contexts.weight], 6e-3), (languages, 2e-1)]

    def learned(self) -> dict[str, Tensor]:
        own = {name: value for name, value in super().learned().items() if not name.startswith("added")}
        return own | {name: value.detach().half() for name, value in self._added.items()}

    def forward(self, messages: Sequence[Sequence[Token]], contexts: Tensor) -> dict[str, Tensor]:
        rows = Rows([len(message) + 2 for message in messages])
        ids = [one for message in messages for one in (base.FIRST, *(token.ids[0] for token in message), base.LAST)]
        words = self._base[base.WORDS][ids]
        placed = words + self._base["embeddings.position_embeddings.weight"][rows.place]
        states = self._normed(placed + self._base["embeddings.token_type_embeddings.weight"][0], "embeddings")
        states = fn.dropout(states, 0.1, self.training) + self.contexts(contexts).index_select(0, rows.message)
        for layer in range(base.LAYERS):
            states = self._layer(rows, states, f"encoder.layer.{layer}")
        inner = (rows.place > 0) & (rows.place < rows.lengths[rows.message] - 1)
        return self.heads(rows, words, states, states[inner])

    def _layer(self, rows: Rows, states: Tensor, name: str) -> Tensor:
        query, key, value = (
            rows.padded(self._linear(states, f"{name}.attention.self.{part}").float())
            .unflatten(2, (base.HEADS, -1))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        seen = fn.scaled_dot_product_attention(query, key, value, rows.real[:, None, None, :])
        seen = self._linear(rows.run(seen.transpose(1, 2)), f"{name}.attention.output.dense")
        states = self._normed(states + seen, f"{name}.attention.output")
        wide = fn.gelu(self._linear(states, f"{name}.intermediate.dense"))
        return self._normed(states + self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, values: Tensor, name: str) -> Tensor:
        values = values.to(FAST)
        bias, down, up = (self._added[f"{name}.{part}"].to(FAST) for part in ("bias", "down", "up"))
        return fn.linear(values, self._base[f"{name}.weight"], bias).addmm_(values @ down.T, up.T)

    def _normed(self, states: Tensor, name: str) -> Tensor:
        weight, bias = (self._added[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return fn.layer_norm(states, (base.WIDTH,), weight, bias, 1e-12)
