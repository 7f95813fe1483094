from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DataError, IntegrityError

from kabal_site import backup, startup


class Command(BaseCommand):
    help = "Restore a backup into a site that has no players. A backup that is refused changes no data."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            rows = sum(1 for _ in backup.read(path))  # All of it, before the site is touched.
            startup.migrate()
            backup.restore(path)
        except (backup.BackupError, OSError) as error:
            raise CommandError(f"{path}: {getattr(error, 'strerror', error)}.") from None
        except (IntegrityError, DataError):
            raise CommandError(
                f"{path}: its rows do not fit together. Is a server still running here?"
            ) from None
        self.stdout.write(f"Restored {rows} rows from {path}.")
