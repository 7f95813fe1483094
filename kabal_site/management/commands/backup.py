from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from kabal_site import backup


class Command(BaseCommand):
    help = "Write a consistent copy of the site, also while it is serving. It holds secrets: keep it private."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        path, executor = options["file"], MigrationExecutor(connection)
        if not executor.loader.applied_migrations:
            raise CommandError("There is no site here. Check KABAL_DATA_DIR and DATABASE_URL.")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is from an earlier version. Run `kabal migrate` first.")
        try:
            backup.write(path)
        except (backup.BackupError, OSError) as error:
            raise CommandError(f"{path}: {getattr(error, 'strerror', error)}.") from None
        self.stdout.write(f"Wrote {path}. It holds secret seeds and sign-ins, so keep it private.")
