"""`python -m tests.releases` keeps this release's routes and a backup of a busy hotel, for later ones to open."""

from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from tests.throwaway import throwaway_database


def main():
    kept = Path(__file__).with_name(version("backdesk"))
    kept.mkdir()  # refuses to replace what a release stored
    with throwaway_database("config.settings"):
        import_module("tests.releases.contents").keep(kept)


if __name__ == "__main__":
    main()
