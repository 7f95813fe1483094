"""Marks results for a person to judge. Nothing here removes one."""

import hashlib
from collections.abc import Sequence

from games.models import Attempt, RobotGame
from games.play.verification import Logs, texts
from games.rules.notation import HINT, WORDS, standing_moves
from leaderboard.models import Board, Result, Suspicion

FEWEST_DECISIONS = 20
MILLISECONDS_A_DECISION = 500
FEWEST_COPIED_MOVES, FEWEST_COPIED_DECISIONS = 30, 10


def decisions_in(attempt: Attempt, choices: int) -> int:
    """Moves that place a card are left out where the table can make those by itself."""
    return choices - attempt.placed * attempt.deal.rules.has_a_finish


def is_too_fast(attempt: Attempt, decisions: int) -> bool:
    """By the whole game's time, so moves that arrive together after a stall look no faster than they were."""
    return decisions >= FEWEST_DECISIONS and attempt.milliseconds < decisions * MILLISECONDS_A_DECISION


def digest(moves: Sequence[str]) -> int:
    return int.from_bytes(hashlib.sha256(" ".join(moves).encode()).digest()[:7])


def inspect(results: Sequence[Result], logs: Logs) -> None:
    for result in results:
        log = texts(logs[result.attempt_id])
        moves = standing_moves(log)
        # Taps on the stock take no thought, and anyone's are like anyone else's.
        choices = sum(move not in WORDS for move in moves)
        decisions, hints = decisions_in(result.attempt, choices), log.count(HINT)
        # Those who follow hints play alike.
        if choices - hints >= FEWEST_COPIED_MOVES and decisions - hints >= FEWEST_COPIED_DECISIONS:
            result.log_digest = digest(moves)
        if result.board == Board.PEOPLE and is_too_fast(result.attempt, decisions):
            result.suspicion = Suspicion.PACE
    played = {(result.deal_id, result.log_digest) for result in results if result.log_digest}
    known = {pair for pair in played if Result.objects.filter(deal_id=pair[0], log_digest=pair[1]).exists()}
    # The robots are public, so anyone can have one play the cards.
    robots = RobotGame.objects.filter(deal_id__in={deal_id for deal_id, _digest in played})
    known |= {(robot.deal_id, digest(robot.log.split())) for robot in robots}
    for result in results:
        if (result.deal_id, result.log_digest) in known and result.board == Board.PEOPLE:
            result.suspicion = Suspicion.COPY
        if result.log_digest:
            known.add((result.deal_id, result.log_digest))
