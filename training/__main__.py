"""`make train`: builds the reader's weights from the corpus."""

import argparse
import sys
from pathlib import Path

import torch
from platformdirs import user_cache_path

from hotel.reader import base
from hotel.reader.networks import ENCODER, NGRAMS, WEIGHTS
from training import examples, fit, networks

SEED = 7
EPOCHS = {"ngrams": 14, "encoder": 4}
CACHE = user_cache_path("backdesk")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=list(EPOCHS), help="train one of the two models")
    parser.add_argument("--base", default=base.NAME, help="a folder that holds the base, if it is not to be fetched")
    parser.add_argument("--corpus", type=Path, default=examples.CORPUS)
    parser.add_argument("--into", type=Path, default=WEIGHTS, help="the folder for the weights")
    parser.add_argument("--epochs", type=int, help="passes over the corpus")
    parser.add_argument("--threads", type=int, default=2, help="another number rounds differently")
    asked = parser.parse_args()
    torch.set_num_threads(asked.threads)
    torch.set_flush_denormal(True)
    to_learn, to_calibrate = fit.split(examples.load(asked.corpus))
    for name in [asked.only] if asked.only else EPOCHS:
        torch.manual_seed(SEED)
        network = networks.Ngrams() if name == "ngrams" else networks.Encoder(base.fetch(asked.base, CACHE / "models"))
        fit.fit(network, to_learn, asked.epochs or EPOCHS[name], SEED, CACHE / "training")
        right = fit.calibrate(network, to_calibrate)
        fit.save(network, asked.into / (NGRAMS if name == "ngrams" else ENCODER))
        print(f"{name}: learned {len(to_learn):,} messages; every label right on {right:.1%} of {len(to_calibrate):,} more")
    return 0


if __name__ == "__main__":
    sys.exit(main())
