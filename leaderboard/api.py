from datetime import date as Date  # noqa: N812

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from games import dailies
from games.rules.registry import GAMES
from games.schemas import Day, Figures
from leaderboard.models import Board
from leaderboard.standings import Table
from players.api import PublicPlayer
from players.identity import visitor
from players.problems import not_found

router = Router(tags=["Leaderboards"])


class LeaderboardEntry(Figures):
    rank: int
    player: PublicPlayer
    attempt: str
    milliseconds: int


class Leaderboard(Schema):
    entries: list[LeaderboardEntry]
    me: LeaderboardEntry | None = Field(description="Your own row, on whichever page it is.")
    next: str | None = Field(description="The address of the next page.")


def daily_table(game: str, day: Date, *, clean: bool, bots: bool) -> Table:
    if game not in GAMES or day > dailies.today():
        raise not_found()
    return Table(dailies.find(game, day), Board.BOTS if bots else Board.PEOPLE, clean)


def next_address(request: HttpRequest, cursor: str | None) -> str | None:
    query = request.GET.copy()
    query["after"] = cursor or ""
    return cursor and f"{request.path}?{query.urlencode()}"


@router.get("/leaderboards/{game}/{date}", response=Leaderboard)
def get_leaderboard(
    request: HttpRequest, game: str, date: Day, clean: bool = False, bots: bool = False, after: str = ""
) -> object:
    """A daily's verified results, 50 a page. Full ties share a rank."""
    table = daily_table(game, date, clean=clean, bots=bots)
    page, mine = table.page(after), table.standing_of(visitor(request))
    return {
        "entries": [standing.entry() for standing in page.standings],
        "me": mine and mine.entry(),
        "next": next_address(request, page.next_cursor),
    }
