from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.models.heats import Heat
from players.ids import ID_LENGTH, new_id
from players.models import Player


class Race(Heat):
    """A room, and then a heat for those who had a seat in it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    created_at = models.DateTimeField()
    hints = models.BooleanField(default=True, db_default=True)
    undo = models.BooleanField(default=True, db_default=True)

    class Meta:
        indexes = [models.Index(fields=["starts_at"], condition=Q(started=False), name="races_waiting")]

    def __str__(self) -> str:
        return f"Race {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.id])

    @property
    def status(self) -> str:
        if not (self.started and self.deal):
            return "waiting"
        return "running" if self.deal.sealed else "finished"


class Seat(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_seat_a_player")]

    def __str__(self) -> str:
        return f"Seat in race {self.race_id}"
