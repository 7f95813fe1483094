"""From a verified attempt to its place in the order."""

from collections.abc import Sequence

from django.utils import timezone

from games.deals.kinds import Kind
from games.models import Attempt
from games.play.verification import Logs
from leaderboard.daily import fair_play
from leaderboard.models import Board, Result
from leaderboard.periods import changes
from players.models import Player


def is_listed(attempt: Attempt) -> bool:
    return attempt.ranked and attempt.deal.kind == Kind.DAILY


def board_of(player: Player, strike_reason: str) -> Board:
    if strike_reason or not player.is_active:
        return Board.STRUCK
    return Board.BOTS if player.is_bot else Board.PEOPLE


def result_of(attempt: Attempt, strike_reason: str = "") -> Result:
    return Result(
        attempt=attempt,
        deal_id=attempt.deal_id,
        player_id=attempt.player_id,
        board=board_of(attempt.player, strike_reason),
        score=attempt.deal.terms.score(attempt.deal.rules, attempt.figures),
        milliseconds=attempt.milliseconds,
        is_clean=attempt.is_clean,
        ranked_at=timezone.now(),
    )


def record_results(attempts: Sequence[Attempt], logs: Logs, **_signal: object) -> None:
    if results := [result_of(attempt) for attempt in attempts if is_listed(attempt)]:
        fair_play.inspect(results, logs)
        Result.objects.bulk_create(results)
        changes.note(result.deal_id for result in results)


def strike(result: Result, reason: str) -> None:
    """An empty reason lets the result stand again."""
    result.strike_reason, result.board = reason, board_of(result.player, reason)
    result.save(update_fields=["strike_reason", "board"])
    changes.note_judgement(result.player, [result.deal_id])


def refile(player: Player, **_signal: object) -> None:
    player.results.filter(strike_reason="").update(board=board_of(player, ""))
    changes.note_judgement(player, player.results.values_list("deal_id", flat=True))
