"""The assistant's tools. Those that reach the books only read, and only what the user may see."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from conversations.agent import Arguments, Found, Quote, Say, Tool
from invoices.assistant.phrasebook import PHRASES
from invoices.assistant.tools import decisions, invoices, orders, personal, spend, terms
from invoices.assistant.tools.scope import Turn


def _reader(name: str, arguments: type[Arguments], read: Callable[[Turn, Any], Found]) -> Tool:
    """A tool whose sentences are run together, with a list's items on lines of their own."""

    def run(turn: Turn, asked: Arguments) -> Found:
        found = read(turn, asked)
        sentences = [PHRASES.word(part, turn.language) for part in found.parts if isinstance(part, Say)]
        text = re.sub(r" *\n\s*", "\n", PHRASES.word(Say("join.sentences"), turn.language).join(sentences))
        return replace(found, parts=[Quote(text.strip()), *(part for part in found.parts if not isinstance(part, Say))])

    return Tool(name, arguments, run)


TOOLS = (
    _reader("spend", spend.Spend, spend.spend),
    _reader("rank_spend", spend.RankSpend, spend.rank_spend),
    _reader("find_invoices", invoices.FindInvoices, invoices.find_invoices),
    _reader("count_invoices", invoices.CountInvoices, invoices.count_invoices),
    _reader("findings", invoices.Findings, invoices.findings),
    _reader("payment_terms", terms.PaymentTerms, terms.payment_terms),
    _reader("contract_terms", terms.ContractTerms, terms.contract_terms),
    _reader("vendor_details", terms.VendorDetails, terms.vendor_details),
    _reader("order_balance", orders.OrderBalance, orders.order_balance),
    _reader("explain_invoice", decisions.ExplainInvoice, decisions.explain_invoice),
    _reader("recall", decisions.Recall, decisions.recall),
    _reader("reflect", decisions.Reflect, decisions.reflect),
    _reader("search_chat", personal.SearchChat, personal.search_chat),
    _reader("list_remembered", personal.ListRemembered, personal.list_remembered),
    Tool("remember", personal.Remember, personal.remember, writes=True),
    Tool("forget", personal.Forget, personal.forget, writes=True),
)
