from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_attempts_without_verdict")]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="featured",
            field=models.BooleanField(default=False, help_text="It is its day's featured daily."),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(featured=True), fields=["date"], name="one_featured_a_day"
            ),
        ),
    ]
