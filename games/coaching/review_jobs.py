"""Works out the reviews that have been asked for."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from games.coaching import queue, reviews
from games.coaching.jobs import log_of
from games.deals import dailies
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
    """Dailies are picked at the same low priority, so none is begun while one of today's is missing."""
    if dailies.awaited(dailies.of_today()):
        return False
    attempt = queue.claim(reviews.WAITING, LEASE, warm_up)
    if attempt is None:
        return False
    log, row = log_of(attempt), Review.objects.filter(pk=attempt.pk)
    try:
        findings, line = review(attempt.deal.dealt(), log).as_json(), shorter_win(attempt, log)
    except Exception as error:  # It would raise each time, and keep its player's place in the queue.
        log_failure(logger, f"Attempt {attempt.id} cannot be reviewed.", error)
        row.update(state=Review.State.FAILED)
    else:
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
