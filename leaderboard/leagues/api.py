import datetime

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status
from pydantic import Field

from games.access import visibility
from games.web.schemas import Progress
from leaderboard import models
from leaderboard.leagues import membership, news
from leaderboard.schemas import ListedSeason
from leaderboard.seasons import planning
from players import rates
from players.api import PublicPlayer
from players.identity import PLAYERS_ONLY, PlayerRequest, visitor
from players.ids import ID_PATTERN, new_id
from players.names import read_name
from players.problems import invalid

router = Router(tags=["Leagues"])

GAMES_THAT_COUNT = 'The games that count, or `["featured"]` for each day\'s featured game.'
REPLAYS = "Whether members may replay each other's finished games on a sealed daily."
SEASONS_LISTED = 100


class NewLeague(Schema):
    name: str
    games: list[str] | None = Field(None, description=f"{GAMES_THAT_COUNT} All the site's by default.")


class Invite(Schema):
    invite: str


class LeagueChanges(Schema):
    name: str | None = None
    games: list[str] | None = Field(None, description=GAMES_THAT_COUNT)
    replays: bool | None = Field(None, description=REPLAYS)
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
    replays: bool = Field(description=REPLAYS)
    owner: PublicPlayer
    members: list[PublicPlayer]
    playing: list[Progress]
    winners: list[WeekWinner]
    seasons: list[ListedSeason] = Field(description="The 100 that end last.")


def shown(league: models.League) -> dict[str, object]:
    return {
        "id": league.id,
        "name": league.name,
        "invite": league.invite,
        "games": league.games,
        "replays": league.replays,
        "owner": league.owner.public(),
        "members": [player.public() for player in news.members(league)],
        "playing": [visibility.progress(attempt) for attempt in news.playing(league)],
        "winners": news.past_winners(league),
        "seasons": league.seasons.order_by("-closes_at", "id")[:SEASONS_LISTED],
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
    """Rename it, pick its games, allow replays or hand it over. For the owner."""
    with membership.owned(id, request.auth) as league:
        if body.name is not None:
            league.name = read_name(body.name)
        if body.games is not None:
            planning.change_games(league, membership.read_games(body.games, league))
        if body.replays is not None:
            league.replays = body.replays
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
