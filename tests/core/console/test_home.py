import pytest
from lxml import html

import config.home
from core.console import Step
from core.console.sections import gather
from core.profile import profile
from tests.pages import form_in, forms_in


@pytest.fixture
def admin(client, staff):
    client.force_login(staff())
    return client


def links(page):
    return html.fromstring(page.text).xpath("//*[@aria-label='Set-up']//a/@href")


@pytest.mark.parametrize(("done", "shown"), [(0, 12), (7, 12), (8, 4), (11, 1), (12, 0)])
def test_a_checklist_that_is_nearly_done_shows_only_what_is_left(done, shown, admin, monkeypatch):
    steps = [Step(f"Step {number}", number < done, f"/{number}/") for number in range(12)]
    monkeypatch.setattr(config.home, "gather", lambda hook, *_: steps if hook == "checklist" else [])
    page = admin.get("/admin/")
    assert (len(links(page)), "What needs a person now" in page.text) == (shown, shown < 12)


def test_it_can_be_dismissed_and_brought_back_and_that_confirms_nothing(admin):
    page = form_in(admin.get("/admin/"), "hide").send(hide="")
    assert (links(page), profile().confirmed_at) == ([], None)
    assert links(next(form for form in forms_in(page) if form.action == "/admin/checklist/").send())


def test_each_import_step_opens_its_own_importer(admin):
    steps = [step for step in gather("checklist") if step.title.startswith("Import")]
    assert {step.title: admin.get(step.url).context["kind"].name for step in steps} == {
        "Import your rooms": "rooms",
        "Import reservations": "reservations",
        "Import the guest handbook": "handbook",
        "Import your vendors": "vendors",
        "Import open orders": "orders",
        "Import contract terms": "terms",
        "Import past decisions": "history",
    }
