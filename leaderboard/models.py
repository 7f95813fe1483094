from datetime import date, timedelta
from typing import Any

from django.db import models
from django.urls import reverse

from games.contests.strength import PROVISIONAL_ABOVE, Strength
from games.deals import dailies
from games.models import Attempt, Deal
from players.ids import ID_LENGTH, new_id
from players.models import Player
from players.names import MAX_NAME_LENGTH

# Of `mu` and `sigma`, which backups and exports hold.
POINTS_A_UNIT = 60


class Board(models.TextChoices):
    PEOPLE = "people"
    BOTS = "bots"
    STRUCK = "struck"


class Suspicion(models.TextChoices):
    PACE = "pace", "Superhuman pace"
    COPY = "copy", "Copy of an earlier log"


class Result(models.Model):
    """A verified attempt at a daily. The order is by `score`, then `milliseconds`, lowest first."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="result")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    board = models.CharField(max_length=8, choices=Board)
    score = models.BigIntegerField()
    milliseconds = models.PositiveBigIntegerField()
    is_clean = models.BooleanField()
    ranked_at = models.DateTimeField(db_index=True)
    log_digest = models.BigIntegerField(null=True, help_text="Of a log that is too long to repeat by chance.")
    suspicion = models.CharField(max_length=8, choices=Suspicion, blank=True)
    judged = models.BooleanField(
        default=False, help_text="Tick this to clear a suspicion and let the result stand."
    )
    strike_reason = models.CharField(
        max_length=200, blank=True, help_text="Any text here strikes the result. Its player can read it."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["deal", "board", "score", "milliseconds", "attempt", "is_clean"], name="standings"
            ),
            models.Index(fields=["deal", "log_digest"], name="results_by_log"),
        ]
        constraints = [models.UniqueConstraint(fields=["player", "deal"], name="one_result_a_daily")]

    def __str__(self) -> str:
        return f"Result of {self.attempt_id}"


class Scope(models.TextChoices):
    """What a change calls for. Each includes the one before."""

    POINTS = "points"
    RATINGS = "ratings"
    EVERYTHING = "everything"


class Recount(models.Model):
    """A note to the worker that a daily's results have changed."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="+")
    scope = models.CharField(max_length=16, choices=Scope, default=Scope.EVERYTHING)
    judged = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="Who was struck, or let stand."
    )

    def __str__(self) -> str:
        return f"Recount of deal {self.deal_id}"


class DayPoints(models.Model):
    """What a daily has added to a player's totals. It can be rebuilt from the results."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    points = models.PositiveSmallIntegerField()
    clean_points = models.PositiveSmallIntegerField(help_text="Among clean games, or 0 for any other.")

    class Meta:
        verbose_name_plural = "day points"
        constraints = [models.UniqueConstraint(fields=["deal", "player"], name="points_once_a_daily")]

    def __str__(self) -> str:
        return f"Points for deal {self.deal_id}"


class Total(models.Model):
    """A player's points in a week, a month or all time. It can be rebuilt from the results."""

    table = models.CharField(max_length=64, help_text="Such as GAME/any/week/2027-01-11.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    points = models.PositiveIntegerField()
    days = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_total_a_player")]
        indexes = [models.Index(fields=["table", "-points", "player"], name="totals_in_order")]

    def __str__(self) -> str:
        return f"Total in {self.table}"


class Rating(models.Model):
    """A player's rating after a daily. It can be rebuilt from the results."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=32)
    date = models.DateField(db_index=True)
    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game", "date"], name="one_rating_a_day")]

    def __str__(self) -> str:
        return f"Rating on {self.date}"

    @classmethod
    def of(cls, player_id: str, daily: Deal, strength: Strength) -> "Rating":
        assert daily.date
        mu, sigma = (value / POINTS_A_UNIT for value in strength)
        return cls(player_id=player_id, game=daily.game, date=daily.date, mu=mu, sigma=sigma)

    @property
    def strength(self) -> Strength:
        return Strength(self.mu * POINTS_A_UNIT, self.sigma * POINTS_A_UNIT)

    @property
    def shown(self) -> int:
        return round(self.strength.rating)

    @staticmethod
    def public(mu: float, sigma: float) -> dict[str, object]:
        return {"rating": round(mu * POINTS_A_UNIT), "provisional": sigma * POINTS_A_UNIT > PROVISIONAL_ABOVE}


class RatedDaily(models.Model):
    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True, related_name="rated")

    def __str__(self) -> str:
        return f"Deal {self.deal_id} is rated"


class League(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(Player, models.PROTECT, related_name="+")
    invite = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)
    games = models.JSONField(help_text="The names of the games that count.")
    replays = models.BooleanField(
        default=False, help_text="Members may replay each other's finished games on a sealed daily."
    )
    revision = models.PositiveIntegerField(
        default=0, editable=False, help_text="Moves when its members change, or their older results."
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.id])


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_on = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"Member of {self.league_id}"


class CrownedWeek(models.Model):
    """The leagues' winners are named up to and including this week."""

    week = models.DateField(primary_key=True, help_text="Its Monday.")

    def __str__(self) -> str:
        return f"The week of {self.week} is crowned"


class WeekWin(models.Model):
    """Kept, so that those who join or leave a league later do not change its history."""

    league = models.ForeignKey(League, models.CASCADE, related_name="wins")
    game = models.CharField(max_length=32)
    week = models.DateField(db_index=True, help_text="Its Monday.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    points = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Win in the week of {self.week}"


class Season(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FINISHED = "finished"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    first_day = models.DateField()
    last_day = models.DateField()
    weekdays = models.JSONField(help_text="Those that count. 1 is Monday.")
    best_days = models.PositiveSmallIntegerField(
        null=True, help_text="Empty if all of a player's days count."
    )
    games = models.JSONField(help_text="The league's games, by the day from which they counted.")
    made_on = models.DateField()
    closes_at = models.DateTimeField(help_text="When its last daily does.")
    players = models.PositiveIntegerField(
        null=True, help_text="In its final table. Empty until it is crowned."
    )
    digest = models.CharField(max_length=16, blank=True, help_text="Of the games in its final table.")

    class Meta:
        indexes = [
            models.Index(fields=["closes_at"], condition=models.Q(players=None), name="seasons_to_crown")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.league_id, self.id])

    @property
    def status(self) -> Status:
        if self.players is not None:
            return self.Status.FINISHED
        return self.Status.WAITING if dailies.today() < self.first_day else self.Status.RUNNING

    def counts(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day and day.isoweekday() in self.weekdays

    def days(self) -> list[date]:
        span = range((self.last_day - self.first_day).days + 1)
        return list(filter(self.counts, (self.first_day + timedelta(days=n) for n in span)))

    def games_on(self, day: date) -> list[str]:
        return list(self.games[max(since for since in self.games if since <= day.isoformat())])

    def contenders(self) -> models.QuerySet[Membership, Any]:
        """The ids of the members, but for those who joined when the season was already made and over."""
        joined_by = max(self.last_day, self.made_on)
        return Membership.objects.filter(league=self.league_id, joined_on__lte=joined_by).values("player")


class SeasonPlace(models.Model):
    """A line of a season's final table. Those of rank 1 are its winners."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="places", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="season_places")
    rank = models.PositiveSmallIntegerField()
    points = models.PositiveIntegerField()
    days = models.PositiveSmallIntegerField()
    firsts = models.PositiveSmallIntegerField(help_text="Days in first place.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_place_a_season")]

    def __str__(self) -> str:
        return f"Place in season {self.season_id}"
