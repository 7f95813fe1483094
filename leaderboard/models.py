from django.db import models

from games.models import Attempt, Deal
from players.models import Player


class Board(models.TextChoices):
    PEOPLE = "people"
    BOTS = "bots"


class Result(models.Model):
    """A verified attempt at a daily. The order is by `score`, then `milliseconds`, lowest first."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="result")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="results")
    board = models.CharField(max_length=8, choices=Board)
    score = models.BigIntegerField()
    milliseconds = models.PositiveBigIntegerField()
    is_clean = models.BooleanField()
    ranked_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["deal", "board", "score", "milliseconds", "attempt", "is_clean"], name="standings"
            )
        ]

    def __str__(self) -> str:
        return f"Result of {self.attempt_id}"
