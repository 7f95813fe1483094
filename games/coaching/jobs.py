"""Works out the hints and analyses that players have asked for."""

import hashlib
import logging
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.coaching import analyses, queue
from games.deals import dailies
from games.models import Analysis, Attempt, HintRequest
from games.play.verification import logs_of, texts
from games.robots import playing
from games.robots.hints import plan_from_visible
from games.rules.errors import Refusal
from games.rules.game import Game, play, replay
from games.rules.memory import Knowledge
from games.rules.reasons import reason_for
from games.rules.registry import GAMES, rules_for
from games.solver import hints
from games.solver.analysis import Finding, analyse
from games.solver.search import warm_up
from games.worker.runner import job

logger = logging.getLogger(__name__)

ANALYSIS_SECONDS = 20
OUTLOOK_SECONDS = 8  # Its player sits waiting at the table.
ANALYSIS_LEASE = timedelta(seconds=2 * ANALYSIS_SECONDS)


def log_of(attempt: Attempt) -> list[str]:
    return texts(logs_of([attempt.id])[attempt.id])


def digest(game: Game) -> str:
    return hashlib.sha256(repr((game.redeals, Knowledge.of(game).position)).encode()).hexdigest()


@job(every=10, yielding=True)
def load_kernels() -> bool:
    """So that no hint has to wait for one. Kernels compile one at a time, so today's dailies come first."""
    for name in (dailies.awaited(dailies.of_today()) or GAMES) if dailies.are_ready() else ():
        playing.warm_up(rules_for(name))
    return False


@job(every=0.04, when=HintRequest.objects.filter(state=HintRequest.State.ASKED))
def give_hints() -> bool:
    awaited_since = timezone.now() - timedelta(seconds=settings.HINT_PATIENCE)
    waiting = HintRequest.objects.filter(state=HintRequest.State.ASKED, asked_at__gte=awaited_since)
    # The newest first: in a rush, the oldest would be late anyway, and make the next one late too.
    request = waiting.order_by("-asked_at").first()
    if request is None:
        too_late = HintRequest.objects.filter(state=HintRequest.State.ASKED, asked_at__lt=awaited_since)
        too_late.update(state=HintRequest.State.TAKEN)
        return False
    same = HintRequest.objects.filter(pk=request.pk, asked_at=request.asked_at)
    if same.filter(state=HintRequest.State.ASKED).update(state=HintRequest.State.TAKEN):
        deal = request.attempt.deal
        warm_up(deal.rules)
        game = replay(deal.dealt(), log_of(request.attempt)[: request.seq])
        if request.leads_to == digest(game) and (rest := request.plan.split()[1:]):
            plan = hints.Plan(tuple(rest), request.winnable)
        else:
            plan = plan_from_visible(game) if deal.sealed else hints.plan_with_everything(game)
        same.update(
            state=HintRequest.State.ANSWERED,
            plan=" ".join(plan.moves),
            winnable=plan.winnable,
            reason=reason_for(Knowledge.of(game), plan.moves).code,
            leads_to=digest(play(game, plan.moves[0])) if plan.moves else "",
        )
    return True


@job(every=0.3, yielding=True, when=analyses.WAITING)
def analyse_games() -> bool:
    attempt = queue.claim(analyses.WAITING, ANALYSIS_LEASE, warm_up)
    if attempt is None:
        return False
    seq = attempt.analysis.seq
    seconds = ANALYSIS_SECONDS if seq is None else OUTLOOK_SECONDS
    try:
        finding = analyse(attempt.deal.dealt(), log_of(attempt)[:seq], seconds)
    except (Refusal, RuntimeError, MemoryError) as error:  # Its text could name a hidden card.
        logger.error("Attempt %s cannot be analysed: %s", attempt.id, type(error).__name__)
        finding = Finding("unknown")
    same = Analysis.objects.filter(pk=attempt.pk, seq=seq)
    same.update(**finding._asdict() | {"line": " ".join(finding.line)})
    return True
