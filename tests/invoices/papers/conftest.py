from tests.invoices.console.conftest import console  # noqa: F401
