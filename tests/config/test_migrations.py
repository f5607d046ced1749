import io
from contextlib import suppress

from django.core.management import call_command


def test_the_migrations_match_the_models(db):
    output = io.StringIO()
    with suppress(SystemExit):
        call_command("makemigrations", check=True, stdout=output)
    assert output.getvalue().strip() == "No changes detected"
