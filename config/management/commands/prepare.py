from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.urls import reverse
from django.utils import timezone

from config import demo
from config.database import Database, migrate_quietly, one_at_a_time
from core.people import create_first_login
from core.profile import profile
from hotel.reader import serving
from invoices.intake.pictures import engine as ocr


class Command(BaseCommand):
    help = "Bring the database up to this release, and print the addresses and, the first time, a generated login."
    needs_migrations = False  # it always migrates, since that also installs the worker's schedules
    database: Database

    def handle(self, **options: Any) -> None:
        reading, no_ocr = self._fetch_reader(), ocr.install()
        lines = {"Console": settings.PUBLIC_URL + reverse("admin:index")}
        with one_at_a_time():
            migrate_quietly()
            profile()
            guest_link = demo.load(now=timezone.now()) if self.database.demo else None
            login = create_first_login()  # last, so that no later failure can lose the password
        if login:
            lines |= {"Username": login[0], "Password": f"{login[1]}   (shown only this once)"}
        else:
            flag = " --demo" if self.database.demo else ""
            lines["Login"] = f"as before. `backdesk changepassword NAME{flag}` sets a new password"
        if guest_link:
            lines["Guest chat"] = guest_link
        lines["API"] = settings.PUBLIC_URL + reverse("api-docs")
        if reading:
            lines["Reader"] = reading
        if no_ocr:
            lines["OCR"] = f"Tesseract was not fetched: {no_ocr}"
        for label, text in lines.items():
            self.stdout.write(f"  {label:<12}{text}")

    def _fetch_reader(self) -> str:
        """Gives what to tell the operator if the base cannot be had. Backdesk starts all the same."""
        if not settings.READER_BASE or serving.folder_of_base():
            return ""
        self.stderr.write("Fetching the model that reads guests' messages (480 MB). This happens once.", str)
        try:
            serving.fetch_base()
        except Exception as error:  # the hub, the network and the disk each raise their own kinds
            reason = str(error).partition("\n")[0][:200]
            return f"the simpler n-gram model, which asks before each change. The base was not fetched: {reason}"
        return ""
