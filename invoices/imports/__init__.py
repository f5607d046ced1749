from invoices.imports import history, invoices, orders, price_lists, receipts, terms, vendors

KINDS = [vendors.KIND, orders.KIND, receipts.KIND, terms.KIND, price_lists.KIND, history.KIND, invoices.KIND]
