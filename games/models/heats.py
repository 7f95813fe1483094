from django.db import models

from games.models.attempts import Attempt, Deal
from games.rules.base import Rules
from games.rules.registry import rules_for


class Heat(models.Model):
    """A deal that several play at once: a race, a match or a round. Its ranked attempts are the field."""

    game = models.CharField(max_length=32)
    options = models.JSONField()
    deal = models.OneToOneField(Deal, models.PROTECT, null=True, related_name="%(class)s")
    starts_at = models.DateTimeField(null=True, help_text="The end of the countdown, and then the start.")
    started = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)

    @property
    def contest_id(self) -> str:
        """Whose topic its changes are announced under."""
        return str(self.pk)


class Presence(models.Model):
    """The latest sign of a player in a heat, other than a move."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="presence")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Presence at {self.attempt_id}"
