"""The prompt's size over a thousand turns, and how well planted facts are found again.

Run it by name: pytest tests/benchmarks/assistant_context.py -s
"""

import random
from collections import Counter

from conversations.context.builder import DEFAULT_BUDGET, build_context, count_tokens, within
from conversations.context.fragments import find_fragments
from conversations.context.models import Fragment
from conversations.model_planner.planner import PROTOCOL, REPLY, ModelPlanner, Reply
from core import embeddings
from core.llm.client import as_json
from core.llm.schemas import tool_schema
from invoices.assistant.agent import ASSISTANT
from tests.evals.assistant.books import VENDORS, load_books
from tests.invoices.assistant.talk import Talk

TURNS = 1000
PROBE = "and what was their largest invoice?"
MONTHS = ("March", "April", "May", "June", "July", "August", "September")
QUESTIONS = (
    "What did we spend with {0} in {2}?",
    "Compare {0} and {1}",
    "largest invoice from {0}",
    "{0}最近一张发票是多少？",
    "payment terms for {0}",
    "how much freight have we approved for {0} in {2}?",
    "and in {2}?",
    "thanks",
)
# Each is said of the vendor in focus, with no name. The question later uses other words, and no word of the answer.
FACTS = (
    ("Their account manager is {}", "Who looks after us at {}?", ("Dana", "Ravi", "Ines", "Tomas")),
    ("Their depot is shut on {}", "Which day is {} closed?", ("Mondays", "Fridays", "Sundays", "Tuesdays")),
    ("Their van is {}", "What colour vehicle does {} drive?", ("yellow", "blue", "silver", "maroon")),
    ("Their entrance here is the {}", "Which door does {} come in by?", ("basement", "yard", "mews", "annexe")),
    ("他们的仓库在{}", "{}的货存放在哪个仓库？", ("城东", "码头", "机场", "北郊")),
)
# Said once each, and asked about without naming the vendor.
ASIDES = (
    ("Their warehouse was flooded in the storm", "Who had water damage?"),
    ("Their founder is retiring to Portugal", "Whose boss is leaving to live abroad?"),
    ("Their lorry was stolen overnight", "Which firm was robbed of a truck?"),
    ("Their staff are on strike", "Who has a labour dispute?"),
    ("Their computers were hit by ransomware", "Who suffered a cyber attack?"),
    ("Their owners are merging with a rival", "Which firm is in a takeover?"),
    ("他们的工厂在春节停产两周", "谁春节要停产？"),
    ("他们的司机是新来的实习生", "哪里的司机还在实习？"),
)


def prompt_tokens(talk):
    """The part that depends on the conversation, and the whole request."""
    varying = count_tokens(as_json(ModelPlanner(ASSISTANT, "none").background(talk.situation(PROBE))) + PROBE)
    tools = [*(tool_schema(tool.name, tool.arguments) for tool in ASSISTANT.tools), tool_schema(REPLY, Reply)]
    return varying, varying + count_tokens(ASSISTANT.instructions + PROTOCOL) + count_tokens(as_json(tools))


def history_tokens(talk):
    return sum(map(count_tokens, talk.conversation.messages.values("role", "text")))


def script(chance):
    """The messages, and for each planted fact its turn, its kind and the question that should find it."""
    names = [name for _, name, *_ in VENDORS]
    plants = [
        (name, told.format(value), "named", asked.format(name))
        for told, asked, values in FACTS
        for name, value in zip(chance.sample(names, len(values)), values, strict=True)
    ] + [(chance.choice(names), told, "unnamed", asked) for told, asked in ASIDES]
    messages = [chance.choice(QUESTIONS).format(*chance.sample(names, 2), chance.choice(MONTHS)) for _ in range(TURNS)]
    planted = []
    for turn, (name, told, kind, asked) in zip(chance.sample(range(30, 950, 2), len(plants)), plants, strict=True):
        messages[turn : turn + 2] = f"spend with {name}", told
        planted.append((2 * (turn + 1) + 1, kind, asked))
    return messages, planted


def recall(talk, planted):
    """How many facts each channel puts within the room that a prompt has for fragments."""
    found = Counter()
    for seq, kind, asked in planted:
        situation = talk.situation(asked)
        subjects = ASSISTANT.subjects(situation)
        context = build_context(situation, subjects)
        room = DEFAULT_BUDGET.total - context.tokens + sum(map(count_tokens, context.fragments))
        channels = find_fragments(talk.conversation.pk, asked, subjects, before=situation.seq)
        for name in ("by_entity", "by_meaning", "merged"):
            ranked = getattr(channels, name)
            found[name, kind] += seq in [fragment.seq for fragment in ranked[: len(within(room, map(str, ranked)))]]
    return found


def embed_backlog(talk):
    for _ in range(TURNS // 100):
        find_fragments(talk.conversation.pk, "backlog", [], before=2 * TURNS + 1)


def test_context_over_a_thousand_turns(staff, settings):
    load_books()
    talk, (messages, planted), sizes = Talk(staff("ap_clerk")), script(random.Random(1)), {}
    for turn, text in enumerate(messages, 1):
        talk(text)
        if turn + 1 in (20, 100, TURNS):
            sizes[turn + 1] = (*prompt_tokens(talk), history_tokens(talk))
    print("\n\nEstimated tokens\nturn  context  whole prompt  full history")
    for turn, (varying, whole, history) in sizes.items():
        print(f"{turn:4}  {varying:7}  {whole:12}  {history:12}")
    varying, whole = (late / early for late, early in list(zip(sizes[TURNS], sizes[20], strict=True))[:2])
    print(f"Turn {TURNS} over turn 20: context {varying:.2f}, whole prompt {whole:.2f}")

    kinds = Counter(kind for _, kind, _ in planted)
    print(f"\nPlanted facts found, of {kinds['named']} asked with the vendor's name + {kinds['unnamed']} without")
    print(f"{'':42}by entity  by meaning  both")
    model = settings.EMBEDDING_MODEL if embeddings.embed(["ready?"]) else ""
    for stored in ("with", "without"):
        for settings.EMBEDDING_MODEL in dict.fromkeys([model, ""]):
            embed_backlog(talk)
            found = recall(talk, planted)
            cells = (
                f"{found[name, 'named']} + {found[name, 'unnamed']}" for name in ("by_entity", "by_meaning", "merged")
            )
            label = f"{'model and ' if settings.EMBEDDING_MODEL else ''}n-grams, {stored} stored context"
            print(f"{label:42}" + "".join(f"{cell:11}" for cell in cells))
        Fragment.objects.update(setting="", vector_model="")
    assert whole <= 1.2
