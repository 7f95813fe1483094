from typing import Any

from django.db import migrations


def rate_again(apps: Any, schema_editor: Any) -> None:
    """The former model drifted without bound. The worker replaces its ratings a day at a time, from the first."""
    apps.get_model("leaderboard", "RatedDaily").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0004_fill_kept_tables")]
    operations = [migrations.RunPython(rate_again, migrations.RunPython.noop)]
