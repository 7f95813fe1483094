from typing import Any

from django.core.management.base import BaseCommand

from games.deals.kinds import Kind
from games.models import Deal
from leaderboard import jobs
from leaderboard.daily import results


class Command(BaseCommand):
    help = "Rebuild all points and ratings from the stored results."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        results.recount(Deal.objects.filter(kind=Kind.DAILY).values_list("id", flat=True))
        while jobs.settle():
            pass
        self.stdout.write("Done, or left to the worker that is already at it.")
