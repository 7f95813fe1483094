"""A new site's deals, for tests that are not about finding them."""

from datetime import timedelta

from games.deals import dailies, finding, public
from games.deals.daily_jobs import DAYS_AHEAD, missing, take_a_turn
from games.deals.featured import mark
from games.deals.kinds import Kind
from games.deals.spare_jobs import EVERYDAY_SPARES, FAIR_SPARES, HASTY, SPARES_A_GAME
from games.robots.levels import Grade
from games.rules.registry import GAMES, rules_for

MOST_TURNS = 200


def stock_a_new_site():
    """So that its worker can rest. Beyond today's dailies, one deal of each grade does for all."""
    while line := missing([0]):
        take_a_turn(line)
    for rules in map(rules_for, GAMES):
        found = {
            grade: next(filter(None, (finding.search(rules, grade, HASTY) for _ in range(MOST_TURNS))))
            for grade in Grade
        }
        for grade in list(Grade) * public.ON_OFFER:
            finding.store(rules, found[grade], Kind.SPARE)
            public.publish(rules, grade)
        for number in range(max(FAIR_SPARES.values())):
            for grade in (grade for grade, wanted in FAIR_SPARES.items() if number < wanted):
                finding.store(rules, found[grade], Kind.SPARE)
        reserve = found[Grade.EASY]._replace(grade=None, logs={})
        for _ in range(SPARES_A_GAME - EVERYDAY_SPARES):
            finding.store(rules, reserve, Kind.SPARE)
        for day in (dailies.today() + timedelta(days=1 + count) for count in range(DAYS_AHEAD)):
            finding.store(rules, found[Grade.HARD], Kind.DAILY, date=day, closes_at=dailies.closing_of(day))
    mark()
