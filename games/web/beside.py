"""Two games on one deal, side by side."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.access.attempts import AttemptAccess, access_to
from games.access.visibility import Sight
from games.models import Attempt
from games.rules.base import Rules
from players import rates
from players.problems import Problem


class Side(NamedTuple):
    """One of the games. `film` has `moves`, `times`, `steps` and `next`, as the API's steps have them.

    `mark` is a word beside the name, and `address` leads to the game alone. The times may be empty.
    """

    name: str
    mark: str
    address: str
    film: dict[str, object]

    @classmethod
    def of(cls, access: AttemptAccess) -> "Side":
        row = access.snapshot.row
        mark = _("bot") if row.is_bot else _("Tried again") if row.head_start else ""
        return cls(row.name, mark, reverse("game", args=[row.id]), access.steps(0))


def render_sides(request: HttpRequest, rules: Rules, *sides: Side) -> HttpResponse:
    plain = [{"name": side.name, "mark": side.mark, "address": side.address, **side.film} for side in sides]
    context = {
        "start": {"game": rules.name, "options": rules.options, "sides": plain},
        "is_timed": all(side.film["times"] for side in sides),
    }
    return render(request, "games/beside.html", context)


def share_a_deal(a: AttemptAccess, b: AttemptAccess) -> bool:
    """Two who chose one seed have a deal each. To compare a secret seed would confirm a guess at it."""
    one, other = a.snapshot, b.snapshot
    if one.row.deal_id == other.row.deal_id:
        return True
    is_same_game = (one.row.game, one.row.options) == (other.row.game, other.row.options)
    return Sight.SEED in a.sight & b.sight and is_same_game and one.game.seed == other.game.seed


def beside_own(access: AttemptAccess) -> str | None:
    """Where the viewer's finished game on this deal is beside it: the ranked one, or else the latest."""
    row, viewer_id = access.snapshot.row, access.viewer.player_id
    if access.is_own or not viewer_id:
        return None
    own = Attempt.objects.filter(deal=row.deal_id, player=viewer_id, ended=True)
    own_id = own.order_by("-ranked", "-started_at").values_list("id", flat=True).first()
    return own_id and reverse("side_by_side", args=[own_id, row.id])


@require_safe
def side_by_side(request: HttpRequest, a: str, b: str) -> HttpResponse:
    rates.REPLAYS.spend(rates.address_of(request), 2)
    both = access_to(request, a), access_to(request, b)
    if not share_a_deal(*both):
        raise Problem(404, "not_found", _("These two games were not played on the same deal."))
    for access in both:
        if access.snapshot.sealed and Sight.LOG not in access.sight:
            context = {"closes_at": access.snapshot.row.closes_at}
            return render(request, "games/beside_sealed.html", context, status=403)
    return render_sides(request, both[0].snapshot.game.rules, *map(Side.of, both))
