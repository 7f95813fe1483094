"""Whether stored results of matches and rounds are what their games give."""

from collections.abc import Iterator

from django.utils import timezone

from games.contests import standings
from games.contests.matches import playback, results
from games.contests.tournaments import rounds
from games.deals.ranking import points_for
from games.models import Match, Round
from games.rules.errors import Refusal


def faults() -> Iterator[tuple[str, str]]:
    for match_id in list(
        Match.objects.filter(started=True).exclude(finished_at=None).values_list("id", flat=True)
    ):
        for match in Match.objects.filter(id=match_id).select_related("deal"):
            if fault := _fault_in_match(match):
                yield f"match {match.id}", fault
    for round_ in list(Round.objects.exclude(players=None).select_related("deal")):
        if fault := _fault_in_round(round_):
            yield f"round {round_.number} of tournament {round_.tournament_id}", fault


def _fault_in_match(match: Match) -> str | None:
    """One whose other side has been deleted cannot be judged again."""
    try:
        verdict, is_played_back = results.verdict(match, timezone.now()), playback.of(match) is not None
    except Refusal:
        return "its opponent's log does not replay"
    stored = dict(match.sides.values_list("player", "result"))
    if (
        verdict
        and len(verdict) == len(stored) + is_played_back == 2
        and not stored.items() <= verdict.items()
    ):
        return "its result is not what its games give"
    return None


def _fault_in_round(round_: Round) -> str | None:
    """Once someone who played it has gone, the ranks cannot be counted again."""
    rows = round_.placings.values_list("entrant__player", "rank", "points", "milliseconds")
    stored = {player_id: tuple(placing) for player_id, *placing in rows}
    if any(points != points_for(rank, round_.players or 1) for rank, points, _ in stored.values()):
        return "its points do not follow from its ranks"
    field = (
        [racer for racer in standings.field_at(round_.deal) if racer.player_id in stored]
        if round_.deal
        else []
    )
    counted = {
        racer.player_id: (rank, points, rounds.time_counted(round_, racer))
        for rank, points, racer in rounds.scored(round_, field)
    }
    return (
        "its places are not what its games give"
        if len(field) == round_.players and counted != stored
        else None
    )
