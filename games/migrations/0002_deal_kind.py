from typing import Any

from django.db import migrations, models
from django.db.models import Q


# `apps` is Any, since the type checker would hold these to today's models.
def store_kinds(apps: Any, schema_editor: object) -> None:
    deals = apps.get_model("games", "Deal").objects
    # A race's deal has its race from the moment that it is taken, and closes once the race has started.
    deals.filter(Q(race__isnull=False) | Q(closes_at__isnull=False), date=None).update(kind="race")
    deals.filter(date__isnull=False).update(kind="daily")
    deals.filter(spare=True).update(kind="spare")


def mark_spares(apps: Any, schema_editor: object) -> None:
    apps.get_model("games", "Deal").objects.filter(kind="spare").update(spare=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AddField(
            "deal",
            "kind",
            models.CharField(
                choices=[("daily", "Daily"), ("race", "Race"), ("spare", "Spare"), ("practice", "Practice")],
                default="practice",
                max_length=16,
            ),
            preserve_default=False,
        ),
        migrations.RunPython(store_kinds, mark_spares),
        migrations.RemoveIndex("deal", "spare_deals"),
        migrations.RemoveField("deal", "spare"),
        migrations.AddIndex(
            "deal", models.Index(condition=Q(kind="spare"), fields=["game"], name="spare_deals")
        ),
        migrations.AddConstraint(
            "deal",
            models.CheckConstraint(
                condition=Q(kind="daily", date__isnull=False) | (~Q(kind="daily") & Q(date=None)),
                name="only_a_daily_has_a_date",
            ),
        ),
        migrations.AlterField("deal", "rules_version", models.PositiveSmallIntegerField()),
        migrations.RenameModel("Wish", "DealRequest"),
    ]
