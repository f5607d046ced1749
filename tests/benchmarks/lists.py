"""Every console list and API list over HTTP, at ten and at a hundred copies of a busy demo."""

from contextlib import ExitStack, closing
from functools import partial
from itertools import repeat
from operator import truediv

from django.conf import settings
from django.test import Client
from django.utils import timezone

from core.people import issue_token
from tests.benchmarks.rig import Http, settle, use
from tests.benchmarks.timing import Result, shown, side_by_side
from tests.copies import copy_everything
from tests.lists.busy_hotel import busy_hotel
from tests.lists.routes import api_lists, console_lists

AT_MOST = 2


def at_ten_times(rig):
    with ExitStack() as stack:
        small = stack.enter_context(rig.database())
        admin, browser = busy_hotel(), Client(SERVER_NAME="localhost")
        browser.force_login(admin, "django.contrib.auth.backends.ModelBackend")
        cookie = f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"
        _, token = issue_token(user=admin, actor=None, now=timezone.now())
        console = console_lists(browser)
        large = stack.enter_context(rig.database(like=small))
        clients = []
        for database, size in ((large, 100), (small, 10)):
            use(database)
            copy_everything(size - 1)
            settle()
            clients.append(stack.enter_context(closing(Http(stack.enter_context(rig.serving(database))))))
        for work, paths in (("Console lists", console), ("API lists", api_lists())):
            ratios = {}
            for path in paths:
                sides = [repeat(partial(http, path, token, Cookie=cookie)) for http in clients]
                more, fewer = side_by_side(*sides, rounds=7, warm_up=1)
                ratios[path] = more / fewer
                longer = truediv(*(len(next(side)()) for side in sides))
                times = f"{ratios[path]:5.2f}× {shown(more):>8} {shown(fewer):>8}"
                print(f"   {times}  {path}, {longer:.1f}× as long in bytes", flush=True)
            yield summary(work, ratios)


def summary(work, ratios):
    over = [f"`{path}` {ratio:.1f}×" for path, ratio in ratios.items() if ratio > AT_MOST]
    worst = max(ratios, key=ratios.get)
    detail = ", ".join(over) or f"the worst is `{worst}`, {ratios[worst]:.2f}×"
    measured = f"**{len(ratios) - len(over)} of {len(ratios)}** within {AT_MOST}× ({detail})"
    return Result(f"{work} at ten times the rows", measured, f"at most {AT_MOST}×", not over)
