from typing import Any

from django.conf import settings
from django.db import migrations, models


def forget_deleted_names(apps: Any, schema_editor: object) -> None:
    entries = apps.get_model("admin", "LogEntry").objects
    about = entries.filter(content_type__app_label="players", content_type__model="player")
    present = apps.get_model("players", "Player").objects.values("id")
    about.exclude(object_id__in=present).exclude(object_id=None).update(object_repr=models.F("object_id"))


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("portal", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(forget_deleted_names, migrations.RunPython.noop),
    ]
