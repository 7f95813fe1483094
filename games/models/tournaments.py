from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.models.heats import Heat
from players.ids import ID_LENGTH, new_id
from players.models import Player
from players.names import MAX_NAME_LENGTH


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="tournaments")
    undo = models.BooleanField(default=True)
    open_boards = models.BooleanField(default=False)
    joining = models.BooleanField(default=True)
    created_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])


class Round(Heat):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField()
    is_next = models.BooleanField(default=False, help_text="Only the next round takes a deal from the pool.")
    players = models.PositiveSmallIntegerField(null=True, help_text="How many played it, once it is scored.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]
        indexes = [
            models.Index(fields=["id"], condition=Q(is_next=True), name="rounds_next"),
            models.Index(fields=["id"], condition=Q(started=True, players=None), name="rounds_running"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of {self.tournament_id}"

    @property
    def contest_id(self) -> str:
        return self.tournament_id

    @property
    def limit(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @property
    def status(self) -> str:
        return "finished" if self.players is not None else "running" if self.started else "waiting"


class Entrant(models.Model):
    class State(models.TextChoices):
        IN = "in"
        LEFT = "left"  # Keeps the points, and may join again.
        REMOVED = "removed"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entrants")
    state = models.CharField(max_length=8, choices=State, default=State.IN)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entrant_a_player")]

    def __str__(self) -> str:
        return f"Entrant in {self.tournament_id}"


class Placing(models.Model):
    """What a closed round gave someone who played it. It never changes, whoever goes later."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="placings", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="placings")
    rank = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()
    milliseconds = models.PositiveIntegerField(
        help_text="The time of a win, or else the round's whole limit."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_placing_a_round")]

    def __str__(self) -> str:
        return f"Placing in round {self.round_id}"
