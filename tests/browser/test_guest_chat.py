"""The guest's page on a phone, with staff at the desk."""

import pytest
import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from conversations.models import Message
from core.profile import update_profile
from hotel.chat.links import issue_link
from hotel.models import Approval, Task
from hotel.services.staff_tasks import transition_task
from tests.hotel.factories import StayFactory, at


@pytest.fixture
def stay(transactional_db):
    with time_machine.travel(at("08:00")):
        update_profile(actor=None, now=timezone.now(), name="Harbour House", desk_phone="+1 555 0100")
        yield StayFactory(guest="Mina Okafor", room__number="214")


@pytest.fixture
def chat(phone, stay):
    phone.goto(issue_link(stay=stay, actor=None, now=timezone.now()).url)
    expect(phone.get_by_role("heading", name="Welcome, Mina Okafor")).to_be_visible()
    return phone


def write(chat, text):
    chat.get_by_role("textbox").fill(text)
    chat.keyboard.press("Enter")


def test_a_request_is_approved_and_the_notice_arrives_without_a_reload(chat, page, sign_in, staff, worker):
    write(chat, "Could I check out at 3 pm?")
    expect(chat.locator("#thread .card.requested")).to_contain_text("Checkout at 15:00")
    expect(chat.locator("#checkout")).to_have_text("12:00")

    sign_in(page, staff("duty_manager"))
    page.get_by_role("link", name="Approvals").first.click()
    page.get_by_role("button", name="Approve").click()

    expect(chat.get_by_role("log")).to_contain_text("Your checkout is now at 15:00")
    expect(chat.locator("#thread .card.approved")).to_contain_text("Confirmed")
    expect(chat.locator("#thread .card.requested")).to_contain_class("past")
    expect(chat.locator("#checkout")).to_have_text("15:00")
    assert Approval.objects.get().status == "applied"


def test_a_phone_gets_buttons_cards_and_its_own_language(chat, staff, run_queue):
    addresses = []
    chat.on("request", lambda request: addresses.append(request.url + request.headers.get("referer", "")))
    chat.get_by_role("button", name="Late checkout").tap()
    chat.get_by_role("button", name="Check out at 14:00").tap()
    expect(chat.locator("#checkout")).to_have_text("14:00")

    write(chat, "Two towels please <img src=x>" + "!" * 200)
    expect(chat.locator("#thread .card.requested")).to_contain_text("towel")
    transition_task(task_id=Task.objects.get(kind="housekeeping").pk, status="done", actor=staff(), now=timezone.now())
    run_queue()
    chat.get_by_label("Language").select_option("tr")
    expect(chat.locator("#thread .card.done")).to_contain_text("Tamamlandı")
    expect(chat.get_by_role("button", name="Geç çıkış")).to_be_visible()
    expect(chat.locator("html")).to_have_attribute("lang", "tr")

    assert chat.locator("#thread img").count() == 0
    assert chat.evaluate("document.querySelector('main').scrollWidth") <= 390
    chat.set_viewport_size({"width": 390, "height": 420})  # as when the keyboard opens
    expect(chat.locator("#thread .card.done")).to_be_in_viewport()
    assert addresses
    assert not [address for address in addresses if "bd_" in address]


def test_sending_again_after_a_lost_reply_and_a_reload_doubles_nothing(chat):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    chat.route("**/chat/messages/", lose_the_reply)
    write(chat, "Two towels please")
    chat.get_by_role("button", name="Send again").tap()
    expect(chat.get_by_role("button", name="Send again")).to_be_visible()
    chat.unroute_all(behavior="wait")
    chat.reload()
    expect(chat.get_by_role("button", name="Late checkout")).to_be_visible()
    expect(chat.locator(".message.guest")).to_have_count(1)
    assert (Message.objects.count(), Task.objects.get().times_chased) == (2, 0)


def test_an_emergency_does_not_wait_on_the_page_for_an_earlier_answer(chat):
    def withhold_the_first_answer(route):
        return route.fetch() if "towels" in route.request.post_data else route.continue_()

    chat.route("**/chat/messages/", withhold_the_first_answer)
    write(chat, "Two towels please")
    write(chat, "There is a fire in my room")
    expect(chat.locator(".message.urgent")).to_contain_text("Leave now")
    expect(chat.locator(".message.guest p.bubble")).to_have_text(["Two towels please", "There is a fire in my room"])


def test_staff_take_over_answer_hand_back_and_revoke(chat, page, sign_in, staff):
    chat.get_by_role("button", name="Talk to a person").tap()
    expect(chat.locator("#thread .card")).to_contain_text("Front desk")

    sign_in(page, staff("front_desk"))
    page.goto("/admin/inbox/")
    page.get_by_role("link", name="Mina Okafor").click()
    page.locator(".chat-steps summary").click()
    expect(page.get_by_text("call_staff")).to_be_visible()
    page.get_by_role("button", name="Take over").click()
    page.get_by_label("Message to the guest").fill("Good morning, how can I help?")
    page.get_by_role("button", name="Send").click()

    expect(chat.locator(".message.staff")).to_contain_text("Good morning")
    expect(chat.get_by_text("You are talking to our staff")).to_be_visible()
    write(chat, "Two towels please")
    expect(page.locator("#thread")).to_contain_text("Two towels please")
    assert not Task.objects.filter(kind="housekeeping").exists()

    page.get_by_role("button", name="Hand back").click()
    expect(page.get_by_text("The agent is answering")).to_be_visible()
    write(chat, "Two towels please")
    expect(chat.locator("#thread .card").last).to_contain_text("towel")

    page.get_by_role("link", name="Guest links").click()
    page.get_by_role("button", name="Revoke", exact=True).click()
    expect(chat.get_by_role("alert")).to_contain_text("This link no longer works")
