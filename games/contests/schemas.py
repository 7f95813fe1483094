"""What the API says of any heat."""

from datetime import datetime

from ninja import Schema
from pydantic import Field, StrictBool

from games.models import Heat
from games.web.schemas import DealGrade, Options
from players.api import PublicPlayer


class Start(Schema):
    countdown: StrictBool = Field(default=False, description="Start in four seconds instead of at once.")


class Effort(Schema):
    status: str = ""
    played: bool = Field(False, description="Whether a card has been moved.")
    placed: int = 0
    hidden: int = 0
    moves: int = 0
    redeals: int = 0
    clean: bool = True
    seq: int = 0
    milliseconds: int = 0


class RaceStanding(Effort):
    rank: int | None = Field(description="Null until the start, like `attempt`. The figures come with it.")
    player: PublicPlayer
    attempt: str | None


class HeatFields(Schema):
    game: str
    options: Options
    deal_ready: bool
    par: int | None
    grade: DealGrade
    commitment: str | None
    starts_at: str | None = Field(description="Set from the countdown on.")
    closes_at: str | None


def stamp(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds") if moment else None


def heat_fields(heat: Heat) -> dict[str, object]:
    deal = heat.deal
    return {
        "game": heat.game,
        "options": heat.options,
        "deal_ready": deal is not None,
        "par": deal and deal.par,
        "grade": deal and deal.grade,
        "commitment": deal and deal.commitment,
        "starts_at": stamp(heat.starts_at),
        "closes_at": stamp(deal.closes_at if deal else None),
    }
