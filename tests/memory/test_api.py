import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from memory.services import retain_many
from tests.memory.factories import NOW, decided, meridian

pytestmark = pytest.mark.django_db


@pytest.fixture
def api(staff, api_as):
    retain_many([*meridian(), decided("2026-05-01", vendor="KES", text="<b>Rush</b> job")], now=NOW)
    return api_as(staff("admin"))


def test_list_recall_and_reflect(api):
    assert len(api.get("/api/v1/memories/?tag=vendor:MER&withdrawn=false").json()["results"]) == 8
    recalled = api.get("/api/v1/memories/recall/?vendor=MER&finding=freight&limit=2").json()["results"]
    assert [memory["true_date"] for memory in recalled] == ["2026-08-01", "2026-07-12"]
    reflection = api.get("/api/v1/memories/reflect/?vendor=MER&finding=freight").json()
    assert [(phase["what"], len(phase["memories"])) for phase in reflection["phases"]] == [
        ("approve", 5),
        ("term", 1),
        ("clean", 2),
    ]


def test_bad_questions_and_other_roles_are_refused(api, staff, api_as):
    refused = api.get("/api/v1/memories/recall/?as_of=soon")
    assert (refused.status_code, "as_of" in refused.text) == (400, True)
    assert api_as(staff("housekeeping")).get("/api/v1/memories/reflect/").status_code == 403


def test_the_console_searches_by_word_and_tag(api, client, staff):
    client.force_login(staff("admin"))
    page = client.get("/admin/memory/memory/?q=vendor:KES+jobs").text
    assert "&lt;b&gt;Rush" in page
    assert "included in the price" not in page


@pytest.mark.parametrize("route", ["/api/v1/memories/", "/admin/memory/memory/"])
def test_lists_take_a_constant_number_of_queries(api, client, staff, route):
    client.force_login(staff("admin"))

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert (api if "api" in route else client).get(route).status_code == 200
        return sum("memory_memory" in query["sql"] for query in made)

    few = queries()
    retain_many([decided(f"2025-01-{day:02}") for day in range(1, 29)], now=NOW)
    assert queries() == few
