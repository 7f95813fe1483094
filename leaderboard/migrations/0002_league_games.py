from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0001_initial")]

    operations = [
        migrations.AddField(
            "league",
            "games",
            models.JSONField(
                default=["yukon", "orkenvandring"], help_text="The names of the games that count."
            ),
            preserve_default=False,
        ),
        migrations.AlterField(
            "total", "table", models.CharField(help_text="Such as GAME/any/week/2027-01-11.", max_length=64)
        ),
    ]
