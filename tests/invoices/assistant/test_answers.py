from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from core.imports.services import import_file
from invoices.assistant.phrasebook import PHRASES
from invoices.models import FindingKind, Invoice, InvoiceType, Status
from tests.invoices.assistant.talk import NOW, Talk

# Each question starts a conversation. The figures are worked out from seeds/payables.
ANSWERS = {
    "spend with Meridian in August": ["4,320.00 USD", "2 approved invoices"],
    "what did we spend on wine?": ["15,444.00 EUR"],
    "what did we spend in March 2026": ["3,240.00 EUR and 17,947.95 USD"],
    "Meridian, August vs July": ["4,320.00 USD", "1,576.80 USD (57.5%) more than the 2,743.20 USD"],
    "compare Meridian and Brightwater": ["Brightwater Linen Care is ahead by 5,207.76 USD", "41,214.96 USD"],
    "what share of our spend in March went to Meridian?": ["14.5% of the 17,947.95 USD"],
    "who do we spend the most with?": ["Harbourline Foods: 39,603.32 USD", "Cave Valdorne: 15,444.00 EUR"],
    "各类别的支出": ["新能源：21,281.40 USD"],
    "Kestrel by month": ["highest in August 2026", "• March 2026: 612.40 USD"],
    "top 2 invoices from Harbourline": ["HAR-9152", "HAR-9088"],
    "Meridian's latest invoice": ["MER-2208 for 2,646.00 USD", "approved one is MER-2203"],
    "which invoices are waiting?": ["9,946.80 USD (3 invoices)", "SWI-101"],
    "how much freight from Meridian?": ["2,170.00 USD approved on 5 invoices", "450.00 USD still open"],
    "Pixelmoor's payment terms on 15 September 2026": ["2/10 Net 30", "PO-7796"],
    "may Meridian charge freight?": ["clause 4.2"],
    "was freight allowed for Meridian in July?": ["No contract term or policy on freight is in force"],
    "what's left on PO-7802?": ["880.00 USD left", "0 of 10 billed"],
    "7790": ["PO-7790", "100 of 100 billed, 100 received"],
    "why was mer 2208 held?": ["recommended rejection", "clause 4.2"],
    "why did we reject Kestrel's invoice?": ["KES-5291", "Toner was billed above the quoted price"],
    "has Meridian's freight rule changed?": ["Yes", "approved freight on 5 invoices", "From 1 August 2026"],
    "Kestrel的规则变过吗": ["没有变化"],
    "what precedents do we have for Kestrel's tax?": ["rounds tax on each unit"],
    "why was ZZZ-999 rejected?": ["There is no invoice or order ZZZ-999"],
    "spend on 31 February": ["no such date"],
    "how many lorries does Meridian have?": ["I can't answer that. I can give spend"],
    "Meridian's spend before tax": ["I can't answer that"],
    "Meridian in July and August": ["Together they come to 7,063.20 USD"],
    "Meridian's spend over the summer": ["Which months"],
    "approve MER-2208": ["I can't change the books"],
}


def test_answers_and_the_books_stay_as_they_were(talk):
    before = list(Invoice.objects.order_by("id").values())
    answers = {question: Talk(talk.user)(question) for question in ANSWERS}
    assert {q: answer for q, answer in answers.items() if not all(part in answer for part in ANSWERS[q])} == {}
    assert list(Invoice.objects.order_by("id").values()) == before


def test_currencies_are_neither_added_nor_ranked(talk):
    assert "neither add nor rank" in talk("compare Valdorne and Meridian")
    assert talk.reply.tables[0]["bars"] == []
    talk("the bigger one's terms")
    assert talk.reply.asks


def test_a_credit_note_lowers_spend(talk):
    Invoice.objects.filter(number="MER-2203").update(type=InvoiceType.CREDIT_NOTE)
    answer = talk("spend with Meridian in August")
    assert f"{Decimal('2376.00') - Decimal('1944.00')} USD" in answer
    assert "after credit notes of 1,944.00 USD" in answer


def test_invoices_are_entities_too(talk):
    talk("which invoices are waiting?")
    assert talk.reply.tables[0]["links"][1].startswith("/admin/invoices/invoice/")
    assert talk("why is the second one waiting?").startswith("MER-2208")
    talk("Kestrel's largest invoice")
    assert talk("why?").startswith("KES-5291")
    talk("Northgate's latest invoice")
    assert "NOR-832" in talk("and the one before that?")


def test_the_trace_gives_each_tier_and_reason(talk):
    talk("compare Meridian and Brightwater")
    talk("terms for the laundry one")
    step = talk.steps[0]
    assert step.thought == "“laundry” is Brightwater Linen Care (tier 2): the only vendor in the last set that fits."
    assert (step.observation["tier"], step.planner) == (2, "built-in")


def test_a_period_carried_into_a_new_question_is_given_beside_all_time(talk):
    talk("spend with Harbourline in March")
    in_march, ever = talk("largest invoice?").splitlines()
    assert ("HAR-8810" in in_march, "HAR-9152" in ever) == (True, True)


def test_a_name_may_hold_a_month_or_a_number(talk):
    import_file("vendors", b"code,name\nMAY,May Day Linen\nS2,Studio 247\n", name="v.csv", actor=None, now=NOW)
    assert "in June 2026" in talk("compare may day linen and Studio 247 in June")
    assert talk.vendors == ["MAY", "S2"]


def test_a_tool_keeps_to_the_users_permissions(books, staff):
    talk = Talk(staff("integrator"))
    assert talk("has Meridian's freight rule changed?") == "Your role doesn't let you see that."
    assert "18,003.60" in talk("spend with Meridian")


def test_a_turn_takes_no_more_queries_late_in_a_conversation(talk, django_assert_max_num_queries):
    for name in ("Meridian", "Kestrel", "Alder", "Northgate", "Pixelmoor"):
        talk(f"top 5 invoices from {name}")
    with django_assert_max_num_queries(22):
        talk("what did we spend with them?")


def test_no_wording_breaks_a_turn(talk):
    words = (
        "Meridian Kestrel laundry it both other one first not compare why latest top 3 0 freight terms order and ' \" "
        "remember forget means May 2026 9999 13月 since before to 那家 另一家 记住 的 PO-7790 "
        "99999999999999999999 § ¤ ? , last 999 years waiting share by month everything 0000-01 {x} % \\ İ"
    )

    @given(st.lists(st.sampled_from(words.split()), min_size=1, max_size=7).map(" ".join) | st.text(min_size=1))
    @settings(max_examples=60)
    def answered(text):
        if text.replace("\x00", "").strip():
            assert talk(text)
            assert not [step.error for step in talk.steps if step.error.endswith("Error")]

    answered()


def test_both_languages_have_every_phrase():
    english, chinese = (
        {key for key in PHRASES.languages[code] if not key.startswith("example.")} for code in ("en", "zh")
    )
    assert english == chinese
    assert {f"finding.{kind}" for kind in FindingKind} | {f"state.{status}" for status in Status} <= english
