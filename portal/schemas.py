"""The shape of a profile."""

import datetime

from ninja import Schema
from pydantic import Field

from games.web.schemas import Progress
from players.api import PublicPlayer


class DayPlayed(Schema):
    date: datetime.date
    won: bool


class RatingPoint(Schema):
    date: datetime.date
    rating: int
    provisional: bool = Field(description="Until it has settled, and again after a long absence.")


class GameRecord(Schema):
    game: str
    played: int
    wins: int
    best: Progress | None
    ratings: list[RatingPoint] = Field(description="The latest 365, oldest first.")


class Profile(PublicPlayer):
    streak: int
    best_streak: int
    days: list[DayPlayed]
    records: list[GameRecord]
    games: list[Progress] = Field(description="Ended games, the latest first, 20 a page.")
    next_start: int | None = Field(description="The `start` of the next page of games.")
