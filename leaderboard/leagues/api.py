import datetime

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status
from pydantic import Field

from games.access import visibility
from games.web.schemas import Progress
from leaderboard import models
from leaderboard.leagues import membership, news
from players import rates
from players.api import PublicPlayer
from players.identity import PLAYERS_ONLY, PlayerRequest, visitor
from players.ids import ID_PATTERN, new_id
from players.names import read_name
from players.problems import invalid

router = Router(tags=["Leagues"])

GAMES_THAT_COUNT = 'The games that count, or `["featured"]` for each day\'s featured game.'


class NewLeague(Schema):
    name: str
    games: list[str] | None = Field(None, description=f"{GAMES_THAT_COUNT} All the site's by default.")


class Invite(Schema):
    invite: str


class LeagueChanges(Schema):
    name: str | None = None
    games: list[str] | None = Field(None, description=GAMES_THAT_COUNT)
    owner: str | None = Field(None, pattern=ID_PATTERN, description="A member's id, to hand the league over.")


class ListedLeague(Schema):
    id: str
    name: str


class Leagues(Schema):
    leagues: list[ListedLeague]


class WeekWinner(Schema):
    week: datetime.date = Field(description="Its Monday.")
    game: str
    players: list[PublicPlayer]
    points: int


class League(ListedLeague, Invite):
    games: list[str] = Field(description=GAMES_THAT_COUNT)
    owner: PublicPlayer
    members: list[PublicPlayer]
    playing: list[Progress]
    winners: list[WeekWinner]


def shown(league: models.League) -> dict[str, object]:
    return {
        "id": league.id,
        "name": league.name,
        "invite": league.invite,
        "games": league.games,
        "owner": league.owner.public(),
        "members": [player.public() for player in news.members(league)],
        "playing": [visibility.progress(attempt) for attempt in news.playing(league)],
        "winners": news.past_winners(league),
    }


@router.post("/leagues", response={201: League}, auth=PLAYERS_ONLY)
def create_league(request: PlayerRequest, body: NewLeague) -> Status[object]:
    """Make a league, with you as its owner."""
    rates.CREATIONS.spend(request.auth.id)
    return Status(201, shown(membership.create(request.auth, body.name, body.games)))


@router.get("/leagues", response=Leagues, auth=PLAYERS_ONLY)
def list_leagues(request: PlayerRequest) -> object:
    """The leagues that you are in."""
    return {"leagues": models.League.objects.filter(memberships__player=request.auth).order_by("name")}


@router.post("/leagues/join", response=League, auth=PLAYERS_ONLY)
def join_league(request: PlayerRequest, body: Invite) -> object:
    """Join by invite."""
    return shown(membership.join(request.auth, body.invite))


@router.get("/leagues/{id}", response=League)
def get_league(request: HttpRequest, id: str) -> object:
    """For members. Its tables are the leaderboards with `league` set."""
    return shown(membership.for_member(id, visitor(request)))


@router.patch("/leagues/{id}", response=League, auth=PLAYERS_ONLY)
def change_league(request: PlayerRequest, id: str, body: LeagueChanges) -> object:
    """Rename it, pick its games or hand it over. For the owner."""
    with membership.owned(id, request.auth) as league:
        if body.name is not None:
            league.name = read_name(body.name)
        if body.games is not None:
            league.games = membership.read_games(body.games, league)
        if body.owner is not None:
            if not league.memberships.filter(player_id=body.owner, player__is_active=True).exists():
                raise invalid((), _("The new owner must be a member."))
            league.owner_id = body.owner
        league.save()
    return shown(league)


@router.post("/leagues/{id}/invite", response=League, auth=PLAYERS_ONLY)
def renew_invite(request: PlayerRequest, id: str) -> object:
    """Replace the invite, so that the old one stops working. For the owner."""
    with membership.owned(id, request.auth) as league:
        league.invite = new_id()
        league.save()
    return shown(league)


@router.delete("/leagues/{id}/members/{player}", response={204: None}, auth=PLAYERS_ONLY)
def remove_member(request: PlayerRequest, id: str, player: str) -> Status[None]:
    """Leave, or as the owner remove someone."""
    if player == request.auth.id:
        membership.remove(membership.for_member(id, request.auth).id, player)
    else:
        with membership.owned(id, request.auth):
            membership.remove(id, player)
    return Status(204, None)
