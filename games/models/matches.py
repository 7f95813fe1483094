from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.contests.strength import PROVISIONAL_ABOVE, Strength
from games.models.attempts import Attempt
from games.models.heats import Heat
from players.ids import ID_LENGTH, new_id
from players.models import Player


class Match(Heat):
    """A seek until it has an opponent and a deal, and then a heat for two."""

    class Opponent(models.TextChoices):
        PERSON = "person"
        RECORDING = "recording"
        ROBOT = "robot"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    created_at = models.DateTimeField()
    opponent = models.CharField(max_length=16, blank=True, choices=Opponent)
    recording = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="chases")
    is_challenge = models.BooleanField(default=False, help_text="The player chose the recording.")
    rung = models.PositiveSmallIntegerField(null=True, help_text="A robot's place on the ladder.")
    rated = models.BooleanField(default=False)
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    due_at = models.DateTimeField(null=True, help_text="When the clock decides it, if nothing else has.")
    finished_at = models.DateTimeField(null=True, help_text="When it was decided, or the seek was ended.")

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["started"], condition=Q(finished_at=None), name="matches_open"),
            models.Index(fields=["finished_at"], condition=Q(is_challenge=True), name="challenges_by_end"),
        ]

    def __str__(self) -> str:
        return f"Match {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @property
    def status(self) -> str:
        return "finished" if self.finished_at else "running" if self.started else "seeking"


class Side(models.Model):
    """A person in a match. Its id is that of the seek that it began as, and goes on leading to the match."""

    class Result(models.TextChoices):
        WON = "won"
        LOST = "lost"
        DRAWN = "drawn"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, editable=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="sides")
    player = models.ForeignKey(Player, models.CASCADE, related_name="sides")
    key = models.CharField(max_length=64, blank=True, help_text="Tells a repeated request from a new one.")
    wants_countdown = models.BooleanField(default=False)
    result = models.CharField(max_length=8, blank=True, choices=Result)
    rating_before = models.FloatField(null=True)
    rating_after = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_side_a_player")]

    def __str__(self) -> str:
        return f"Side in match {self.match_id}"


class MatchRating(models.Model):
    """A player's strength in one game's matches. It can be rebuilt from the sides' results."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="match_ratings", db_index=False)
    game = models.CharField(max_length=32)
    rating = models.FloatField()
    deviation = models.FloatField()
    rated_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_match_rating_a_game")]

    def __str__(self) -> str:
        return f"Match rating of {self.player_id}"

    @property
    def strength(self) -> Strength:
        return Strength(self.rating, self.deviation)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE
