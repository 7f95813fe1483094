"""What went well in a game, the best news first."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from games.play.snapshots import Snapshot
from games.templatetags.game_tags import clock
from portal import counting
from portal.tallies import Tally

FEWEST_OTHERS = 4


def records(snapshot: Snapshot) -> Iterator[str]:
    """Against the games that ended before it, so an old result still says what it said."""
    row, rules = snapshot.row, counting.variant_of(snapshot.game.rules)
    tally, has_won = Tally(rules), False
    for game in counting.games_of(row.player_id, row.game):
        if game.id == row.id:
            before = copy(tally)
            tally.add(game)
            if game.is_won and not has_won:
                yield _("Your first win at %(game)s!") % {"game": _(rules.title)}
            elif game.is_won and not before.wins:
                yield _("Your first win with these rules!")
            yield from _gains(before, tally)
            return
        has_won |= game.is_won
        if game.rules.options == rules.options:
            tally.add(game)


def _gains(before: Tally, after: Tally) -> Iterator[str]:
    if before.fastest and after.fastest != before.fastest:
        yield _("New best time! The old one was %(time)s.") % {"time": clock(before.fastest.milliseconds)}
    if before.shortest and after.shortest != before.shortest:
        yield _("Your fewest moves yet! The record was %(moves)s.") % {"moves": before.shortest.moves}
    if after.run > max(before.run, 1):
        is_record = after.best_run > before.best_run
        wording = _("%(wins)s wins in a row, your best run!") if is_record else _("%(wins)s wins in a row.")
        yield wording % {"wins": after.run}
    if not after.wins and before.most_placed is not None and after.most_placed != before.most_placed:
        yield _("That is the furthest you have come.")


def against_the_field(snapshot: Snapshot, standing: dict[str, Any]) -> Iterator[str]:
    """A loss is counted ahead only of those with fewer cards placed, since many losses tie."""
    game, others = snapshot.game, standing["count"] - 1
    behind = others + 1 - standing["rank"] if game.is_won else sum(standing["distribution"][: game.placed])
    if others < FEWEST_OTHERS or 2 * behind <= others:
        return
    if behind == others:
        yield _("Better than all %(others)s others.") % {"others": others}
    else:
        yield _("Better than %(behind)s of the %(others)s others.") % {"behind": behind, "others": others}


def against_par(snapshot: Snapshot) -> Iterator[str]:
    row, game = snapshot.row, snapshot.game
    if game.is_won and row.par and not row.head_start and game.moves < row.par:
        yield _("Fewer moves than our computer, which saw every card.")
