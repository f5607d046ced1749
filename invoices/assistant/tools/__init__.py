"""The assistant's tools. Those that reach the books only read, and only what the user may see."""

from conversations.agent import Tool
from invoices.assistant.tools import decisions, invoices, orders, personal, spend, terms

TOOLS = (
    Tool("spend", spend.Spend, spend.spend),
    Tool("rank_spend", spend.RankSpend, spend.rank_spend),
    Tool("find_invoices", invoices.FindInvoices, invoices.find_invoices),
    Tool("findings", invoices.Findings, invoices.findings),
    Tool("payment_terms", terms.PaymentTerms, terms.payment_terms),
    Tool("contract_terms", terms.ContractTerms, terms.contract_terms),
    Tool("vendor_details", terms.VendorDetails, terms.vendor_details),
    Tool("order_balance", orders.OrderBalance, orders.order_balance),
    Tool("explain_invoice", decisions.ExplainInvoice, decisions.explain_invoice),
    Tool("recall", decisions.Recall, decisions.recall),
    Tool("reflect", decisions.Reflect, decisions.reflect),
    Tool("search_chat", personal.SearchChat, personal.search_chat),
    Tool("list_remembered", personal.ListRemembered, personal.list_remembered),
    Tool("remember", personal.Remember, personal.remember, writes=True),
    Tool("forget", personal.Forget, personal.forget, writes=True),
)
