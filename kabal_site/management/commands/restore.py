from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from kabal_site.backup import BackupError
from kabal_site.restore import restore


class Command(BaseCommand):
    help = "Restore a backup into a site that has no players. A backup that is refused changes no data."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            rows = restore(path)
        except (BackupError, OSError) as error:
            raise CommandError(f"{path}: {getattr(error, 'strerror', error)}.") from None
        except DatabaseError as error:
            cause = " ".join(str(error).splitlines()[0].split())
            raise CommandError(f"Nothing was restored, as the database cannot be used: {cause}") from None
        self.stdout.write(f"Restored {rows} rows from {path}.")
