from typing import Any

from django.core.management.base import BaseCommand

from games.contests.matches import ratings
from games.deals.kinds import Kind
from games.models import Deal
from leaderboard import jobs
from leaderboard.models import League, Scope
from leaderboard.periods import changes
from players.slices import ROWS


class Command(BaseCommand):
    help = (
        "Rebuild all points and ratings from the stored results. Ratings come out as if deleted players had "
        "never played. Past winners, finished seasons and tournaments' closed rounds stay."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        dailies = list(Deal.objects.filter(kind=Kind.DAILY).values_list("id", flat=True))
        for start in range(0, len(dailies), ROWS):
            changes.note(dailies[start : start + ROWS], Scope.EVERYTHING)
        changes.revise(League.objects.all())
        ratings.recount()
        while jobs.settle():
            pass
        self.stdout.write("Done, or left to the worker that is already at it.")
