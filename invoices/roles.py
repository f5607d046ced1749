from core.roles import Role


def _may(verbs: str, models: str) -> set[str]:
    return {f"invoices.{verb}_{model}" for verb in verbs.split() for model in models.split()}


_READING = _may("view", "term price decision bankchange controls sample exportbatch")
_PRICING = _may("add change", "price")
_ENTERING = _may("view add change", "vendor order orderline receipt invoice") | _may("view change", "paper")
_CLERK = _ENTERING | _READING | {"invoices.escalate_invoice", "invoices.add_exportbatch", "memory.view_memory"}

# Terms, past decisions and the controls say what is approved with no person, so only approvers write them.
GRANTS: dict[Role, set[str]] = {
    Role.AP_CLERK: _CLERK,
    Role.AP_APPROVER: _CLERK
    | _may("decide", "invoice bankchange")
    | _may("change", "term controls sample")
    | _PRICING
    | {"invoices.add_term", "invoices.import_history", "invoices.vouch_for_records"},
    Role.INTEGRATOR: _ENTERING | _READING | _PRICING | {"invoices.add_exportbatch", "invoices.vouch_for_records"},
}
