"""The product's settings, with the baselines' routes added."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.bare"
