"""The shapes of the leaderboards' API."""

import datetime

from ninja import Schema
from pydantic import Field

from games.schemas import Figures, Progress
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


class SeasonEntry(Schema):
    rank: int
    player: PublicPlayer
    points: int
    days: int


class SeasonTable(Schema):
    entries: list[SeasonEntry]
    me: SeasonEntry | None
    next: str | None


class Standing(Schema):
    rank: int
    count: int
    distribution: list[int] = Field(description="The day's results, by cards placed from 0 up.")
    over_par: int | None = Field(description="For a win.")
    next_daily_at: datetime.datetime


class DayPlayed(Schema):
    date: datetime.date
    won: bool


class RatingPoint(Schema):
    date: datetime.date
    rating: int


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
