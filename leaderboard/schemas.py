"""The shapes of the leaderboards' API."""

import datetime
from typing import Literal

from ninja import Schema
from pydantic import Field

from games.web.schemas import Figures
from players.api import PublicPlayer


class LeaderboardEntry(Figures):
    rank: int
    player: PublicPlayer
    attempt: str
    milliseconds: int


class Leaderboard(Schema):
    entries: list[LeaderboardEntry]
    me: LeaderboardEntry | None = Field(description="Your own row, on whichever page it is.")
    next: str | None = Field(description="The address of the next page.")


class PeriodEntry(Schema):
    rank: int
    player: PublicPlayer
    points: int
    days: int


class PeriodStandings(Schema):
    entries: list[PeriodEntry]
    me: PeriodEntry | None
    next: str | None


class Standing(Schema):
    rank: int
    count: int
    distribution: list[int] = Field(description="The day's results, by cards placed from 0 up.")
    over_par: int | None = Field(description="For a win.")
    next_daily_at: datetime.datetime


class ListedSeason(Schema):
    id: str
    name: str
    status: Literal["waiting", "running", "finished"]
    first_day: datetime.date
    last_day: datetime.date
