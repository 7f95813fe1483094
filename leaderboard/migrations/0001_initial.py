import django.db.models.deletion
import players.ids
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
            name='RatedDaily',
            fields=[
                ('deal', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='rated', serialize=False, to='games.deal')),
            ],
        ),
        migrations.CreateModel(
            name='League',
            fields=[
                ('id', models.CharField(default=players.ids.new_id, editable=False, max_length=16, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=30)),
                ('invite', models.CharField(default=players.ids.new_id, max_length=16, unique=True)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Recount',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deal', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.deal')),
            ],
        ),
        migrations.CreateModel(
            name='WeekWin',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=32)),
                ('week', models.DateField(db_index=True, help_text='Its Monday.')),
                ('points', models.PositiveIntegerField()),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='wins', to='leaderboard.league')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('joined_on', models.DateField()),
                ('league', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='leaderboard.league')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('league', 'player'), name='one_membership')],
            },
        ),
        migrations.CreateModel(
            name='Rating',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=32)),
                ('date', models.DateField(db_index=True)),
                ('mu', models.FloatField()),
                ('sigma', models.FloatField()),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='ratings', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('player', 'game', 'date'), name='one_rating_a_day')],
            },
        ),
        migrations.CreateModel(
            name='Result',
            fields=[
                ('attempt', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='result', serialize=False, to='games.attempt')),
                ('board', models.CharField(choices=[('people', 'People'), ('bots', 'Bots'), ('struck', 'Struck')], max_length=8)),
                ('score', models.BigIntegerField()),
                ('milliseconds', models.PositiveBigIntegerField()),
                ('is_clean', models.BooleanField()),
                ('ranked_at', models.DateTimeField(db_index=True)),
                ('log_digest', models.BigIntegerField(help_text='Of a log that is too long to repeat by chance.', null=True)),
                ('suspicion', models.CharField(blank=True, choices=[('pace', 'Superhuman pace'), ('copy', 'Copy of an earlier log')], max_length=8)),
                ('judged', models.BooleanField(default=False, help_text='Tick this to clear a suspicion and let the result stand.')),
                ('strike_reason', models.CharField(blank=True, help_text='Any text here strikes the result. Its player can read it.', max_length=200)),
                ('deal', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='results', to='games.deal')),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='results', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['deal', 'board', 'score', 'milliseconds', 'attempt', 'is_clean'], name='standings'), models.Index(fields=['deal', 'log_digest'], name='results_by_log')],
                'constraints': [models.UniqueConstraint(fields=('player', 'deal'), name='one_result_a_daily')],
            },
        ),
        migrations.CreateModel(
            name='Total',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('table', models.CharField(help_text='Such as yukon/any/week/2027-01-11.', max_length=64)),
                ('points', models.PositiveIntegerField()),
                ('days', models.PositiveIntegerField()),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['table', '-points', 'player'], name='totals_in_order')],
                'constraints': [models.UniqueConstraint(fields=('table', 'player'), name='one_total_a_player')],
            },
        ),
    ]
