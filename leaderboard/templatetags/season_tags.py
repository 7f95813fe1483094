from collections.abc import Iterable

from django import template
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from players.models import Player

register = template.Library()

WORKING_DAYS = [1, 2, 3, 4, 5]


@register.simple_tag
def weekday_choices() -> list[tuple[int, str, bool]]:
    return [(index + 1, str(name), index + 1 in WORKING_DAYS) for index, name in WEEKDAYS_ABBR.items()]


@register.filter
def weekday_names(weekdays: list[int]) -> str:
    if len(weekdays) == len(WEEKDAYS_ABBR):
        return _("every day")
    if weekdays == WORKING_DAYS:
        return _("weekdays")
    return ", ".join(str(WEEKDAYS_ABBR[number - 1]) for number in weekdays)


@register.filter
def names(players: Iterable[Player]) -> SafeString:
    return format_html_join(", ", "<bdi>{}</bdi>", ((player.name,) for player in players))
