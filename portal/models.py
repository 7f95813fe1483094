from django.db import models


class Stamp(models.Model):
    """Gets a new value whenever its topic changes, so that any process can tell if what it keeps is old."""

    topic = models.CharField(primary_key=True, max_length=80)
    value = models.BigIntegerField()

    def __str__(self) -> str:
        return self.topic
