from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from players.models import Player


class Command(BaseCommand):
    help = "Let an account into the admin site at /admin/."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the account's name")
        parser.add_argument("--revoke", action="store_true", help="take the right away")

    def handle(self, *args: Any, **options: Any) -> None:
        player = Player.objects.filter(name_key=Player.objects.key_for(options["name"])).first()
        if player is None or player.is_guest:
            raise CommandError("No account has that name. Make one on the site first, at /sign-up.")
        player.is_staff = not options["revoke"]
        player.save(update_fields=["is_staff"])
        self.stdout.write(f"{player.name} {'can now' if player.is_staff else 'can no longer'} use /admin/.")
