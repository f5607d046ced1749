"""The `backdesk` command: Django's management commands, with the database there when one needs it."""

import gc
import logging
import multiprocessing
import os
import sys
import textwrap
from contextlib import suppress
from importlib.metadata import version
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility, get_commands, load_command_class
from django.db import OperationalError

from config import disk
from config.database import Database, first_line
from config.errors import StartError
from core.discovery import APPS

# Django's own commands cannot say for themselves what they need.
WITHOUT_DATABASE = {"check", "collectstatic", "diffsettings", "findstatic", "sendtestemail", "spectacular"}
WITHOUT_MIGRATING = {"dbshell", "makemigrations", "migrate", "showmigrations", "sqlmigrate", "squashmigrations"}
SERVICES = {"serve", "worker"}
ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000  # Python's own 700 spends a sixth of a first start on collecting nothing


def main() -> int:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        _run(sys.argv[1:])
    except (StartError, ImproperlyConfigured) as error:
        print(f"backdesk: {error}{_disk_note()}", file=sys.stderr)
        return 1
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        print(f"backdesk: the database failed: {first_line(error)}{_disk_note()}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _disk_note() -> str:
    """A full disk shows itself as any number of other failures."""
    return f" {disk.FULL} {disk.FIX}" if disk.is_full() else ""


def _run(arguments: list[str]) -> None:
    """Run one command. A command class may set `needs_database`, `needs_migrations` or `needs_demo` to False."""
    demo = "--demo" in arguments
    argv = ["backdesk", *(argument for argument in arguments if argument != "--demo")]
    name = argv[1] if len(argv) > 1 else "help"
    if name in ("version", "--version"):
        print(f"Backdesk {version('backdesk')}")
        return

    _check_environment()
    database = Database.from_environment(demo=demo)
    os.environ["DATABASE_URL"] = database.url
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    if name in ("help", "--help", "-h") and len(argv) <= 2:
        _list_commands()
        return
    if name not in get_commands():
        ManagementUtility(argv).execute()  # one command's help, or a suggestion for a mistyped name
        return

    if name in SERVICES:  # their output is a log, so a crash too is one JSON line, without secrets
        sys.excepthook = lambda *error: logging.getLogger(__name__).critical("%s crashed", name, exc_info=error)
    command = load_command_class(get_commands()[name], name)
    command.database = database  # type: ignore[attr-defined]
    if not getattr(command, "needs_database", name not in WITHOUT_DATABASE):
        command.run_from_argv(argv)
        return
    _check_arguments(command, argv)
    migrate = getattr(command, "needs_migrations", name not in WITHOUT_MIGRATING)
    with database.opened(migrate=migrate, load_demo=getattr(command, "needs_demo", True)):
        command.run_from_argv(argv)
        for child in multiprocessing.active_children():  # `qcluster` returns while its cluster works on
            child.join()


def _list_commands() -> None:
    """Ours alone: Django's own list buries them among forty others."""
    print("usage: backdesk COMMAND [--demo] [OPTIONS]\n")
    for name, app in sorted(get_commands().items()):
        if app in APPS:
            summary = load_command_class(app, name).help
            print(textwrap.fill(summary, 100, initial_indent=f"  {name:<15} ", subsequent_indent=" " * 18))
    print("\n--demo runs a command on the demo's database. `backdesk help COMMAND` gives a command's options.")
    print("Django's commands work too; `backdesk help --commands` lists them.")


def _check_environment() -> None:
    if zone := os.environ.get("BACKDESK_TIME_ZONE"):
        try:
            ZoneInfo(zone)
        except (KeyError, ValueError, OSError):
            raise StartError(f"BACKDESK_TIME_ZONE is {zone!r}, which is not a zone such as Europe/Istanbul.") from None
    if url := os.environ.get("BACKDESK_PUBLIC_URL"):
        with suppress(ValueError):
            if urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname:
                return
        raise StartError(f"BACKDESK_PUBLIC_URL is {url!r}, which is not an address such as https://desk.example.com.")


def _check_arguments(command: BaseCommand, argv: list[str]) -> None:
    """Exit on --help or a mistake, before any database is started."""
    parser = command.create_parser(argv[0], argv[1])
    parser.called_from_command_line = True
    parser.parse_args(argv[2:])


if __name__ == "__main__":
    sys.exit(main())
