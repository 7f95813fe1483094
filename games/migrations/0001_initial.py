import django.db.models.deletion
import players.ids
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('players', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Wish',
            fields=[
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('game', models.CharField(max_length=32)),
                ('options', models.JSONField()),
                ('made_at', models.DateTimeField()),
                ('tried_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Deal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=32)),
                ('options', models.JSONField(default=dict)),
                ('rules_version', models.PositiveSmallIntegerField(default=1)),
                ('seed', models.CharField(max_length=128)),
                ('seed_chosen', models.BooleanField(default=False)),
                ('commitment', models.CharField(max_length=64)),
                ('date', models.DateField(null=True)),
                ('closes_at', models.DateTimeField(null=True)),
                ('line', models.TextField(blank=True, help_text="The solver's win. As secret as the seed.")),
                ('par', models.PositiveSmallIntegerField(null=True)),
                ('spare', models.BooleanField(default=False, help_text='Winnable, and waiting for a race or a practice game.')),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('spare', True)), fields=['game'], name='spare_deals')],
                'constraints': [models.UniqueConstraint(fields=('date', 'game'), name='one_daily_a_game_and_date')],
            },
        ),
        migrations.CreateModel(
            name='Attempt',
            fields=[
                ('id', models.CharField(default=players.ids.new_id, editable=False, max_length=16, primary_key=True, serialize=False)),
                ('ranked', models.BooleanField()),
                ('started_at', models.DateTimeField()),
                ('changed_at', models.DateTimeField()),
                ('ended', models.BooleanField(default=False)),
                ('verified', models.BooleanField(help_text='Unknown until the ended log has been replayed.', null=True)),
                ('seq', models.PositiveIntegerField(default=0)),
                ('status', models.CharField(max_length=8)),
                ('placed', models.PositiveSmallIntegerField()),
                ('hidden', models.PositiveSmallIntegerField()),
                ('moves', models.PositiveIntegerField(default=0)),
                ('redeals', models.PositiveIntegerField(default=0)),
                ('is_clean', models.BooleanField(default=True)),
                ('milliseconds', models.PositiveBigIntegerField(default=0)),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='attempts', to=settings.AUTH_USER_MODEL)),
                ('deal', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='attempts', to='games.deal')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('pk', models.CompositePrimaryKey('attempt_id', 'index', blank=True, editable=False, primary_key=True, serialize=False)),
                ('index', models.PositiveIntegerField()),
                ('text', models.CharField(max_length=12)),
                ('milliseconds', models.PositiveBigIntegerField(help_text="Since the start, by the server's clock.")),
                ('hint', models.CharField(blank=True, help_text='The move that a hint suggested.', max_length=12)),
                ('winnable', models.BooleanField(help_text='What a hint said of the game, if anything.', null=True)),
                ('attempt', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='games.attempt')),
            ],
            options={
                'verbose_name_plural': 'entries',
            },
        ),
        migrations.CreateModel(
            name='Race',
            fields=[
                ('id', models.CharField(default=players.ids.new_id, editable=False, max_length=16, primary_key=True, serialize=False)),
                ('game', models.CharField(max_length=32)),
                ('options', models.JSONField()),
                ('created_at', models.DateTimeField()),
                ('starts_at', models.DateTimeField(help_text='The end of the countdown, and then the start.', null=True)),
                ('started', models.BooleanField(default=False)),
                ('deal', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='race', to='games.deal')),
                ('host', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('rematch_of', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='rematch', to='games.race')),
            ],
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seen_at', models.DateTimeField()),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to=settings.AUTH_USER_MODEL)),
                ('race', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='games.race')),
            ],
        ),
        migrations.CreateModel(
            name='Analysis',
            fields=[
                ('attempt', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='analysis', serialize=False, to='games.attempt')),
                ('due_at', models.DateTimeField(help_text="When it was asked for, or when a worker's claim on it runs out.")),
                ('verdict', models.CharField(blank=True, max_length=16)),
                ('lost_at', models.PositiveIntegerField(null=True)),
                ('better', models.CharField(blank=True, max_length=12)),
                ('line', models.TextField(blank=True, help_text='A whole win. As secret as the seed.')),
            ],
            options={
                'verbose_name_plural': 'analyses',
                'indexes': [models.Index(condition=models.Q(('verdict', '')), fields=['due_at'], name='analyses_asked')],
            },
        ),
        migrations.CreateModel(
            name='HintRequest',
            fields=[
                ('attempt', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='games.attempt')),
                ('state', models.CharField(choices=[('asked', 'Asked'), ('taken', 'Taken'), ('answered', 'Answered')], max_length=8)),
                ('asked_at', models.DateTimeField()),
                ('seq', models.PositiveIntegerField()),
                ('plan', models.TextField(blank=True, help_text='The hint, and the moves that were meant to follow.')),
                ('leads_to', models.CharField(blank=True, help_text='A digest of the position after the hint.', max_length=64)),
                ('winnable', models.BooleanField(null=True)),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('state', 'asked')), fields=['asked_at'], name='hints_asked')],
            },
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(fields=['player', 'started_at'], name='attempts_by_player'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(condition=models.Q(('ended', False)), fields=['changed_at'], name='attempts_in_play'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(condition=models.Q(('ended', False), ('ranked', True)), fields=['deal', 'id'], name='attempts_to_close'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(condition=models.Q(('ended', True), ('verified', None)), fields=['id'], name='attempts_to_verify'),
        ),
        migrations.AddConstraint(
            model_name='attempt',
            constraint=models.UniqueConstraint(condition=models.Q(('ranked', True)), fields=('deal', 'player'), name='one_ranked_attempt'),
        ),
        migrations.AddIndex(
            model_name='race',
            index=models.Index(condition=models.Q(('started', False)), fields=['starts_at'], name='races_waiting'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('race', 'player'), name='one_seat_a_player'),
        ),
    ]
