"""The front page: today's dailies, and who is playing."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from typing import NamedTuple

from games.deals import dailies
from games.live import topics
from games.models import Attempt, Deal
from games.play import carrying_on, in_progress
from leaderboard.daily.standings import Table
from leaderboard.models import Board
from leaderboard.views import DAY
from players.models import Player
from players.prepared import prepared
from portal import profiles
from portal.fresh import stamps
from portal.fresh.page import NOTHING, STRANGER, Content, Look, Page, Parts, piece
from portal.pages import changes, comparisons, just_play, newcomers, opponents, seasons
from portal.pages.common import Ladder, dailies_on, ready_today

PODIUM = 1  # The leader alone, so that a laptop shows every daily's button at once.
PLAYERS_SHOWN = 4


class Own(NamedTuple):
    """A viewer's ranked attempt at a daily, and its result if it has one."""

    id: str
    seq: int
    ended: bool
    status: str
    board: str | None
    score: int
    milliseconds: int


@lru_cache(20_000)
def streak_of(player_id: str, version: Hashable) -> int:
    """It takes a player's whole history, so it is counted again only when `version` differs."""
    return profiles.streak(profiles.days_played(Player(id=player_id))).current


_attempts = prepared(
    lambda player_ids, deal_ids: Attempt.objects.filter(
        player__in=player_ids, deal__in=deal_ids, ranked=True
    ).values_list(
        *("player", "deal", "id", "seq", "ended", "status"),
        *("result__board", "result__score", "result__milliseconds"),
    )
)


def own_attempts(player_ids: Collection[str], deals: list[Deal]) -> defaultdict[str, dict[int, Own]]:
    found: defaultdict[str, dict[int, Own]] = defaultdict(dict)
    players = [player_id for player_id in player_ids if player_id != STRANGER]
    for player_id, deal_id, *columns in _attempts(players, [deal.id for deal in deals]) if players else ():
        found[player_id][deal_id] = Own._make(columns)
    return found


def podium(daily: Deal) -> dict[str, object]:
    table = Table(daily)
    return {"daily": daily, "top": table.page(size=PODIUM).standings, "count": table.count()}


def playing() -> dict[str, object]:
    return {
        "playing": in_progress.one_for_each_player(in_progress.outside_rounds()[: 3 * PLAYERS_SHOWN])[
            :PLAYERS_SHOWN
        ]
    }


@dataclass(frozen=True)
class Front(Page):
    def topics(self, look: Look) -> Iterable[str]:
        days = look.today, look.today - DAY
        tables = (changes.results(game, day) for game in dailies.games() for day in days)
        return changes.DAILIES, changes.DEPARTURES, stamps.GAMES, *tables

    def shared(self, look: Look) -> Iterable[tuple[str, Content]]:
        ready = ready_today(look)
        by_game = dict.fromkeys(dailies.games()) | {daily.game: daily for daily in ready}
        yield look.part(
            "dailies",
            "portal/front/dailies.html",
            lambda: {"dailies": by_game.items()},
            variant=tuple((game, daily and daily.featured) for game, daily in by_game.items()),
        )
        for daily in ready:
            topic = changes.results(daily.game, daily.date)
            yield look.part(f"podium-{daily.game}", "portal/front/podium.html", partial(podium, daily), topic)
        yield look.part("playing", "portal/front/playing.html", playing, moves=[topics.PLAY])

    def personal(self, look: Look, player_ids: Collection[str]) -> dict[str, Parts]:
        ready = ready_today(look)
        earlier = dailies_on(look, look.today - DAY)
        closing = [daily for daily in earlier if daily.sealed]
        closed = [daily for daily in earlier if not daily.sealed and daily.game in dailies.games()]
        attempts = own_attempts(player_ids, ready + earlier)
        ladders = {
            daily.id: look.keep(
                daily.id, partial(Ladder, Table(daily)), changes.results(daily.game, daily.date), of="ladder"
            )
            for daily in ready
            if any(daily.id in own and own[daily.id].ended for own in attempts.values())
        }
        leagues = seasons.on_the_front(look, player_ids)
        lately = carrying_on.lately([player_id for player_id in player_ids if player_id != STRANGER])
        found, buttons = {}, just_play.buttons(player_ids, lately)
        matches = opponents.parts(look, player_ids, lately)
        for player_id in player_ids:
            own = attempts[player_id]
            known = newcomers.games_played(look, player_id, lately.get(player_id))
            played = frozenset((each.id, each.seq) for each in own.values())
            streak = player_id and streak_of(player_id, (look.today, look.stamps[changes.DEPARTURES], played))
            found[player_id] = {
                "day": piece("portal/front/day.html", today=look.today, streak=streak or 0),
                "just-play": buttons[player_id],
                **leagues[player_id],
                **matches[player_id],
                "left-open": left_open(closing, own),
                "yesterday": comparisons.yesterday(look, [(d, own[d.id].id) for d in closed if d.id in own]),
                **{
                    f"actions-{daily.game}": actions(daily, own.get(daily.id), ladders.get(daily.id), known)
                    for daily in ready
                },
            }
        return found


def left_open(closing: list[Deal], own: dict[int, Own]) -> Content:
    games: tuple[tuple[str, str, datetime | None], ...] = tuple(
        (own[daily.id].id, daily.game, daily.closes_at)
        for daily in closing
        if daily.id in own and not own[daily.id].ended
    )
    return piece("portal/front/left_open.html", games=games) if games else NOTHING


def actions(daily: Deal, own: Own | None, ladder: Ladder | None, known: Collection[str]) -> Content:
    if own is None:
        return piece(
            "portal/front/start.html",
            game=daily.game,
            today=daily.date,
            grade=daily.grade,
            is_new=daily.game not in known,
        )
    rank = total = 0
    if ladder and own.board == Board.PEOPLE:
        rank = ladder.rank(own.score, own.milliseconds)
        total = max(rank, len(ladder.rungs))
    state = own.status if own.ended else "playing"
    return piece(
        "portal/front/own_game.html", id=own.id, game=daily.game, state=state, rank=rank, total=total
    )
