"""The live page. Its part `heats` lists the contests. The others are data, which `live.js` draws:

- `games`: those in play, one for each player. Those `in_heat` get no tile, but may get the large board
- `followed`: the player who is followed, who may have been renamed, or have signed in to an account
- `board-ID`: the cards of one of the first few games that the viewer may see
- `open`: the ids of all the games whose cards the viewer may see, from which the tab picks its large one
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.db.models import Q

from games.access import visibility
from games.access.visibility import Sight, Viewer
from games.contests.tournaments import entrants
from games.deals.kinds import HEATS
from games.live import topics
from games.live.audience import audience
from games.models import Attempt, Round
from games.play import in_progress, snapshots
from games.play.snapshots import Snapshot
from games.templatetags.game_tags import game_title
from players.models import Player
from portal import former, live_heats
from portal.fresh.page import Content, Look, Page, Parts
from portal.lobby import MOST_GAMES
from portal.tv import STILL_AFTER

BOARDS = 8
RACERS = 12
IN_HEAT = Q(ranked=True, deal__kind__in=HEATS)


class InPlay(NamedTuple):
    listed: Content
    games: list[Snapshot]
    boards: Parts  # By attempt, made as they are needed.


def board(game: Snapshot, seen: Sight) -> Content:
    shown = visibility.shown(game, seen)
    return Content.of({"piles": shown["piles"], "redeals": shown["redeals"]})


@dataclass(frozen=True)
class Live(Page):
    followed_id: str

    is_personal_moving = True

    def topics(self, look: Look) -> Iterable[str]:
        return ()

    def _followed(self, look: Look) -> Player | None:
        if not self.followed_id:
            return None
        return look.keep("followed", lambda: former.active_player(self.followed_id))

    def _in_play(self, look: Look) -> InPlay:
        def line(attempt: Attempt) -> dict[str, object]:
            return {
                "id": attempt.id,
                "game": attempt.deal.game,
                "title": game_title(attempt.deal.game),
                "options": attempt.deal.options,
                "in_heat": attempt.ranked and attempt.deal.terms.closes_early,
                "ranked": attempt.ranked,
                "player": attempt.player.public(),
                "placed": attempt.placed,
                "goal": attempt.deal.rules.goal,
                "begun": attempt.seq > 0,
                "moving": attempt.changed_at > look.now - STILL_AFTER,
                "watchers": audience.of(attempt.id),
            }

        def read() -> InPlay:
            attempts = list(in_progress.on_show().exclude(IN_HEAT)[:MOST_GAMES])
            attempts += in_progress.outside_rounds().filter(IN_HEAT)[:RACERS]
            if followed := self._followed(look):
                attempts += in_progress.on_show().filter(player=followed)[:1]
            # The oldest first, so that the same games keep their boards.
            listed = sorted(
                in_progress.one_for_each_player(attempts),
                key=lambda each: (each.player.is_bot, not each.ranked, each.started_at),
            )
            loaded = snapshots.load([attempt.id for attempt in listed])
            games = [loaded[attempt.id] for attempt in listed if attempt.id in loaded]
            return InPlay(Content.of([line(attempt) for attempt in listed]), games, {})

        return look.keep("in-play", read, moves=[topics.PLAY])

    def shared(self, look: Look) -> Iterable[tuple[str, Content]]:
        yield "games", self._in_play(look).listed
        yield look.part(
            "heats", "portal/live/heats.html", lambda: {"heats": live_heats.listed()}, moves=[topics.PLAY]
        )
        if followed := self._followed(look):
            yield "followed", Content.of(followed.public())

    def personal(self, look: Look, player_ids: Collection[str]) -> dict[str, Parts]:
        """Viewers who are past the same spoilers see the same, and there are few such kinds of viewer."""
        in_play = self._in_play(look)
        sealed = {game.row.deal_id: game.row.terms.open_to_outsiders for game in in_play.games if game.sealed}
        own: defaultdict[str, dict[int, bool]] = defaultdict(dict)
        attempts = Attempt.objects.filter(deal__in=sealed, player__in=player_ids, ranked=True)
        for player_id, deal_id, ended in attempts.values_list("player", "deal", "ended"):
            own[player_id][deal_id] = ended

        @cache
        def seen_past(deal_ids: frozenset[int]) -> Parts:
            sights = (
                (game, visibility.sight(Viewer(None, game.row.deal_id in deal_ids), game))
                for game in in_play.games
            )
            seen = [(game, sight) for game, sight in sights if Sight.CARDS in sight]
            tiled = [
                (game, sight) for game, sight in seen if not (game.row.ranked and game.row.terms.closes_early)
            ]
            for game, sight in tiled[:BOARDS]:
                if game.row.id not in in_play.boards:
                    in_play.boards[game.row.id] = board(game, sight)
            boards = {f"board-{game.row.id}": in_play.boards[game.row.id] for game, _sight in tiled[:BOARDS]}
            return boards | {"open": Content.of([game.row.id for game, _sight in seen])}

        return {
            player_id: seen_past(frozenset(deal for deal, past in (sealed | own[player_id]).items() if past))
            for player_id in player_ids
        }


@dataclass(frozen=True)
class LiveRound(Page):
    """Every bar of a tournament, for someone without its link. It goes on to the later rounds."""

    round_id: int

    def topics(self, look: Look) -> Iterable[str]:
        return ()

    def shared(self, look: Look) -> Iterable[tuple[str, Content]]:
        def context() -> dict[str, object]:
            tournament = Round.objects.filter(id=self.round_id).values("tournament")
            latest = live_heats.rounds_on_show().filter(tournament__in=tournament).first()
            return {"heat": latest and live_heats.of_round(latest, entrants.MOST)}

        yield look.part("round", "portal/live/round.html", context, moves=[topics.PLAY])
