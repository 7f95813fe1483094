"""From a verified attempt to its place in the order."""

from collections.abc import Sequence

from django.utils import timezone

from games.models import Attempt
from games.rules.view import Figures
from leaderboard.models import Board, Result


def score(figures: Figures) -> int:
    """More placed, fewer hidden, clean, fewer redeals, fewer moves: as one number, lowest best."""
    return (
        (255 - figures.placed) << 48
        | figures.hidden << 40
        | (not figures.clean) << 32
        | figures.redeals << 16
        | figures.moves
    )


def is_listed(attempt: Attempt) -> bool:
    return attempt.ranked and attempt.deal.date is not None


def result_of(attempt: Attempt) -> Result:
    return Result(
        attempt_id=attempt.id,
        deal_id=attempt.deal_id,
        player_id=attempt.player_id,
        board=Board.BOTS if attempt.player.is_bot else Board.PEOPLE,
        score=score(attempt.figures),
        milliseconds=attempt.milliseconds,
        is_clean=attempt.is_clean,
        ranked_at=timezone.now(),
    )


def record_results(attempts: Sequence[Attempt], **_signal: object) -> None:
    Result.objects.bulk_create([result_of(attempt) for attempt in attempts if is_listed(attempt)])
