from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from config import heartbeat
from core.llm.ledger import model_settings
from core.models import AuditEntry
from memory.services import retain_many
from tests.llm.server import MODELS, calls, fails, says
from tests.memory.factories import NOW, meridian

pytestmark = pytest.mark.django_db
WELL = (says({"ready": True}), calls("report", ready=True))


@pytest.fixture(autouse=True)
def _running(db, settings):
    settings.EMBEDDING_MODEL = ""
    heartbeat.beat("worker")


@pytest.fixture
def parts(staff, api_as):
    api = api_as(staff("housekeeping"))
    return lambda: {
        part["name"]: (part["using"], part["health"]) for part in api.get("/api/v1/status/").json()["parts"]
    }


def doctor():
    said = StringIO()
    try:
        call_command("doctor", stdout=said)
    except CommandError as error:
        return f"{said.getvalue()}{error}", False
    return said.getvalue(), True


def test_with_nothing_set_up_all_is_well(parts, client, staff):
    assert parts()["planner"] == parts()["memory"] == ("built-in", "ok")
    said, well = doctor()
    assert (well, "pictures" in said) == (True, True)
    client.force_login(staff("admin"))
    assert "bd-banner warn" not in client.get("/admin/status/").text


def test_a_dead_worker_is_on_every_page(parts, client, staff):
    heartbeat.forget("worker")
    client.force_login(staff("front_desk"))
    assert "The worker is not running" in client.get("/admin/").text
    assert parts()["worker"] == ("not running", "down")
    assert "backdesk up" in doctor()[0]


def test_usage_is_counted_and_a_spent_budget_shows(groq, parts, staff, api_as):
    groq.will(fails(500), *WELL)
    assert doctor()[1]
    api = api_as(staff("admin"))
    (usage,) = api.get("/api/v1/status/").json()["usage_today"]
    stored = api.get("/api/v1/model-calls/").json()["results"]
    assert (usage["calls"], usage["failures"], parts()["planner"]) == (3, 1, (MODELS[0], "ok"))
    assert usage["tokens"] == sum(call["prompt_tokens"] + call["completion_tokens"] for call in stored) > 0
    assert api.patch("/api/v1/model-settings/", {"daily_tokens": 10}).json() == {"own_words": True, "daily_tokens": 10}
    assert parts()["planner"] == ("built-in", "degraded")


@pytest.mark.parametrize(("variable", "value"), [("GROQ_API_KEY", "gsk_wrong"), ("GROQ_MODEL", "llama3-8b-8192")])
def test_the_doctor_names_the_variable_to_fix(groq, monkeypatch, parts, client, staff, variable, value):
    with monkeypatch.context() as wrong:
        wrong.setenv(variable, value)
        said, well = doctor()
    assert (well, f"Set {variable}" in said, "gsk_" in said) == (False, True, False)
    client.force_login(staff("admin"))
    assert "stands in for the model" in client.get("/admin/").text
    groq.will(*WELL)
    assert (doctor()[1], parts()["planner"]) == (True, (MODELS[0], "ok"))


def test_a_stopped_hindsight_and_its_backlog_show(groq, monkeypatch, parts, client, staff):
    groq.close()  # which leaves a port of our own that nothing listens on
    monkeypatch.delenv("GROQ_API_KEY")
    monkeypatch.setenv("HINDSIGHT_URL", groq.url)
    retain_many(meridian(), now=NOW)
    said, well = doctor()
    assert (well, "HINDSIGHT_URL" in said, parts()["memory"]) == (False, True, ("built-in", "degraded"))
    client.force_login(staff("admin"))
    page = client.get("/admin/status/").text
    assert ("Waiting to be mirrored: 8." in page, "Hindsight is not answering" in page) == (True, True)


def test_the_doctor_tries_the_mail_server(groq, monkeypatch, settings):
    groq.close()
    monkeypatch.delenv("GROQ_API_KEY")
    settings.MAIL_IS_SET_UP, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = groq.server_address
    assert doctor()[0].endswith("Down: mail.")


def test_only_an_administrator_changes_the_settings(client, staff, api_as):
    clerk, change = staff("ap_clerk"), {"daily_tokens": 5}
    client.force_login(clerk)
    client.post("/admin/status/", change)
    assert api_as(clerk).patch("/api/v1/model-settings/", change).status_code == 403
    assert api_as(clerk).post("/api/v1/status/rebuild-memory/").status_code == 403
    assert model_settings().own_words
    client.force_login(admin := staff("admin"))
    client.post("/admin/status/", change)
    assert (model_settings().own_words, model_settings().daily_tokens) == (False, 5)
    assert AuditEntry.objects.filter(action="model_settings.changed").count() == 1
    assert api_as(admin).post("/api/v1/status/rebuild-memory/").json()["error"]["code"] == "no_hindsight"
