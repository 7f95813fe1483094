"""The shapes of the games' API."""

import datetime
import re
from typing import Annotated, Any, Literal

from ninja import Schema
from pydantic import BeforeValidator, Field, FiniteFloat, StrictBool, StrictInt, StrictStr

from games.robots.levels import Grade
from players.api import PublicPlayer
from players.ids import ID_PATTERN


def _only_iso(value: Any) -> Any:
    """Pydantic alone would take a number for a timestamp."""
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        return value
    raise ValueError("write a date as YYYY-MM-DD")


Day = Annotated[datetime.date, BeforeValidator(_only_iso)]
DealKind = Annotated[
    str,
    Field(description="What its deal is: `daily`, `race`, `match`, `round` or `practice`. More may come."),
]
HeadStart = Annotated[
    int,
    Field(
        description="The moves that it took over from a game that it tries again. With any, it is not clean."
    ),
]
Offline = Annotated[bool, Field(description="It was played with no network, and its times are its device's.")]
DealGrade = Annotated[
    Literal["easy", "medium", "hard"] | None,
    Field(description="By the weakest robot that wins the deal. Null if it was not picked by robots."),
]
Options = dict[str, bool | int | str | None]


class Figures(Schema):
    status: Literal["playing", "stuck", "won", "lost"]
    placed: int
    hidden: int
    moves: int
    redeals: int
    clean: bool


class View(Figures):
    seq: int = Field(description="The length of the log.")
    piles: dict[str, list[str]] = Field({}, description="Bottom first. Left out where it would be a spoiler.")
    legal: list[str] = Field([], description="Card moves, `draw` and `redeal`. Left out with `piles`.")
    can_undo: bool = Field(False, description="Left out with `piles`.")


class Attempt(View):
    id: str
    game: str
    options: Options
    kind: DealKind
    ranked: bool
    head_start: HeadStart
    offline: Offline
    date: str | None = Field(description="The day, if the deal is a daily.")
    par: int | None = Field(description="The moves in the solver's shortest win, if it picked the deal.")
    grade: DealGrade
    race: str | None = Field(description="The race, if the deal is one's.")
    forbidden: list[str] = Field(description="Which of `hint` and `undo` are refused in this game.")
    closes_at: str | None = Field(description="When a ranked game that is still open gets `timeout`.")
    player: PublicPlayer
    started_at: str
    milliseconds: int = Field(
        description="From the start to the last card move, draw or redeal, less pauses."
    )
    paused_at: str | None = Field(description="When its clock stopped, while it is paused.")
    paused_milliseconds: int = Field(description="The pauses that have ended. Only practice has any.")
    seed: str = Field("", description="Left out while it is secret.")
    hint: str | None = Field(None, description="Only in reply to a hint: a move, or null if none helps.")
    reason: str | None = Field(None, description="With `hint`: why, in a few words of the player's language.")
    winnable: bool | None = Field(None, description="With `hint`. Null if unknown, and on a sealed deal.")


class Progress(Figures):
    id: str
    game: str
    options: Options
    kind: DealKind
    ranked: bool
    head_start: HeadStart
    offline: Offline
    date: str | None
    player: PublicPlayer
    started_at: str
    seq: int
    milliseconds: int


class NewAttempt(Schema):
    daily: str | None = Field(None, description="A game, to start your ranked attempt at its daily.")
    date: Day | None = Field(None, description="The daily's day as your page showed it. Today by default.")
    practice: StrictBool = Field(
        False, description="With `daily`: unranked, on a closed daily or one you finished."
    )
    again: str | None = Field(None, pattern=ID_PATTERN, description="An attempt, to practise on its deal.")
    entries: StrictInt | None = Field(None, ge=0, description="With `again`: start after so much of its log.")
    game: str | None = Field(None, description="A game, to start a practice deal.")
    winnable: StrictBool = Field(False, description="With `game`: a deal that the solver has won.")
    grade: Grade | None = Field(
        None, description="With `game`: a fair deal that is `easy`, `medium` or `hard`. Default options only."
    )
    options: dict[str, Any] | None = None
    seed: StrictStr | StrictInt | None = None


class OfflineGame(Schema):
    key: str = Field(pattern=r"^[!-~]{8,64}$", description="Random, and the same each time that it is sent.")
    game: str
    options: dict[str, Any] | None = None
    seed: StrictStr | StrictInt
    moves: list[str] = Field(fail_fast=True, description="The whole log, to a win or `resign`.")
    times: list[FiniteFloat] = Field(
        fail_fast=True, description="For each entry, the milliseconds since the start, less pauses."
    )
    started_at: datetime.datetime | None = None


class PublicDeal(Schema):
    game: str
    grade: Grade
    seed: str


class PublicDeals(Schema):
    deals: list[PublicDeal]


class Pause(Schema):
    paused: StrictBool


class Daily(Schema):
    game: str
    date: datetime.date
    options: Options
    featured: bool = Field(description="One daily a day is. The site's games take turns.")
    commitment: str
    closes_at: datetime.datetime
    seed: str | None = Field(description="Null until the daily closes.")
    par: int | None
    grade: DealGrade
    line: list[str] | None = Field(description="The solver's win. Null until the daily closes.")


class Dailies(Schema):
    dailies: list[Daily]


class Steps(Schema):
    moves: list[str] = Field(description="This page's part of the log.")
    times: list[int] = Field(description="When each entry was stored, in milliseconds from the start.")
    steps: list[View] = Field(description="The view before each of these entries and after the last.")
    next: str | None = Field(description="The address of the next page.")


class Outlook(Schema):
    verdict: Literal["won", "lost_by_move", "still_winnable", "unwinnable_deal", "unknown"]
    lost_at: int | None = Field(description="The index of the entry after which it could never again be won.")


class Analysis(Outlook):
    better: str = Field("", description="What would have won there, or at the end. Left out while sealed.")
    line: list[str] = Field([], description="A whole win by way of `better`. Left out with it.")


class Mistake(Schema):
    index: int = Field(description="Of the entry in the log.")
    better: str = Field(description="A legal move there.")
    loss: float = Field(description="The chance that was given up.")
    reason: str = Field(description="What `better` gains, such as `turn` or `toward turn`. It may be empty.")
    played: str = Field(description="The same for the move that was made.")
    why: str = Field(description="The two compared in a sentence, which follows `Accept-Language`.")


class Luck(Schema):
    index: int = Field(description="Of the entry that showed new cards.")
    change: float = Field(description="What they did to the chance.")


class Detour(Schema):
    index: int = Field(description="Of its first entry.")
    end: int = Field(description="Of the entry after its last.")
    wasted: int = Field(description="The moves that could have been saved without knowing more.")


class ShorterWin(Schema):
    moves: int
    line: list[str] = Field(description="From the deal.")


class Review(Schema):
    chances: list[float] = Field(description="To win, from 0 to 1, before each entry and after the last.")
    mistakes: list[Mistake]
    slips: list[Mistake] = Field(description="Moves that cost rank, but little chance.")
    luck: list[Luck]
    detours: list[Detour]
    shorter: ShorterWin | None = Field(
        None, description="Only for a won game whose seed is public, and if one was found."
    )


class Working(Schema):
    status: Literal["working"]


class RecordResult(Schema):
    status: str
    placed: int
    moves: int
    redeals: int


class Record(Schema):
    format: int
    rules: int
    game: str
    options: Options
    seed: str
    commitment: str
    moves: list[str]
    result: RecordResult


class Fault(Schema):
    code: Literal["illegal_move", "false_claim"]
    detail: str
    index: int | None


class CheckedRecord(Steps):
    game: str
    options: Options
    fault: Fault | None = Field(description="Why the record does not hold. The steps go as far as it does.")


class Answer(Schema):
    holds: bool
    detail: str = Field(description="The game in a few words, or why it does not hold.")
    code: str | None
    index: int | None


class Answers(Schema):
    answers: list[Answer] = Field(description="One for each line that is not blank.")
