from invoices.models import Controls


def controls() -> Controls:
    """Read afresh each time, so that the stop switch acts at once. Until someone saves them, the defaults."""
    return next(iter(Controls.objects.all()), None) or Controls()
