from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Status
from pydantic import Field

from games.access.attempts import access_to
from games.access.visibility import shown_to_player
from games.coaching import analyses, hints, reviews
from games.deals import dailies, public
from games.models import Attempt, Deal
from games.play import presence, uploads
from games.play.pauses import set_paused
from games.play.slices import submit_in_slices
from games.play.start import start_again, start_daily, start_graded, start_practice, start_winnable
from games.play.submissions import Moves, Submission, cost_of
from games.play.submit import current_snapshot
from games.rules.notation import MAX_ENTRIES, read_log
from games.rules.registry import read_game, rules_for
from games.rules.shuffle import read_seed
from games.web import schemas
from games.web.records import answer_for, check_record
from players import rates
from players.identity import PLAYERS_ONLY, PlayerRequest
from players.problems import invalid, not_found

router = Router(tags=["Games"], exclude_unset=True)

Start = Annotated[int, Field(ge=0, le=MAX_ENTRIES, description="The first entry of the page.")]
MOST_LINES = 1000
LINES_BODY = {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}
RECORD_BODY = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


def published(daily: Deal) -> dict[str, object]:
    return {
        "game": daily.game,
        "date": daily.date,
        "options": daily.options,
        "featured": daily.featured,
        "commitment": daily.commitment,
        "closes_at": daily.closes_at,
        "seed": None if daily.sealed else daily.seed,
        "par": daily.par,
        "grade": daily.grade,
        "line": None if daily.sealed else daily.line.split(),
    }


@router.get("/dailies", response=schemas.Dailies)
def list_dailies(request: HttpRequest, date: schemas.Day | None = None) -> object:
    """A day's dailies, today's by default, as far as they are ready. A future date is 404."""
    day = date or dailies.today()
    if day > dailies.today():
        raise not_found()
    if day == dailies.today() and not dailies.are_ready():
        raise dailies.NotReady
    found = dailies.of_today() if day == dailies.today() else dailies.on(day)
    return {"dailies": [published(daily) for daily in found]}


@router.get("/deals", response=schemas.PublicDeals)
def list_deals(request: HttpRequest) -> object:
    """A few fair deals of each game and grade, with default options, to play with no network."""
    return {"deals": public.offered()}


def start(request: PlayerRequest, body: schemas.NewAttempt) -> tuple[Attempt, bool]:
    player = request.auth
    given = {name for name, value in body if value not in (None, {}) and value is not False}
    if body.daily is not None and given <= {"daily", "date", "practice"}:
        game = read_game(body.daily)
        if body.practice:
            return start_again(player, dailies.find(game, body.date or dailies.today())), True
        return start_daily(player, game, body.date)
    if body.again is not None and given <= {"again", "entries"}:
        log = (
            [text for text, _time in access_to(request, body.again).log()[: body.entries]]
            if body.entries
            else []
        )
        return start_again(player, Deal.objects.filter(attempts=body.again).first(), log), True
    if body.game is not None and body.grade:
        if not given <= {"game", "options", "grade", "winnable"}:
            raise invalid((), _("A seed decides the cards, so choose either a seed or a grade."))
        return start_graded(player, rules_for(body.game, body.options), body.grade), True
    if body.game is not None and body.winnable:
        if not given <= {"game", "options", "winnable"}:
            raise invalid((), _("A seed decides the cards, so choose either a seed or a winnable deal."))
        return start_winnable(player, rules_for(body.game, body.options)), True
    if body.game is not None and given <= {"game", "options", "seed"}:
        seed = None if body.seed is None else read_seed(body.seed)
        return start_practice(player, rules_for(body.game, body.options), seed), True
    raise invalid((), _('Send one of "daily", "game" and "again", with only the fields that go with it.'))


@router.post("/attempts", response={200: schemas.Attempt, 201: schemas.Attempt}, auth=PLAYERS_ONLY)
def start_attempt(request: PlayerRequest, body: schemas.NewAttempt) -> Status[object]:
    """Start a daily or a practice game. A ranked attempt that you already started comes back as 200."""
    rates.ATTEMPTS.spend(request.auth.id)
    attempt, created = start(request, body)
    snapshot = current_snapshot(attempt.id)
    if snapshot is None:
        raise not_found()
    return Status(201 if created else 200, shown_to_player(snapshot))


@router.post("/attempts/offline", response={200: schemas.Attempt, 201: schemas.Attempt}, auth=PLAYERS_ONLY)
def upload_attempt(request: PlayerRequest, body: schemas.OfflineGame) -> Status[object]:
    """Store a finished game that was played with no network. One that is stored already comes back as 200."""
    rates.ATTEMPTS.spend(request.auth.id)
    rates.MOVES.spend(request.auth.id, cost_of(body.moves))
    rules, seed, log = rules_for(body.game, body.options), read_seed(body.seed), read_log(body.moves)
    if len(body.times) != len(log):
        raise invalid(("times",), _("Send one time for each move."))
    upload = uploads.Upload(body.key, rules, seed, log, body.times, body.started_at)
    snapshot, created = uploads.store(request.auth.id, upload)
    return Status(201 if created else 200, shown_to_player(snapshot))


@router.get("/attempts/{id}", response=schemas.Attempt)
def get_attempt(request: HttpRequest, id: str) -> object:
    """An attempt as it stands, without `piles` and `legal` where they would be spoilers."""
    return access_to(request, id).attempt()


@router.post("/attempts/{id}/moves", response=schemas.Attempt, auth=PLAYERS_ONLY)
def submit_moves(request: PlayerRequest, id: str, body: Moves) -> object:
    """Add entries to your log. The reply comes after the commit, and a retry is safe."""
    rates.MOVES.spend(request.auth.id, body.cost())
    submission = Submission(id, request.auth.id, body.after, read_log(body.moves))
    outcome = submit_in_slices(hints.with_hint_if_there_is_room(submission))
    if outcome.snapshot:
        presence.note_request(request.auth.id, outcome.snapshot)
    if outcome.refusal or outcome.snapshot is None:
        raise outcome.problem()
    return shown_to_player(outcome.snapshot) | outcome.hint_fields()


@router.post("/attempts/{id}/pause", response=schemas.Attempt, auth=PLAYERS_ONLY)
def pause_attempt(request: PlayerRequest, id: str, body: schemas.Pause) -> object:
    """Stop or start the clock of your practice game. Any entry starts it too."""
    rates.MOVES.spend(request.auth.id)
    return shown_to_player(set_paused(id, request.auth.id, body.paused))


@router.get("/attempts/{id}/outlook", response={200: schemas.Outlook, 202: schemas.Working})
def get_outlook(request: HttpRequest, id: str) -> Status[object]:
    """Where your open game on an unsealed deal was lost, if it was. Ask again while it is 202."""
    outlook = analyses.outlook(access_to(request, id))
    return Status(200, outlook) if outlook else Status(202, {"status": "working"})


@router.get("/attempts/{id}/steps", response=schemas.Steps)
def get_steps(request: HttpRequest, id: str, start: Start = 0) -> object:
    """The log and its views, 1,000 entries a page. While the deal is sealed, for its player only."""
    rates.REPLAYS.spend(rates.address_of(request))
    return access_to(request, id).steps(start)


@router.get("/attempts/{id}/record", response=schemas.Record)
def get_record(request: HttpRequest, id: str) -> object:
    """The whole game as a record, once its seed is public."""
    return access_to(request, id).record()


@router.get("/attempts/{id}/review", response={200: schemas.Review, 202: schemas.Working})
def get_review(request: HttpRequest, id: str) -> Status[object]:
    """A finished game, judged by what its player saw. Ask again while it is 202. Guarded like `steps`."""
    review = reviews.of(access_to(request, id))
    return Status(200, review) if review else Status(202, {"status": "working"})


@router.get("/attempts/{id}/analysis", response={200: schemas.Analysis, 202: schemas.Working})
def get_analysis(request: HttpRequest, id: str) -> Status[object]:
    """Where a finished game was lost. Ask again while the reply is 202. Guarded like `steps`."""
    analysis = analyses.of(access_to(request, id))
    return Status(200, analysis) if analysis else Status(202, {"status": "working"})


@router.post("/records/check", response=schemas.CheckedRecord, openapi_extra={"requestBody": RECORD_BODY})
def post_record(request: HttpRequest, start: Start = 0) -> object:
    """Replay the record that is the body, as `kabal replay` does. Nothing is stored."""
    rates.REPLAYS.spend(rates.address_of(request))
    return check_record(request.body, start)


@router.post("/records/check-lines", response=schemas.Answers, openapi_extra={"requestBody": LINES_BODY})
def post_records(request: HttpRequest) -> object:
    """Replay each record of a body of JSON Lines in UTF-8. Send a long file in parts. Nothing is stored."""
    lines = [line for line in request.body.split(b"\n") if line.strip()]
    if len(lines) > MOST_LINES:
        raise invalid((), _("Send at most 1,000 lines at a time."))
    rates.REPLAYS.spend(rates.address_of(request))
    return {"answers": [answer_for(line) for line in lines]}
