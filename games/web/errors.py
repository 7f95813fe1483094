from django.utils.translation import gettext

from games.rules.errors import Refusal, TooLarge
from players.problems import Problem


def as_problem(refusal: Refusal, status: int = 422) -> Problem:
    """A refusal from the rules, in the active language."""
    if status == 400 and isinstance(refusal, TooLarge):
        status = 413
    return Problem(status, refusal.code, refusal.spoken(gettext), index=refusal.index)
