"""Works out the reviews that have been asked for."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from games.coaching import queue, reviews
from games.coaching.jobs import log_of
from games.deals import daily_jobs
from games.live.failures import log_failure
from games.models import Attempt, Review
from games.robots.playing import warm_up
from games.robots.review import review
from games.rules.game import replay
from games.rules.notation import standing_moves
from games.solver.picking import QUICK
from games.solver.search import shorten
from games.worker.runner import job

logger = logging.getLogger(__name__)

# Far more than a review's 20 seconds, since it gets only the CPU that moves and hints leave.
LEASE = timedelta(minutes=2)


@job(every=0.3, yielding=True, when=reviews.WAITING)
def review_games() -> bool:
    """Minds compile one at a time, so none is begun while a new site is finding today's dailies."""
    if daily_jobs.is_starting():
        return False
    attempt = queue.claim(reviews.WAITING, LEASE, warm_up)
    if attempt is None:
        return False
    log, row = log_of(attempt), Review.objects.filter(pk=attempt.pk)
    try:
        findings = review(attempt.deal.dealt(), log).as_json()
    except Exception as error:  # It would raise each time, and keep its player's place in the queue.
        log_failure(logger, f"Attempt {attempt.id} cannot be reviewed.", error)
        row.update(state=Review.State.FAILED)
        return True
    line: Sequence[str] = ()
    try:
        line = shorter_win(attempt, log)
    finally:  # The review stands without it.
        row.update(state=Review.State.DONE, findings=findings, line=" ".join(line))
    return True


def shorter_win(attempt: Attempt, log: Sequence[str]) -> Sequence[str]:
    """The line that set par if that takes fewer moves, or else the winner's own, shortened."""
    if attempt.status != "won":
        return ()
    deal, start = attempt.deal, attempt.deal.dealt()
    if deal.par and deal.par < attempt.moves:
        return deal.line.split()
    line = shorten(start, standing_moves(log), QUICK)
    return line if replay(start, line).moves < attempt.moves else ()
