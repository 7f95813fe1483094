"""Starting attempts."""

from collections.abc import Sequence
from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.access.visibility import who_has_finished
from games.deals import dailies, pool
from games.deals.kinds import Boards, Kind
from games.models import FIGURE_COLUMNS, Attempt, Deal, opening
from games.play.slices import submit_in_slices
from games.play.submissions import Submission
from games.robots.levels import Grade
from games.rules.base import Rules
from games.rules.notation import standing_moves
from games.rules.shuffle import random_seed
from games.rules.view import figures
from players.models import Player
from players.prepared import prepared
from players.problems import Problem, invalid, not_found


def unplayed(deal: Deal, head_start: int = 0) -> dict[str, object]:
    """An attempt's columns before its first entry."""
    columns = zip(FIGURE_COLUMNS, figures(opening(deal.dealt(), head_start)), strict=True)
    return {"deal": deal, "head_start": head_start, **dict(columns)}


def begin(deal: Deal, player: Player, *, ranked: bool, head_start: int = 0) -> Attempt:
    now = timezone.now()
    return Attempt.objects.create(
        player=player, ranked=ranked, started_at=now, changed_at=now, **unplayed(deal, head_start)
    )


@prepared
def _ranked_attempts(player_id: str, game: str, day: date) -> QuerySet[Attempt]:
    return Attempt.objects.filter(deal__date=day, deal__game=game, player_id=player_id, ranked=True)


def start_daily(player: Player, game: str, day: date | None) -> tuple[Attempt, bool]:
    """The player's one ranked attempt, and whether it is new."""
    today = dailies.today()
    day = day or today
    if day > today:
        raise not_found()
    if started := _ranked_attempts(player.id, game, day):
        return started[0], False
    if game not in dailies.games():
        raise Problem(404, "no_daily", _("This site has no daily in that game."))
    daily = dailies.find(game, day)
    if daily is None and day == today:
        raise dailies.NotReady
    if daily is None or day < today:
        raise Problem(409, "day_over", _("That day is over. A new daily is waiting."))
    try:
        with transaction.atomic():
            return begin(daily, player, ranked=True), True
    except IntegrityError:
        return _ranked_attempts(player.id, game, day)[0], False


@transaction.atomic
def start_practice(player: Player, rules: Rules, seed: str | None) -> Attempt:
    is_known = seed is not None or not rules.needs_seed
    deal = Deal.of(rules, seed or random_seed(), Kind.PRACTICE, seed_chosen=is_known)
    deal.save()
    return begin(deal, player, ranked=False)


def start_winnable(player: Player, rules: Rules) -> Attempt:
    pool.require_secret(rules)
    pool.order(rules, player.id)
    pool.wait(rules)
    with transaction.atomic():
        if deal := pool.take(rules, Kind.PRACTICE):
            return begin(deal, player, ranked=False)
    raise pool.not_ready()


def start_graded(player: Player, rules: Rules, grade: Grade) -> Attempt:
    """When the spares of that grade have run out, another player's deal is as good as a new one."""
    if not rules.has_default_options:
        raise invalid((), _("Only deals with the standard rules have a grade."))
    if not (pool.spares(rules, grade).exists() or pool.second_hand(rules, grade, player.id)):
        pool.order(rules, player.id, grade)
        pool.wait(rules, grade=grade)
    with transaction.atomic():
        if deal := pool.take(rules, Kind.PRACTICE, grade) or pool.second_hand(rules, grade, player.id):
            return begin(deal, player, ranked=False)
    raise pool.not_ready()


def start_again(player: Player, deal: Deal | None, log: Sequence[str] = ()) -> Attempt:
    """Practice on an existing deal, from where `log` leads. What may be seen of it still follows the deal."""
    if deal is None:
        raise not_found()
    if deal.sealed and deal.terms.boards == Boards.NOBODY:
        raise Problem(403, "sealed", _("You can practise on this deal once everyone has finished it."))
    if deal.sealed and not who_has_finished([deal.id], [player.id]):
        raise Problem(403, "sealed", _("You can practise on this deal once your ranked attempt is over."))
    plays = standing_moves(log)
    attempt = begin(deal, player, ranked=False, head_start=sum(map(deal.rules.cost, plays)))
    if plays:
        submit_in_slices(Submission(attempt.id, player.id, 0, plays))
    return attempt
