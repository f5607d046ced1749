from core.profile import profile
from invoices.models import Controls, CurrencyLimit
from invoices.rules.facts import BuyerFacts
from invoices.rules.limits import Exchange


def controls() -> Controls:
    """Read afresh each time, so that the stop switch acts at once. Until someone saves them, the defaults."""
    return next(iter(Controls.objects.all()), None) or Controls()


def exchange_for(currency: str) -> Exchange | None:
    """None for the hotel's own currency. A rate into one that the hotel no longer keeps is no rate."""
    home = profile().currency
    if currency == home:
        return None
    row = CurrencyLimit.objects.filter(currency=currency).first() or CurrencyLimit()
    return Exchange(
        home=home, rate=row.rate if row.rate_currency == home else None, automatic_limit=row.automatic_limit
    )


def buyer_facts(settings: Controls) -> BuyerFacts | None:
    """None until the hotel's legal name or tax ID is set. The name that it trades under then counts too."""
    names, tax_ids = (
        tuple(filter(None, map(str.strip, text.split("|")))) for text in (settings.legal_name, settings.tax_id)
    )
    return BuyerFacts(names=(*names, profile().name), tax_ids=tax_ids) if names or tax_ids else None
