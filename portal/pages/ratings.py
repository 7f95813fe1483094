"""A page of a game's list by rating."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import islice

from leaderboard.daily.standings import PAGE_SIZE
from leaderboard.models import Membership
from leaderboard.periods import rating_list
from leaderboard.periods.rating_list import Rated
from players.models import Player
from portal.fresh.page import Content, Look, Parts
from portal.fresh.shelf import shelf
from portal.pages import changes
from portal.pages.leaderboards import Leaderboard

RATING = "rating"
KEPT_FOR = timedelta(hours=1)


@dataclass(frozen=True)
class RatingBoard(Leaderboard):
    start: int

    @property
    def filters(self) -> dict[str, str]:
        return {"period": RATING, "league": self.league_id}

    def topics(self, look: Look) -> list[str]:
        league = [changes.league(self.league_id)] if self.league_id else []
        return [changes.DAILIES, changes.ratings(self.game), changes.DEPARTURES, *league]

    def _everyone(self, look: Look) -> dict[str, Rated]:
        """Too dear to make anew at each rename, as `look.keep` would. A ban has its dailies rated again."""
        version = look.stamps[changes.ratings(self.game)], look.stamps[changes.DEPARTURES]
        make = partial(rating_list.everyone, self.game)
        return shelf.get((RATING, self.game), make, version, look.now - KEPT_FOR, look.now)

    def _rated(self, look: Look) -> dict[str, Rated]:
        everyone = self._everyone(look)
        if not self.league_id:
            return everyone
        members = Membership.objects.filter(league_id=self.league_id).values_list("player", flat=True)
        return look.keep("members", lambda: rating_list.among(everyone, members), *self.topics(look))

    def _top(self, look: Look) -> tuple[Content, set[str]]:
        """The rows, and whose they are."""

        def make() -> tuple[Content, set[str]]:
            rated, end = self._rated(look), self.start + PAGE_SIZE
            shown = list(islice(rated, self.start, end))
            players = Player.objects.filter(is_active=True).in_bulk(shown)
            context = {
                "rows": [(players[id_], rated[id_]) for id_ in shown if id_ in players],
                "top": self.start and self.address(),
                "next": len(rated) > end and self.address(start=end),
            }
            return Content.rendered("leaderboard/board/ratings.html", context), set(shown)

        return look.keep("top", make, *self.topics(look))

    def shared(self, look: Look) -> Iterable[tuple[str, Content]]:
        yield "standings", self._top(look)[0]

    def personal(self, look: Look, player_ids: Collection[str]) -> dict[str, Parts]:
        rated = self._rated(look)
        elsewhere = [id_ for id_ in set(player_ids) - self._top(look)[1] if id_ in rated]
        return {
            player.id: {
                "own-row": Content.rendered(
                    "leaderboard/rating_row.html",
                    {"player": player, "rated": rated[player.id], "apart": True},
                )
            }
            for player in Player.objects.filter(id__in=elsewhere)
        }
