from playwright.sync_api import expect

from invoices import demo
from tests.invoices.assistant.talk import NOW


def test_a_conversation_in_the_console(page, sign_in, staff):
    demo.load(now=NOW)
    sign_in(page, staff("ap_clerk"))
    page.get_by_role("link", name="Assistant").click()
    answer = page.locator(".as-answer").last

    def ask(text, expected):
        page.get_by_label("Your question").fill(text)
        page.keyboard.press("Enter")
        expect(answer).to_contain_text(expected)

    page.get_by_role("button", name="Compare our spend with Meridian").click()
    expect(answer.locator(".as-bar")).to_have_count(2)
    ask("what are its payment terms?", "Which do you mean")
    answer.get_by_role("button", name="Kestrel Office Supply").click()
    expect(answer).to_contain_text("Kestrel Office Supply are Net 30")
    ask("另一家最大的发票呢？", "3,099.60 USD")
    answer.get_by_text("How this was answered").click()
    expect(answer.get_by_text("the member of the last pair that is not in focus")).to_be_visible()

    ask("remember that by 'the lorries' I mean Meridian", "I'll remember")
    expect(page.locator("#remembered")).to_contain_text("the lorries")
    page.get_by_role("button", name="Forget").click()
    expect(page.locator("#remembered")).not_to_contain_text("the lorries")
    page.locator("#transcript").get_by_role("link", name="MER-2178").click()
    page.wait_for_url("**/admin/invoices/invoice/**")
