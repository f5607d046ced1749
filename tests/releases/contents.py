"""What is kept of a release."""

from django.conf import settings
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

from core.models import Profile
from core.profile import forget_profile
from tests.lists.busy_hotel import busy_hotel


def operations():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    return {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}


def keep(folder):
    (folder / "routes.txt").write_text("".join(f"{line}\n" for line in sorted(operations())))
    busy_hotel()
    call_command("review", *sorted(map(str, (settings.SEEDS_DIR / "samples").glob("*.pdf"))))
    Profile.objects.update(is_demo=False)
    forget_profile()
    call_command("backup", str(folder / "backup.zip"))
