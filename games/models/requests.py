"""What the web processes ask of the solver. Being rows, the questions outlive any process."""

from django.db import models
from django.db.models import Q

from games.models.attempts import Attempt
from players.models import Player


class DealRequest(models.Model):
    """For a deal with other than default options, or of a grade that has run out. One for each player."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    game = models.CharField(max_length=32)
    options = models.JSONField()
    grade = models.CharField(max_length=8, null=True)  # noqa: DJ001  As a deal has it.
    made_at = models.DateTimeField()
    tried_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Deal request of {self.player_id}"


class HintRequest(models.Model):
    """An attempt's latest question, and the plan that the last answer began."""

    class State(models.TextChoices):
        ASKED = "asked"
        TAKEN = "taken"
        ANSWERED = "answered"

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    state = models.CharField(max_length=8, choices=State)
    asked_at = models.DateTimeField()
    seq = models.PositiveIntegerField()
    plan = models.TextField(blank=True, help_text="The hint, and the moves that were meant to follow.")
    leads_to = models.CharField(
        max_length=64, blank=True, help_text="A digest of the position after the hint."
    )
    winnable = models.BooleanField(null=True)
    reason = models.CharField(max_length=16, blank=True, db_default="")

    class Meta:
        indexes = [models.Index(fields=["asked_at"], condition=Q(state="asked"), name="hints_asked")]

    def __str__(self) -> str:
        return f"Hint for {self.attempt_id}"


class Analysis(models.Model):
    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="analysis")
    due_at = models.DateTimeField(help_text="When it was asked for, or when a worker's claim on it runs out.")
    seq = models.PositiveIntegerField(
        null=True, help_text="The length of the log, if the game was still open."
    )
    verdict = models.CharField(max_length=16, blank=True)
    lost_at = models.PositiveIntegerField(null=True)
    better = models.CharField(max_length=12, blank=True)
    line = models.TextField(blank=True, help_text="A whole win. As secret as the seed.")

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [models.Index(fields=["due_at"], condition=Q(verdict=""), name="analyses_asked")]

    def __str__(self) -> str:
        return f"Analysis of {self.attempt_id}"


class Review(models.Model):
    """A finished game, judged by what its player could see."""

    class State(models.TextChoices):
        ASKED = "asked"
        DONE = "done"
        FAILED = "failed"

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="review")
    due_at = models.DateTimeField(help_text="When it was asked for, or when a worker's claim on it runs out.")
    state = models.CharField(max_length=8, choices=State, default=State.ASKED)
    findings = models.JSONField(default=dict, help_text="As `kabal review` gives them.")
    line = models.TextField(blank=True, help_text="A shorter win than the player's. As secret as the seed.")

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(state="asked"), name="reviews_asked")]

    def __str__(self) -> str:
        return f"Review of {self.attempt_id}"
