from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Status
from pydantic import Field

from games import advice, dailies, play, schemas, starting
from games.looking import look_at
from games.models import Deal
from games.rules.notation import MAX_ENTRIES, read_log
from games.rules.registry import read_game, rules_for
from games.rules.shuffle import read_seed
from games.submissions import Moves, Submission
from games.visibility import shown_to_player
from players.identity import PLAYERS_ONLY, PlayerRequest
from players.problems import invalid, not_found

router = Router(tags=["Games"], exclude_unset=True)


def published(daily: Deal) -> dict[str, object]:
    return {
        "game": daily.game,
        "date": daily.date,
        "options": daily.options,
        "commitment": daily.commitment,
        "closes_at": daily.closes_at,
        "seed": None if daily.sealed else daily.seed,
        "par": None,
    }


@router.get("/dailies", response=schemas.Dailies)
def list_dailies(request: HttpRequest, date: schemas.Day | None = None) -> object:
    """A day's dailies, today's by default. A future date is 404."""
    day = date or dailies.today()
    if day > dailies.today():
        raise not_found()
    return {"dailies": [published(daily) for daily in dailies.on(day)]}


@router.post("/attempts", response={200: schemas.Attempt, 201: schemas.Attempt}, auth=PLAYERS_ONLY)
def start_attempt(request: PlayerRequest, body: schemas.NewAttempt) -> Status[object]:
    """Start a daily or a practice game. A ranked attempt that you already started comes back as 200."""
    created = True
    if body.daily is not None and body.game is None and body.seed is None and not body.options:
        attempt, created = starting.start_daily(request.auth, read_game(body.daily), body.date)
    elif body.game is not None and body.daily is None and body.date is None:
        seed = None if body.seed is None else read_seed(body.seed)
        attempt = starting.start_practice(request.auth, rules_for(body.game, body.options), seed)
    else:
        raise invalid((), _('Send either "daily" with its date, or "game" with its options and seed.'))
    snapshot = play.current(attempt.id)
    if snapshot is None:
        raise not_found()
    return Status(201 if created else 200, shown_to_player(snapshot))


@router.get("/attempts/{id}", response=schemas.Attempt)
def get_attempt(request: HttpRequest, id: str) -> object:
    """An attempt as it stands, without `piles` and `legal` where they would be spoilers."""
    return look_at(request, id).attempt()


@router.post("/attempts/{id}/moves", response=schemas.Attempt, auth=PLAYERS_ONLY)
def submit_moves(request: PlayerRequest, id: str, body: Moves) -> object:
    """Add entries to your log. The reply comes after the commit, and a retry is safe."""
    submission = Submission(id, request.auth.id, body.after, read_log(body.moves))
    [outcome] = play.submit([advice.with_advice(submission)])
    if outcome.refusal or outcome.snapshot is None:
        raise outcome.problem()
    return shown_to_player(outcome.snapshot) | outcome.hint_fields()


@router.get("/attempts/{id}/steps", response=schemas.Steps)
def get_steps(
    request: HttpRequest, id: str, start: Annotated[int, Field(ge=0, le=MAX_ENTRIES)] = 0
) -> object:
    """The log and its views, 1,000 entries a page. While the deal is sealed, for its player only."""
    return look_at(request, id).steps(start)


@router.get("/attempts/{id}/record", response=schemas.Record)
def get_record(request: HttpRequest, id: str) -> object:
    """The whole game as a record, once its seed is public."""
    return look_at(request, id).record()
