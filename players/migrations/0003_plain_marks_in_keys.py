from typing import Any

from django.db import migrations

from players.names import name_key


def fold_keys(apps: Any, schema_editor: Any) -> None:
    """Where two stored names become one, the later keeps its old key, and is still found by its own spelling."""
    players = apps.get_model("players", "Player").objects
    for id_, name, old in list(players.order_by("joined_at").values_list("id", "name", "name_key")):
        if (key := name_key(name)) != old and not players.filter(name_key=key).exists():
            players.filter(id=id_).update(name_key=key)


class Migration(migrations.Migration):
    dependencies = [("players", "0002_departure")]
    operations = [migrations.RunPython(fold_keys, migrations.RunPython.noop)]
