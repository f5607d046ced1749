import json
import shutil
from decimal import Decimal
from io import StringIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.conf import settings as configured
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django_q.models import OrmQ

import hotel.demo
import invoices.demo
from config.database import Database
from config.management.commands import restore
from core.discovery import APPS
from core.errors import Refusal
from core.models import AuditEntry, Profile, User
from core.people import create_first_login, save_colleague
from core.profile import forget_profile, update_profile
from core.queue import enqueue
from core.webhooks.sending import deliver
from invoices.contracts.selectors import state_of, waiting_contracts
from invoices.contracts.services import adopt_contract
from invoices.mailbox.models import Mail, Mailbox
from tests.invoices.papers.post import pdf, send, xml

pytestmark = pytest.mark.django_db(transaction=True)
RELEASED = Path(__file__).parents[1] / "releases/1.0.0/backup.zip"
PAPER_TABLES = (
    *("Paper", "Pages", "Layout", "Trust", "Companion", "Adoption", "Price", "BilledPrice"),
    *("Mailbox", "Mail", "MailAttachment", "MailSighting"),
)


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def everything():
    """Each of our tables as PostgreSQL prints it."""
    tables = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label in APPS:
                cursor.execute(f"SELECT to_jsonb(t)::text FROM {model._meta.db_table} t ORDER BY 1")
                tables[model._meta.label] = [row for (row,) in cursor if "backup.restored" not in row]
    return tables


def queued():
    return [(entry.func(), entry.task["args"]) for entry in OrmQ.objects.order_by("id")]


def add_colleague(username, **fields):
    return save_colleague(username=username, actor=None, now=timezone.now(), **fields)


def rewrite(path, change):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(manifest, members)
    with ZipFile(path, "w") as archive:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)


def fill_what_the_demo_leaves_empty():
    now, contract = timezone.now(), waiting_contracts().get()
    prices = [{"description": "Rye loaf", "unit_price": Decimal("3.80")}]
    seen = state_of(contract)
    adopt_contract(paper_id=contract.pk, seen=seen, effective_from=now.date(), prices=prices, actor=None, now=now)
    send(pdf(), xml())
    mailbox = Mailbox.objects.create(name="INBOX", start_date=now.date())
    mailbox.sightings.create(uid=1, mail=Mail.objects.earliest("id"))


def test_everything_comes_back_originals_and_waiting_tasks_included(tmp_path):
    path, sample = tmp_path / "hotel backup.zip", next((configured.SEEDS_DIR / "samples").glob("*.pdf"))
    invoices.demo.load(now=timezone.now())
    hotel.demo.load(now=timezone.now())
    invoices.demo.load_post(now=timezone.now())
    fill_what_the_demo_leaves_empty()
    run("review", sample)
    add_colleague("ap9", name="Tab\there\\N 李")
    enqueue(deliver, 41)
    before, waiting = everything(), queued()
    assert [label for label in PAPER_TABLES if not before[f"invoices.{label}"]] == []
    assert sample.read_bytes().hex() in str(before)
    run("backup", path)
    assert (path.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o600, [path])

    later = add_colleague("later")
    with pytest.raises(CommandError, match="--replace"):
        run("restore", path)
    said = run("restore", path, "--replace")

    assert everything() == before
    assert queued() == waiting != []
    assert add_colleague("next").id == later.id  # sequences carry on from the backup
    with ZipFile(said.partition("saved in ")[2].partition(".\n")[0]) as set_aside:
        assert b"later" in set_aside.read("tables/core_user.tsv")


def test_a_backup_with_an_older_schema_is_migrated_forward(tmp_path):
    add_colleague("ap1")
    run("backup", tmp_path / "old.zip")

    def before_the_hotel_app(manifest, _):
        manifest["migrations"] = [step for step in manifest["migrations"] if step[0] != "hotel"]
        manifest["tables"] = [table for table in manifest["tables"] if not table["name"].startswith("hotel_")]

    rewrite(tmp_path / "old.zip", before_the_hotel_app)
    run("restore", tmp_path / "old.zip")
    executor = MigrationExecutor(connection)
    assert executor.migration_plan(executor.loader.graph.leaf_nodes()) == []
    assert (User.objects.get().username, apps.get_model("hotel.Stay").objects.count()) == ("ap1", 0)


def test_a_backup_that_cannot_be_used_changes_nothing(tmp_path):
    path = tmp_path / "backup.zip"
    add_colleague("ap1")
    run("backup", path)
    add_colleague("ap2")
    good, before = path.read_bytes(), everything()

    def lose_the_staff(manifest, members):
        # Found only after every table has been dropped. The other apps would just take longer to rebuild.
        manifest["migrations"] = [
            step for step in manifest["migrations"] if step[0] in ("contenttypes", "auth", "core")
        ]
        manifest["tables"] = [table for table in manifest["tables"] if table["name"] == "core_user"]
        members["tables/core_user.tsv"] = b""

    faults = {
        "0 rows, not 1": lose_the_staff,
        "newer release": lambda manifest, _: manifest["migrations"].append(["core", "9999_future"]),
        "Add --demo": lambda manifest, _: manifest.update(is_demo=True),
    }
    for cause, change in faults.items():
        path.write_bytes(good)
        rewrite(path, change)
        with pytest.raises(CommandError, match=cause):
            run("restore", path)
    path.write_bytes(good[:-200])
    with pytest.raises(CommandError, match="damaged"):
        run("restore", path)
    assert everything() == before
    assert not AuditEntry.objects.filter(action="backup.restored").exists()


def test_restore_waits_for_nobody_else_to_be_connected(tmp_path):
    add_colleague("ap1")
    run("backup", tmp_path / "backup.zip")
    other = connection.copy()
    other.ensure_connection()
    try:
        with pytest.raises(CommandError, match="Stop Backdesk"):
            run("restore", tmp_path / "backup.zip")
    finally:
        other.close()


def test_a_database_that_was_never_used_replaces_no_backup_and_reports_no_success(tmp_path):
    good, new = tmp_path / "good.zip", tmp_path / "new.zip"
    shutil.copy(RELEASED, good)

    def refuses(path, cause):
        with pytest.raises(CommandError, match=cause):
            run("backup", path)

    for start in (lambda: None, create_first_login):
        start()
        refuses(good, "never been used")
        refuses(new, "never been used")
    run("token", "books", "--role", "ap_clerk")
    refuses(good, "only colleagues and tokens")
    assert (good.read_bytes(), new.exists()) == (RELEASED.read_bytes(), False)


def test_a_backup_replaces_the_last_one_unless_it_is_the_demos(tmp_path):
    path = tmp_path / "backup.zip"
    update_profile(name="Quay House", actor=None, now=timezone.now())
    run("backup", path)
    add_colleague("ap1")
    assert "Saved" in run("backup", path)
    Profile.objects.update(is_demo=True)
    forget_profile()
    with pytest.raises(CommandError, match="real hotel"):
        run("backup", path)


def test_the_demos_backup_goes_into_an_empty_demo_and_a_real_one_does_not(tmp_path):
    path, database = tmp_path / "backup.zip", Database("postgresql:///unused", demo=True, server=None)
    add_colleague("ap1")
    run("backup", path)
    command = restore.Command()
    command.database = database
    with pytest.raises(CommandError, match="out of the demo"):
        call_command(command, str(path))

    rewrite(path, lambda manifest, _: manifest.update(is_demo=True))
    database._bring_up_to_date(load_demo=command.needs_demo)
    call_command(command, str(path), stdout=StringIO())
    assert AuditEntry.objects.filter(action="backup.restored").exists()


def test_two_names_of_release_one_that_differ_only_in_capitals_both_survive(tmp_path, client):
    path = tmp_path / "old.zip"
    shutil.copy(RELEASED, path)

    def rename(_, members):
        rows = members["tables/core_user.tsv"]
        members["tables/core_user.tsv"] = rows.replace(b"\tfirst\t", b"\tmaria\t").replace(b"\tsecond\t", b"\tMaria\t")

    rewrite(path, rename)
    run("restore", path)
    for name in ("maria", "Maria"):
        user = User.objects.get(username=name)
        save_colleague(user_id=user.id, password=f"harbour-lamp-{user.id}", actor=None, now=timezone.now())
        client.post("/admin/login/", {"username": name, "password": f"harbour-lamp-{user.id}"})
        assert client.get("/admin/").context["user"] == user
    with pytest.raises(Refusal, match="already exists"):
        add_colleague("MARIA")
    assert not save_colleague(user_id=user.id, username="maria.k", actor=None, now=timezone.now()).is_namesake
