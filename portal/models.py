from django.db import models

from players.ids import ID_LENGTH
from players.models import Player


class Stamp(models.Model):
    """Gets a new value whenever its topic changes, so that any process can tell if what it keeps is old."""

    topic = models.CharField(primary_key=True, max_length=80)
    value = models.BigIntegerField()

    def __str__(self) -> str:
        return self.topic


class FormerId(models.Model):
    """The id that a player had as a guest, which links that were shared then still hold."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_ids")

    def __str__(self) -> str:
        return self.id
