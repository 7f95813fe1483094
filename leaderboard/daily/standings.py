"""A daily's table, a page at a time."""

import re
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext as _

from games.deals.ranking import MOST_PLACED, PLACED_UNIT, with_ranks
from games.models import Deal
from leaderboard.models import Board, League, Result
from players.models import Player
from players.problems import invalid

PAGE_SIZE = 50
ORDER = ("score", "milliseconds", "attempt_id")


class Key(NamedTuple):
    """A result's place in `ORDER`. A page's cursor is that of the row before it."""

    score: int
    milliseconds: int
    attempt_id: str

    @classmethod
    def read(cls, cursor: str) -> "Key":
        match = re.fullmatch(r"([0-9]{1,18})\.([0-9]{1,18})\.([0-9A-Za-z]+)", cursor)
        if match is None:
            raise invalid(["after"], _("Follow the link to the next page instead."))
        return cls(int(match[1]), int(match[2]), match[3])

    def cursor(self) -> str:
        return f"{self.score}.{self.milliseconds}.{self.attempt_id}"


class Standing(NamedTuple):
    rank: int
    result: Result

    def entry(self) -> dict[str, object]:
        figures = self.result.attempt.figures._asdict()
        del figures["seq"]
        return figures | {
            "rank": self.rank,
            "player": self.result.player.public(),
            "attempt": self.result.attempt_id,
            "milliseconds": self.result.milliseconds,
        }


class Page(NamedTuple):
    standings: list[Standing]
    next_cursor: str | None


@dataclass(frozen=True)
class Table:
    deal: Deal | None
    board: str = Board.PEOPLE
    clean_only: bool = False
    league: League | None = None

    def results(self) -> QuerySet[Result]:
        if self.deal is None:
            return Result.objects.none()
        results = Result.objects.filter(deal=self.deal, board=self.board)
        if self.league:
            results = results.filter(player__in=self.league.memberships.values("player"))
        return results.filter(is_clean=True) if self.clean_only else results

    def count(self) -> int:
        return self.results().count()

    def distribution(self) -> dict[int, int]:
        """How many results have each number of cards placed."""
        rows = self.results().values(placed=MOST_PLACED - F("score") / PLACED_UNIT).annotate(count=Count("*"))
        return {row["placed"]: row["count"] for row in rows}

    def rank(self, result: Result) -> int:
        """Full ties share a rank."""
        results = self.results()
        faster = results.filter(score=result.score, milliseconds__lt=result.milliseconds)
        return 1 + results.filter(score__lt=result.score).count() + faster.count()

    def standing_of(self, player: Player | None) -> Standing | None:
        if player is None:
            return None
        results = self.results().filter(player=player).select_related("attempt", "player")
        return next((Standing(self.rank(result), result) for result in results), None)

    def page(self, cursor: str | None = None, size: int = PAGE_SIZE) -> Page:
        """Pages follow a row, not a count, so results that arrive meanwhile repeat and hide none."""
        results = self.results().select_related("attempt", "player").order_by(*ORDER)
        rows = list((results.filter(_after(cursor)) if cursor else results)[: size + 1])
        if not rows:
            return Page([], None)
        first = rows[0]
        rank = place = self.rank(first) if cursor else 1
        if cursor:
            tied = self.results().filter(score=first.score, milliseconds=first.milliseconds)
            place += tied.filter(attempt_id__lt=first.attempt_id).count()
        ranked = with_ranks(rows[:size], attrgetter("score", "milliseconds"), place=place, rank=rank)
        standings = [Standing(*each) for each in ranked]
        last = Key._make(attrgetter(*ORDER)(standings[-1].result))
        return Page(standings, last.cursor() if rows[size:] else None)


def _after(cursor: str) -> Q:
    score, milliseconds, attempt_id = Key.read(cursor)
    later = Q(milliseconds__gt=milliseconds) | Q(milliseconds=milliseconds, attempt_id__gt=attempt_id)
    return Q(score__gte=score) & (Q(score__gt=score) | later)
