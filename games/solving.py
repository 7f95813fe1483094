"""The worker's jobs that use the solver. Each has its own thread, so no queue delays another."""

import hashlib
import logging
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games import dailies, stock
from games.models import Analysis, Attempt, Deal, HintRequest, Wish
from games.rules.base import Rules
from games.rules.cards import as_seen
from games.rules.errors import Refusal
from games.rules.game import Game, play, replay
from games.rules.notation import REDEAL
from games.rules.registry import GAMES, rules_for
from games.rules.shuffle import random_seed
from games.solver import hints
from games.solver.analysis import Finding, analyse
from games.solver.picking import pick
from games.solver.search import warm_up
from games.verification import logs_of, texts
from games.worker import job

logger = logging.getLogger(__name__)

# Beam widths for shortening a line. Someone is waiting for all but tomorrow's daily.
QUICKLY, THOROUGHLY = 400, 3000
SPARES_A_GAME, URGENT_BELOW = 20, 4
WISH_LIFE = timedelta(minutes=10)
ANALYSIS_SECONDS = 20
ANALYSIS_LEASE = timedelta(seconds=2 * ANALYSIS_SECONDS)


def winnable(rules: Rules, seeds: Iterable[str], width: int, **fields: object) -> Deal | None:
    """With default options, the win takes no redeal."""
    found = pick(rules, seeds, width, redeals=rules is not rules_for(rules.name))
    if found is None:
        return None
    seed, line = found
    return Deal.of(rules, seed, line=" ".join(line), par=len(line) - line.count(REDEAL), **fields)


@job(every=3)
def make_dailies() -> bool:
    today = dailies.today()
    for day, width in ((today, QUICKLY), (today + timedelta(days=1), THOROUGHLY)):
        for game in GAMES:
            if not Deal.objects.filter(date=day, game=game).exists():
                warm_up()
                closes_at = dailies.closing_of(day)
                if daily := winnable(rules_for(game), [random_seed()], width, date=day, closes_at=closes_at):
                    Deal.objects.bulk_create([daily], ignore_conflicts=True)  # The first worker's counts.
                return True
    return False


@job(every=1, yielding=True)
def keep_spares() -> bool:
    counts = {rules: stock.spares(rules).count() for rules in map(rules_for, GAMES)}
    scarcest = min(counts, key=counts.__getitem__)
    if counts[scarcest] >= SPARES_A_GAME:
        return False
    warm_up()
    if deal := winnable(scarcest, [random_seed()], QUICKLY, spare=True):
        deal.save()
    return counts[scarcest] < URGENT_BELOW


@job(every=0.2, yielding=True, when=Wish.objects.all())
def grant_wishes() -> bool:
    """One seed at a time, in turns, so that hard options hold up nobody else."""
    wish = Wish.objects.order_by("tried_at").first()
    if wish is None:
        return False
    same, rules = Wish.objects.filter(pk=wish.pk, made_at=wish.made_at), rules_for(wish.game, wish.options)
    same.update(tried_at=timezone.now())
    warm_up()
    if deal := winnable(rules, [random_seed()], QUICKLY, spare=True):
        deal.save()
    if deal or wish.made_at < timezone.now() - WISH_LIFE:
        same.delete()
    return True


def log_of(attempt: Attempt) -> list[str]:
    return texts(logs_of([attempt.id])[attempt.id])


def digest(game: Game) -> str:
    return hashlib.sha256(repr((game.redeals, [*map(as_seen, game.position)])).encode()).hexdigest()


@job(every=0.04, when=HintRequest.objects.filter(state=HintRequest.State.ASKED))
def give_hints() -> bool:
    warm_up()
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
        game = replay(deal.dealt(), log_of(request.attempt)[: request.seq])
        if request.leads_to == digest(game) and (rest := request.plan.split()[1:]):
            plan = hints.Plan(tuple(rest), request.winnable)
        else:
            plan = hints.plan_from_visible(game) if deal.sealed else hints.plan_with_everything(game)
        same.update(
            state=HintRequest.State.ANSWERED,
            plan=" ".join(plan.moves),
            winnable=plan.winnable,
            leads_to=digest(play(game, plan.moves[0])) if plan.moves else "",
        )
    return True


@job(every=0.3, yielding=True, when=Analysis.objects.filter(verdict=""))
def analyse_games() -> bool:
    """A claim runs out, so the analysis of a worker that died is taken up again."""
    due = Analysis.objects.filter(verdict="", due_at__lte=timezone.now())
    analysis = due.order_by("due_at").first()
    if analysis is None:
        return False
    warm_up()
    if due.filter(pk=analysis.pk).update(due_at=timezone.now() + ANALYSIS_LEASE):
        attempt = analysis.attempt
        try:
            finding = analyse(attempt.deal.dealt(), log_of(attempt), ANALYSIS_SECONDS)
        except (Refusal, RuntimeError, MemoryError) as error:  # Its text could name a hidden card.
            logger.error("Attempt %s cannot be analysed: %s", attempt.id, type(error).__name__)
            finding = Finding("unknown")
        Analysis.objects.filter(pk=analysis.pk).update(**finding._asdict() | {"line": " ".join(finding.line)})
    return True
