"""What can change on the pages, and the signals that tell of it."""

from collections.abc import Collection, Sequence
from datetime import date

from django.db.models.signals import post_delete, post_save

from games.deals import featured
from games.models import Attempt, Deal
from games.play.verification import attempts_verified
from leaderboard.daily.results import is_listed
from leaderboard.models import League, Membership, RatedDaily, Recount, Result, Season, WeekWin
from players import signals
from players.models import Player
from portal.fresh import stamps

DAILIES = "dailies"
# The worker has counted the site's points.
TOTALS = "totals"
# A player is gone, and may have left their games to another.
DEPARTURES = "departures"
SHOWN_OF_A_PLAYER = frozenset({"name", "is_bot", "is_active", "watchable"})


def results(game: str, day: date | None) -> str:
    return f"results:{game}:{day}"


def ratings(game: str) -> str:
    return f"ratings:{game}"


def league(league_id: str) -> str:
    """Its name, invite, owner, members or seasons."""
    return f"league:{league_id}"


def league_results(league_id: str, game: str) -> str:
    return f"league:{league_id}:{game}"


def any_league_results(league_id: str) -> str:
    return league_results(league_id, "any")


def game_begun(created: bool, **_signal: object) -> None:
    if created:
        stamps.renew(stamps.GAMES)


def games_ended(attempts: Sequence[Attempt], **_signal: object) -> None:
    listed = [attempt for attempt in attempts if is_listed(attempt)]
    members = Membership.objects.filter(player__in={attempt.player_id for attempt in listed})
    leagues = set(members.values_list("league", flat=True))
    games = {name for attempt in listed for name in featured.names_of(attempt.deal)}
    stamps.renew(
        stamps.GAMES,
        *{results(attempt.deal.game, attempt.deal.date) for attempt in listed},
        *(league_results(league_id, game) for league_id in leagues for game in games),
        *map(any_league_results, leagues),
    )


def deal_saved(instance: Deal, **_signal: object) -> None:
    if instance.date:
        stamps.renew(DAILIES)


def daily_rated(instance: RatedDaily, **_signal: object) -> None:
    stamps.renew(ratings(instance.deal.game))


def player_saved(
    instance: Player, created: bool, update_fields: Collection[str] | None, **_signal: object
) -> None:
    """A newcomer who picks a name stands on no page yet, and must not cost everyone theirs."""
    is_changed = not created and (update_fields is None or not SHOWN_OF_A_PLAYER.isdisjoint(update_fields))
    if is_changed and (instance.attempts.exists() or instance.memberships.exists()):
        corrected()


def corrected(**_signal: object) -> None:
    stamps.renew(stamps.CORRECTIONS)


def departed(**_signal: object) -> None:
    """This is also the last step of a merge."""
    stamps.renew(stamps.CORRECTIONS, DEPARTURES)


def league_changed(instance: League | Membership | Season | WeekWin, **_signal: object) -> None:
    stamps.renew(league(instance.id if isinstance(instance, League) else instance.league_id))


def note_cleared(origin: object, **_signal: object) -> None:
    """The worker clears its notes when it has counted. One stamp does for all that go in a statement."""
    if not vars(origin).get("is_stamped"):
        vars(origin)["is_stamped"] = True
        stamps.renew(TOTALS)


def connect() -> None:
    post_save.connect(game_begun, Attempt)
    attempts_verified.connect(games_ended)
    post_save.connect(deal_saved, Deal)
    post_save.connect(daily_rated, RatedDaily)
    post_save.connect(player_saved, Player)
    post_save.connect(corrected, Result)  # Results are made in bulk, so this is a strike.
    signals.reclassified.connect(corrected)
    signals.leaving.connect(corrected)
    signals.unlisting.connect(corrected)
    post_delete.connect(departed, Player)
    for model in (League, Membership, Season, WeekWin):
        post_save.connect(league_changed, model)
        post_delete.connect(league_changed, model)
    post_delete.connect(note_cleared, Recount)
