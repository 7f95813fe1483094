import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('games', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Result',
            fields=[
                ('attempt', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='result', serialize=False, to='games.attempt')),
                ('board', models.CharField(choices=[('people', 'People'), ('bots', 'Bots')], max_length=8)),
                ('score', models.BigIntegerField()),
                ('milliseconds', models.PositiveBigIntegerField()),
                ('is_clean', models.BooleanField()),
                ('ranked_at', models.DateTimeField(db_index=True)),
                ('deal', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='results', to='games.deal')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='results', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['deal', 'board', 'score', 'milliseconds', 'attempt', 'is_clean'], name='standings')],
            },
        ),
    ]
