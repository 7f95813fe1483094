"""The admin site's log holds a copy of the name of each player whom staff have changed."""

from django.contrib.admin.models import LogEntry

from players.models import Player


def forget_name(player: Player, **_signal: object) -> None:
    about = LogEntry.objects.filter(content_type__app_label="players", content_type__model="player")
    about.filter(object_id=player.id).update(object_repr=player.id)
