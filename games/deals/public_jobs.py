from django.db.models import Count, Max

from games.deals import dailies, pool, public
from games.deals.spare_jobs import FAIR_SPARES
from games.rules.registry import GAMES, rules_for
from games.worker.runner import job


@job(every=10)
def renew_public_deals() -> bool:
    """One of each game and grade a day. Half of a grade's spares are always left for races and practice."""
    offers = public.on_offer().order_by().values_list("game", "grade")
    fresh = {
        (game, grade)
        for game, grade, count, newest in offers.annotate(Count("id"), Max("published_on"))
        if count >= public.ON_OFFER and newest >= dailies.today()
    }
    for rules in map(rules_for, GAMES):
        for grade, wanted in FAIR_SPARES.items():
            if (rules.name, grade) not in fresh and pool.spares(rules, grade).count() > wanted // 2:
                public.publish(rules, grade)
                return True
    return False
