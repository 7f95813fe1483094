"""Deals and logs: all that cannot be rebuilt."""

from django.db import models
from django.db.models import Case, Q, When
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from games.deals.kinds import Boards, Kind, Terms, terms_of
from games.rules import shuffle
from games.rules.base import Rules
from games.rules.game import Game, deal
from games.rules.registry import GAMES, rules_for
from games.rules.view import Figures
from players.ids import ID_LENGTH, new_id
from players.models import Player

FIGURE_COLUMNS = ("seq", "status", "placed", "hidden", "moves", "redeals", "is_clean")


def in_game_order() -> Case:
    """For `order_by`: rows with a `game`, in the registry's order."""
    return Case(*(When(game=game, then=place) for place, game in enumerate(GAMES)))


def opening(dealt: Game, head_start: int) -> Game:
    """What an attempt's log is played from. One that was tried again from the middle is never clean."""
    return dealt._replace(clean=False) if head_start else dealt


class Deal(models.Model):
    """Cards to play. Its kind gives the terms that they are played on."""

    kind = models.CharField(max_length=16, choices=Kind)
    game = models.CharField(max_length=32)
    options = models.JSONField(default=dict)
    rules_version = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=shuffle.MAX_SEED_LENGTH)
    seed_chosen = models.BooleanField(default=False)
    commitment = models.CharField(max_length=64)
    date = models.DateField(null=True)
    featured = models.BooleanField(default=False, help_text="It is its day's featured daily.")
    closes_at = models.DateTimeField(null=True)
    line = models.TextField(blank=True, help_text="The solver's win. As secret as the seed.")
    par = models.PositiveSmallIntegerField(null=True)
    grade = models.CharField(max_length=8, null=True, help_text="By the weakest robot that wins it.")  # noqa: DJ001
    forbids = models.CharField(
        max_length=16, blank=True, db_default="", default="", help_text="Words, beyond its kind's."
    )
    boards = models.CharField(
        max_length=16, blank=True, db_default="", default="", choices=Boards, help_text="If not its kind's."
    )
    order_version = models.PositiveSmallIntegerField(default=1, db_default=1, help_text="Of a heat's order.")
    published_on = models.DateField(null=True, help_text="When its seed was first given out to devices.")
    is_on_offer = models.BooleanField(default=False, db_default=False, help_text="It is still given out.")

    class Meta:
        indexes = [
            models.Index(fields=["game"], condition=Q(kind=Kind.SPARE), name="spare_deals"),
            models.Index(
                fields=["game", "closes_at"], condition=Q(closes_at__isnull=False), name="closing_deals"
            ),
            models.Index(
                fields=["game", "grade", "id"],
                condition=Q(kind=Kind.PRACTICE, grade__isnull=False),
                name="graded_practice",
            ),
            models.Index(
                fields=["commitment"], condition=Q(published_on__isnull=False), name="published_deals"
            ),
            models.Index(fields=["game"], condition=Q(is_on_offer=True), name="deals_on_offer"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["date", "game"], name="one_daily_a_game_and_date"),
            models.UniqueConstraint(fields=["date"], condition=Q(featured=True), name="one_featured_a_day"),
            models.CheckConstraint(
                condition=Q(kind=Kind.DAILY, date__isnull=False) | (~Q(kind=Kind.DAILY) & Q(date=None)),
                name="only_a_daily_has_a_date",
            ),
        ]

    def __str__(self) -> str:
        return f"{gettext(self.rules.title)} {self.date or ''}".strip()

    @classmethod
    def of(cls, rules: Rules, seed: str, kind: str, **fields: object) -> "Deal":
        return cls(
            kind=kind,
            game=rules.name,
            options=rules.options,
            rules_version=rules.version,
            seed=seed,
            commitment=shuffle.commitment(seed),
            **fields,
        )

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)

    @property
    def terms(self) -> Terms:
        return terms_of(self.kind, self.forbids, self.boards)

    @property
    def sealed(self) -> bool:
        return self.terms.is_sealed(self.closes_at, timezone.now())

    def dealt(self) -> Game:
        return deal(self.rules, self.seed)


class Attempt(models.Model):
    """One player's log on a deal. The figures repeat what the log gives, for lists."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="attempts")
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    ranked = models.BooleanField()
    started_at = models.DateTimeField()
    changed_at = models.DateTimeField()
    ended = models.BooleanField(default=False)
    verified = models.BooleanField(null=True, help_text="Unknown until the ended log has been replayed.")
    head_start = models.PositiveIntegerField(
        default=0, db_default=0, help_text="The moves that it took over from a game that it tries again."
    )
    paused_at = models.DateTimeField(null=True, help_text="When its clock stopped, while it is paused.")
    paused_milliseconds = models.PositiveBigIntegerField(
        default=0, db_default=0, help_text="The pauses that have ended, which its times leave out."
    )
    offline_key = models.CharField(  # noqa: DJ001
        max_length=64, null=True, help_text="Set if a device played it by itself, and gave its times."
    )

    seq = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=8)
    placed = models.PositiveSmallIntegerField()
    hidden = models.PositiveSmallIntegerField()
    moves = models.PositiveIntegerField(default=0)
    redeals = models.PositiveIntegerField(default=0)
    is_clean = models.BooleanField(default=True)  # Django models already have a clean().
    milliseconds = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["deal", "player"], condition=Q(ranked=True), name="one_ranked_attempt"
            ),
            models.UniqueConstraint(
                fields=["offline_key"], condition=Q(offline_key__isnull=False), name="one_upload_a_key"
            ),
        ]
        indexes = [
            models.Index(fields=["player", "started_at"], name="attempts_by_player"),
            models.Index(
                fields=["player", "started_at"], condition=Q(ranked=False), name="practice_by_player"
            ),
            models.Index(fields=["player"], condition=Q(verified=None), name="attempts_without_verdict"),
            models.Index(fields=["changed_at"], condition=Q(ended=False), name="attempts_in_play"),
            models.Index(
                fields=["deal", "id"], condition=Q(ended=False, ranked=True), name="attempts_to_close"
            ),
            models.Index(fields=["id"], condition=Q(ended=True, verified=None), name="attempts_to_verify"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def offline(self) -> bool:
        return self.offline_key is not None

    @property
    def figures(self) -> Figures:
        return Figures(*(getattr(self, column) for column in FIGURE_COLUMNS))


class Entry(models.Model):
    """One line of a log. Entries are only ever added."""

    pk = models.CompositePrimaryKey("attempt_id", "index")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="entries", db_index=False)
    index = models.PositiveIntegerField()
    text = models.CharField(max_length=12)
    milliseconds = models.PositiveBigIntegerField(
        help_text="Since the start, by the server's clock, less pauses."
    )
    hint = models.CharField(max_length=12, blank=True, help_text="The move that a hint suggested.")
    winnable = models.BooleanField(null=True, help_text="What a hint said of the game, if anything.")
    reason = models.CharField(
        max_length=16, blank=True, db_default="", help_text="The code of a hint's reason."
    )

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Entry {self.index} of {self.attempt_id}"
