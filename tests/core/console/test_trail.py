import pytest
from django.db import transaction
from django.utils import timezone
from lxml import html

from conversations.context.models import UserMemory
from core import audit, people
from core.models import AuditEntry
from hotel.services.stays import move_stay
from invoices.services.vendors import save_vendor
from tests.hotel.factories import RoomFactory, StayFactory

TRAIL = "/admin/core/auditentry/"


@pytest.fixture
def admin(client, staff):
    user = staff(name="Ada Admin")
    client.force_login(user)
    return user


@pytest.fixture
def jorg(admin):
    now = timezone.now()
    user = people.save_colleague(username="jm", name="Jörg Müller", roles=["ap_clerk"], actor=admin, now=now)
    people.issue_token(user=user, actor=admin, now=now)
    save_vendor(values={"code": "KES", "name": "Kestrel <i>Foods</i>"}, actor=user, now=now)
    save_vendor(values={"code": "ALD", "name": "Alder"}, actor=admin, now=now)
    return user


def links(page):
    return {link.text: link.get("href") for link in html.fromstring(page.text).xpath("//td//a[@class='bd-link']")}


def test_the_trail_names_people_and_records_and_links_to_them(client, admin, jorg):
    stay, room = StayFactory(), RoomFactory()
    move_stay(stay_id=stay.pk, room=room.number, actor=admin, now=timezone.now())
    found = links(client.get(TRAIL))
    assert found["Colleague: Jörg Müller"] == f"/admin/core/user/{jorg.pk}/change/"
    assert {"Vendor: Kestrel <i>Foods</i>", "Ada Admin", stay.room.number, room.number} <= found.keys()
    assert f"/admin/hotel/stay/{stay.pk}/" in found.values()
    pages = [*found.values(), f"{TRAIL}{AuditEntry.objects.latest('id').pk}/change/"]
    assert [url for url in pages if client.get(url).status_code != 200] == []


def test_it_is_searched_by_person_and_by_record(client, admin, jorg, api_as):
    def actions(words):
        return sorted(entry.action for entry in client.get(TRAIL, {"q": words}).context["cl"].result_list)

    theirs = ["colleague.added", "token.issued", "vendor.added"]
    assert (actions("muller"), actions("jorg vendor"), actions("kestrel")) == (theirs, theirs[2:], theirs[2:])
    assert actions("nobody") == []
    rows = api_as(admin).get("/api/v1/audit/", {"person": "jorg muller"}).json()["results"]
    assert [row["action"] for row in rows] == theirs
    assert (rows[2]["actor_name"], rows[2]["target_name"]) == ("Jörg Müller", "Vendor: Kestrel <i>Foods</i>")


def test_a_private_or_vanished_record_stays_a_number(client, admin):
    now = timezone.now()
    with transaction.atomic():
        note = UserMemory.objects.create(user=admin, kind="note", text="My own secret", stated_at=now)
        audit.record("user_memory.stated", note, actor=admin, now=now)
        AuditEntry.objects.create(at=now, action="x", target_type="invoices.vendor", target_id=987654)
        AuditEntry.objects.create(at=now, action="x", target_type="gone.kind", target_id=3)
    page = client.get(TRAIL).text
    assert ("My own secret" in page, "Vendor 987654" in page, "gone.kind 3" in page) == (False, True, True)
