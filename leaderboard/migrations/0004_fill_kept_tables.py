from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Max

# The share of the field that a result beats or equals, rounded up.
FILL_DAY_POINTS = """
    INSERT INTO leaderboard_daypoints (deal_id, player_id, points, clean_points)
    SELECT deal_id, player_id, (100 * matched + field - 1) / field,
        CASE WHEN is_clean THEN (100 * matched_alike + alike - 1) / alike ELSE 0 END
    FROM (
        SELECT deal_id, player_id, is_clean,
            COUNT(*) OVER (PARTITION BY deal_id) AS field,
            COUNT(*) OVER (PARTITION BY deal_id ORDER BY score DESC, milliseconds DESC) AS matched,
            COUNT(*) OVER (PARTITION BY deal_id, is_clean) AS alike,
            COUNT(*) OVER (
                PARTITION BY deal_id, is_clean ORDER BY score DESC, milliseconds DESC
            ) AS matched_alike
        FROM leaderboard_result WHERE board = 'people'
    ) AS ranked
"""


def mark_crowned_weeks(apps: Apps, schema_editor: object) -> None:
    """Rating a daily used to crown the last week that had ended by then."""
    won = apps.get_model("leaderboard.WeekWin").objects.aggregate(day=Max("week"))["day"]
    rated = apps.get_model("leaderboard.RatedDaily").objects.aggregate(day=Max("deal__date"))["day"]
    if days := [day for day in (won, rated and rated - timedelta(days=6)) if day]:
        monday = max(days) - timedelta(days=max(days).weekday())
        apps.get_model("leaderboard.CrownedWeek").objects.create(week=monday)


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0003_kept_tables")]

    operations = [
        migrations.RunSQL([FILL_DAY_POINTS], "DELETE FROM leaderboard_daypoints"),
        migrations.RunPython(mark_crowned_weeks, migrations.RunPython.noop),
    ]
