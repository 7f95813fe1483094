from datetime import date as Date  # noqa: N812
from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import Field

from games.deals import dailies, featured
from games.deals.featured import FEATURED
from games.rules.registry import GAMES
from games.web.schemas import Day
from leaderboard import schemas
from leaderboard.daily import outcomes
from leaderboard.daily.fastest import FastestFirst
from leaderboard.daily.standings import PAGE_SIZE, Table
from leaderboard.leagues import membership
from leaderboard.models import Board, League
from leaderboard.periods.points import Kind, Period
from leaderboard.periods.tables import PeriodTable
from players.identity import visitor
from players.models import Player
from players.problems import Problem, not_found

router = Router(tags=["Leaderboards"])

MOST_ROWS = 10**8
Start = Annotated[int, Field(ge=0, le=MOST_ROWS)]


def league_asked_for(game: str, day: Date, league_id: str, player: Player | None) -> League | None:
    """Only a league has tables under the name `featured`."""
    if not (game in GAMES or (game == FEATURED and league_id)) or day > dailies.today():
        raise not_found()
    league = membership.for_member(league_id, player) if league_id else None
    if league and game not in league.games:
        raise Problem(404, "not_found", _("This league does not play that game."))
    return league


def daily_table(
    game: str, day: Date, player: Player | None, *, league: str, clean: bool, bots: bool, fastest: bool
) -> Table:
    daily = featured.named(game, dailies.on(day))
    if league and daily and daily.featured and FEATURED in membership.for_member(league, player).games:
        game = FEATURED  # The day's table goes by its game's name too.
    among = league_asked_for(game, day, league, player)
    return (FastestFirst if fastest else Table)(daily, Board.BOTS if bots else Board.PEOPLE, clean, among)


def period_table(
    game: str, kind: Kind, day: Date, player: Player | None, *, league: str, clean: bool
) -> PeriodTable:
    among = league_asked_for(game, day, league, player)
    return PeriodTable(game, Period.around(kind, day), clean, among)


def next_address(request: HttpRequest, name: str, value: object) -> str | None:
    query = request.GET.copy()
    query[name] = str(value)
    return f"{request.path}?{query.urlencode()}" if value else None


@router.get("/leaderboards/{game}/{date}", response=schemas.Leaderboard)
def get_leaderboard(
    request: HttpRequest,
    game: str,
    date: Day,
    league: str = "",
    clean: bool = False,
    bots: bool = False,
    after: str = "",
    order: Literal["rank", "fastest"] = "rank",
) -> object:
    """A daily's verified results, 50 a page. Full ties share a rank. `fastest` orders the wins by time."""
    player = visitor(request)
    table = daily_table(game, date, player, league=league, clean=clean, bots=bots, fastest=order == "fastest")
    page, mine = table.page(after), table.standing_of(player)
    return {
        "entries": [standing.entry() for standing in page.standings],
        "me": mine and mine.entry(),
        "next": next_address(request, "after", page.next_cursor),
    }


@router.get("/leaderboards/{game}/{date}/{period}", response=schemas.PeriodStandings)
def get_period_table(
    request: HttpRequest,
    game: str,
    date: Day,
    period: Kind,
    league: str = "",
    clean: bool = False,
    start: Start = 0,
) -> object:
    """Points over the week or month that holds the date, or over all time."""
    player = visitor(request)
    page, mine, has_more = period_table(game, period, date, player, league=league, clean=clean).places(
        player, start
    )
    return {
        "entries": [place.entry() for place in page],
        "me": mine and mine.entry(),
        "next": next_address(request, "start", has_more and start + PAGE_SIZE),
    }


@router.get("/attempts/{id}/standing", response=schemas.Standing)
def get_standing(request: HttpRequest, id: str) -> object:
    """Where a ranked daily result stands. 404 for any other attempt."""
    if result := outcomes.listed(id):
        return outcomes.standing(result)
    raise not_found()
