from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_reviews")]

    operations = [
        migrations.AddField(
            "deal",
            "grade",
            models.CharField(help_text="By the weakest robot that wins it.", max_length=8, null=True),
        ),
        migrations.AddField("dealrequest", "grade", models.CharField(max_length=8, null=True)),
        migrations.AddIndex(
            "deal",
            models.Index(
                condition=models.Q(("grade__isnull", False), ("kind", "practice")),
                fields=["game", "grade", "id"],
                name="graded_practice",
            ),
        ),
        migrations.CreateModel(
            "RobotGame",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "deal_id", "level", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False, on_delete=models.CASCADE, related_name="robot_games", to="games.deal"
                    ),
                ),
                ("level", models.CharField(max_length=8)),
                (
                    "log",
                    models.TextField(blank=True, help_text="Its plays, with no `resign`. As secret as the seed."),
                ),
            ],
        ),
    ]
