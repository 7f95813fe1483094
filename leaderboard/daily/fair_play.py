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
    digests = {}  # Of the games with enough moves of their own to tell a robot's by.
    for result in results:
        log = texts(logs[result.attempt_id])
        moves = standing_moves(log)
        # Taps on the stock take no thought, and anyone's are like anyone else's.
        choices = sum(move not in WORDS for move in moves)
        decisions, hints = decisions_in(result.attempt, choices), log.count(HINT)
        if decisions - hints >= FEWEST_COPIED_DECISIONS:  # Those who follow hints play alike.
            digests[result.attempt_id] = digest(moves)
            if choices - hints >= FEWEST_COPIED_MOVES:
                result.log_digest = digests[result.attempt_id]
        if result.board == Board.PEOPLE and is_too_fast(result.attempt, decisions):
            result.suspicion = Suspicion.PACE
    played = {(result.deal_id, result.log_digest) for result in results if result.log_digest}
    known = {pair for pair in played if Result.objects.filter(deal_id=pair[0], log_digest=pair[1]).exists()}
    # The robots are public, so anyone can have one play the cards.
    robots = RobotGame.objects.filter(
        deal_id__in={each.deal_id for each in results if each.attempt_id in digests}
    )
    by_robots = {(robot.deal_id, digest(robot.log.split())) for robot in robots}
    for result in results:
        is_copy = (result.deal_id, result.log_digest) in known
        is_a_robots = (result.deal_id, digests.get(result.attempt_id)) in by_robots
        if (is_copy or is_a_robots) and result.board == Board.PEOPLE:
            result.suspicion = Suspicion.COPY
        if result.log_digest:
            known.add((result.deal_id, result.log_digest))
