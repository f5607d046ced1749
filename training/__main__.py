"""`make train`: builds the reader's weights from the corpus."""

import argparse
import sys
from pathlib import Path
from random import Random

import torch
from platformdirs import user_cache_path

from hotel.reader import base
from hotel.reader.networks import ENCODER, NGRAMS, WEIGHTS, Ngrams
from training import examples, fit, networks
from training.retractions import retractions

SEED = 7
WRITTEN = ("broad", "hard", "close", "everyday")
MOST = (*WRITTEN, "retractions", *["mended"] * 3)
PLAIN = ("plain",) * 2
ALL = (*MOST, *PLAIN, "times")
# Each pass: the parts of the corpus, and the share of the learning rate at its start and end.
PASSES: dict[str, list[tuple[tuple[str, ...], tuple[float, float]]]] = {
    "ngrams": [(ALL, (1 - number / 8, 1 - (number + 1) / 8)) for number in range(8)],
    "encoder": [
        (("broad", "hard"), (1.0, 1.0)),
        (("broad", "hard", "close"), (1.0, 1.0)),
        (("hard", "close"), (0.65, 0.55)),
        (("broad", "hard", "close"), (0.55, 0.4)),
        (("close", "everyday"), (0.4, 0.35)),
        (MOST, (0.35, 0.17)),
        ((*MOST, *PLAIN), (0.35, 0.25)),
        ((*ALL, "times"), (0.25, 0.01)),
        (("sample", "plain", "mended", "mended", *["last"] * 4), (0.08, 0.01)),
    ],
}
CACHE = user_cache_path("backdesk")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=list(PASSES), help="train one model; the encoder needs the other's weights")
    parser.add_argument("--base", default=base.NAME, help="a folder that holds the base, if it is not to be fetched")
    parser.add_argument("--into", type=Path, default=WEIGHTS, help="the folder for the weights")
    parser.add_argument("--passes", type=int, help="stop after this many, for a quick trial")
    parser.add_argument("--threads", type=int, default=1, help="another number rounds differently")
    asked = parser.parse_args()
    torch.set_num_threads(asked.threads)
    torch.set_flush_denormal(True)
    parts = {folder.name: fit.split(examples.load(folder)) for folder in sorted(examples.CORPUS.iterdir())}
    written = [one for part in WRITTEN for one in parts[part][0]]
    parts["retractions"] = retractions(written, Random(SEED)), []
    parts["sample"] = Random(SEED).sample(written + parts["retractions"][0] + parts["times"][0], 8_000), []
    for name in [asked.only] if asked.only else PASSES:
        torch.manual_seed(SEED)
        network = networks.Ngrams() if name == "ngrams" else networks.Encoder(base.fetch(asked.base, CACHE / "models"))
        fitting = fit.Fitting(network, SEED, CACHE / "training")
        for chosen, pace in PASSES[name][: asked.passes]:
            fitting.take_pass([one for part in chosen for one in parts[part][0]], pace)
        fitting.finish()
        aside = [one for _, kept in parts.values() for one in kept]
        right = fit.calibrate(network, aside, Ngrams(asked.into) if name == "encoder" else None)
        fit.save(network, asked.into / (NGRAMS if name == "ngrams" else ENCODER))
        print(f"{name}: every label right on {right:.1%} of the {len(aside):,} messages that were kept aside")
    return 0


if __name__ == "__main__":
    sys.exit(main())
