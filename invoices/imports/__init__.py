from invoices.imports import history, invoices, orders, receipts, terms, vendors

KINDS = [vendors.KIND, orders.KIND, receipts.KIND, terms.KIND, history.KIND, invoices.KIND]
