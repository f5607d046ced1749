"""Trains one network, calibrates its confidence, and saves what it learned."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from safetensors.torch import save as serialised
from torch import Tensor
from torch.nn import functional as fn
from tqdm import tqdm

from hotel.reader import labels
from hotel.reader.networks import Ngrams
from hotel.reader.tokens import WINDOW, Token
from training.examples import Example
from training.networks import Network
from training.variation import varied

BATCH = 32
_UNKNOWN = -100  # no label, and so no loss


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Three in a hundred are kept to calibrate on: in runs of ten, since close pairs stand side by side."""
    kept = [at // 10 % 33 == 7 for at in range(len(examples))]
    return (
        [one for one, aside in zip(examples, kept, strict=True) if not aside],
        [one for one, aside in zip(examples, kept, strict=True) if aside],
    )


class Fitting:
    """Takes a network through passes. A stopped one goes on from its checkpoint; a finished one is skipped."""

    def __init__(self, network: Network, seed: int, checkpoints: Path) -> None:
        self.network, self.random, self.checkpoints = network, Random(seed), checkpoints
        groups = network.rates()
        self.rates, self.learning = [rate for _, rate in groups], [one for group, _ in groups for one in group]
        self.optimiser = torch.optim.AdamW([{"params": group} for group, _ in groups], weight_decay=0.01, fused=True)
        # The mean of the last few hundred steps' weights reads better than those of the very last.
        self.mean, self.steps = [one.detach().clone() for one in self.learning], 0
        self.history = hashlib.sha256(repr([network, self.rates]).encode())
        checkpoints.mkdir(parents=True, exist_ok=True)

    def take_pass(self, examples: Sequence[Example], pace: tuple[float, float]) -> None:
        """`pace` is the share of the full learning rate at its start and at its end."""
        shown = varied(examples, self.random)
        told = [(one.text, one.context, sorted(one.intents), one.topic, sorted(one.facets), one.marks) for one in shown]
        self.history.update(repr([pace, told]).encode())
        checkpoint, steps = self.checkpoints / f"{self.history.hexdigest()[:16]}.pt", len(shown) // BATCH
        first, recent = self._restore(checkpoint), 0.0
        progress = tqdm(range(first, steps), type(self.network).__name__, steps, initial=first, mininterval=20)
        for step in progress:
            loss = self._step(shown[step * BATCH : (step + 1) * BATCH], pace[0] + (pace[1] - pace[0]) * step / steps)
            recent += (loss - recent) / min(step - first + 1, 100)
            progress.set_postfix(loss=f"{recent:.3f}", refresh=False)
            if step % 200 == 199 or step == steps - 1:
                self._store(checkpoint, step + 1)

    def finish(self) -> None:
        with torch.no_grad():
            for one, mean in zip(self.learning, self.mean, strict=True):
                one.copy_(mean)

    def _step(self, batch: Sequence[Example], pace: float) -> float:
        self.steps += 1
        for group, rate in zip(self.optimiser.param_groups, self.rates, strict=True):
            group["lr"] = rate * min(pace, self.steps / 100)
        loss = _loss(*_run(self.network.train(), batch))
        self.optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.learning, 3.0)
        self.optimiser.step()
        for one, mean in zip(self.learning, self.mean, strict=True):
            mean.lerp_(one.detach(), max(0.004, 1 / self.steps))
        return loss.item()

    def _store(self, checkpoint: Path, done: int) -> None:
        state = self.network.state_dict(), self.optimiser.state_dict(), self.mean, torch.get_rng_state()
        torch.save((done, self.steps, *state), checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)

    def _restore(self, checkpoint: Path) -> int:
        if not checkpoint.exists():
            return 0
        done, self.steps, weights, moments, self.mean, dice = torch.load(checkpoint)
        self.network.load_state_dict(weights)
        self.optimiser.load_state_dict(moments)
        torch.set_rng_state(dice)
        return done


def calibrate(network: Network, examples: Sequence[Example], beside: Ngrams | None) -> float:
    """Scale the intents' logits so that 0.9 is right nine times in ten. Gives the share that is wholly right.

    The same fit finds how far to trust the model that reads `beside` this one.
    """
    network.eval()
    with torch.no_grad():
        runs = [_run(network, examples[at : at + BATCH]) for at in range(0, len(examples), BATCH)]
    own, truth = (torch.cat([run[side]["intents"] for run in runs]) for side in (0, 1))
    other = torch.tensor([beside.intents(one.text, one.context).tolist() for one in examples]) if beside else 0 * own
    line = torch.tensor([1.0, 0.0, 0.0], requires_grad=True)
    optimiser = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def logits() -> Tensor:
        return own * line[0] + line[1] + other * line[2]

    def misfit() -> Tensor:
        optimiser.zero_grad()
        loss = fn.binary_cross_entropy_with_logits(logits(), truth, reduction="sum")
        loss.backward()
        return loss

    optimiser.step(misfit)
    with torch.no_grad():
        network.heads.intents.weight.mul_(line[0])
        network.heads.intents.bias.mul_(line[0]).add_(line[1])
        if beside:
            network.trust = torch.nn.Parameter(line[2:].clone())
        return ((logits() > 0) == truth.bool()).all(1).float().mean().item()


def save(network: Network, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(serialised(network.learned()))


def _run(network: Network, batch: Sequence[Example]) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """What the network says of a batch, and what is true."""
    messages = [network.tokens(one.text)[:WINDOW] for one in batch]
    said = network(messages, torch.tensor([labels.CONTEXTS.index(one.context) for one in batch]))
    spans = [_span(token, one) for one, message in zip(batch, messages, strict=True) for token in message]
    truth = {
        "intents": [[float(name in one.intents) for name in labels.INTENTS] for one in batch],
        "topics": [labels.TOPICS.index(one.topic) if one.topic else _UNKNOWN for one in batch],
        "facets": [[float(name in one.facets) for name in labels.FACETS] for one in batch],
        "languages": [labels.LANGUAGES.index(one.language) for one in batch],
        "roles": [role for role, _ in spans],
        "codes": [code for _, code in spans],
    }
    return said, {name: torch.tensor(values) for name, values in truth.items()}


def _span(token: Token, example: Example) -> tuple[int, int]:
    for mark in example.marks:
        if token.start < mark.end and mark.start < token.end:
            return labels.ROLES.index(mark.role), labels.CODES.index(mark.code) if mark.code else _UNKNOWN
    return 0, _UNKNOWN


def _loss(said: dict[str, Tensor], truth: dict[str, Tensor]) -> Tensor:
    def any_of(name: str) -> Tensor:
        return fn.binary_cross_entropy_with_logits(said[name], truth[name], reduction="none").sum(1)

    def one_of(name: str) -> Tensor:
        return fn.cross_entropy(said[name], truth[name], reduction="sum")

    asked = truth["topics"] != _UNKNOWN
    # Ranking the labels against each other teaches faster than judging each one alone.
    ranking = fn.cross_entropy(
        said["intents"], truth["intents"] / truth["intents"].sum(1, keepdim=True), reduction="sum"
    )
    total = ranking + any_of("intents").sum() + any_of("facets")[asked].sum() + one_of("topics")
    return (total + 0.3 * one_of("languages") + 0.5 * (one_of("roles") + one_of("codes"))) / len(asked)
