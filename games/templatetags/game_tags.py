"""Template tags that every page has."""

import json
import re
from datetime import datetime
from functools import cache, lru_cache

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.deals.featured import FEATURED
from games.deals.wording import GRADE_TITLES, ROBOT_NAMES
from games.rules.game import deal, replay
from games.rules.registry import GAMES, rules_for
from games.rules.view import view
from players.models import Player

register = template.Library()


@register.filter
def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)


@register.filter
def game_title(game: str) -> str:
    return gettext("Featured game") if game == FEATURED else gettext(GAMES[game].title)


@register.simple_tag
def every_game() -> list[str]:
    return list(GAMES)


@register.simple_tag
def game_titles() -> dict[str, str]:
    return {game: game_title(game) for game in GAMES}


@register.filter
def grade_title(grade: str) -> str:
    return gettext(GRADE_TITLES[grade])


@register.filter
def robot_name(level: str) -> str:
    return gettext(ROBOT_NAMES[level])


@register.filter
def goal(attempt: dict[str, object]) -> int:
    return rules_for(attempt["game"], attempt["options"]).goal


@register.filter
def moment(text: str) -> datetime:
    return timezone.localtime(datetime.fromisoformat(text))


@register.filter
def local_time(when: datetime) -> SafeString:
    """In the site's time, until the page's script has put it into the reader's."""
    here = timezone.localtime(when)
    text = f"{date_format(here, 'MONTH_DAY_FORMAT')} {here:%H:%M %Z}"
    return format_html('<local-time datetime="{}">{}</local-time>', here.isoformat(timespec="seconds"), text)


@register.filter
def game_template(game: str, part: str) -> str:
    return f"games/{game}/{part}.html"


@register.filter
def optional_game_template(game: str, part: str) -> tuple[str, str]:
    """For a part that most games have no need of."""
    return game_template(game, part), "games/nothing.html"


@register.filter
def game_module(game: str) -> str:
    """What registry.js imports for the game."""
    return f"games/{game}/index.js"


@register.filter
def ranking_in_words(game: str) -> str:
    wording = {
        "placed": gettext("most cards placed"),
        "hidden": gettext("fewest hidden"),
        "clean": gettext("clean (no undo or hint)"),
        "redeals": gettext("fewest redeals"),
        "moves": gettext("fewest moves"),
    }
    return ", ".join([*(wording[figure] for figure in GAMES[game].figures), gettext("least time")])


@register.filter
def named(player: Player | dict[str, object]) -> SafeString:
    """A name that cannot reorder the text around it, and the mark that a bot always carries."""
    public = player if isinstance(player, dict) else player.public()
    mark = format_html(' <span class="badge">{}</span>', gettext("bot")) if public["bot"] else ""
    return format_html("<bdi>{}</bdi>{}", public["name"], mark)


@register.filter
def section(path: str) -> str:
    """The first step of a path, which is all that the menu depends on."""
    return "/".join(path.split("/")[:2])


@register.simple_tag(takes_context=True)
def menu_link(context: template.Context, name: str, text: str) -> SafeString:
    address = reverse(name)
    current = ' aria-current="page"' if address == context["section"] else ""
    return format_html('<a href="{}"{}>{}</a>', address, SafeString(current), text)


@register.simple_tag
@lru_cache(maxsize=256)
def position(game: str, moves: str = "", mark: str = "", seed: str = "kabal") -> str:
    """A real position for diagrams.js. The default seed shows what a game looks like, and spoils no daily."""
    rules = rules_for(game)
    reached = replay(deal(rules, seed), moves.split())
    replay(reached, mark.split())  # A diagram must not mark a move that is illegal.
    shown = {"piles": view(reached)["piles"], "redeals": reached.redeals, "move": mark}
    return json.dumps({"game": game, "options": rules.options} | shown)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("site/icons.svg"), name
    )


@register.filter
def code_spans(text: str) -> SafeString:
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


@register.filter
def numbers_below(limit: int) -> range:
    return range(limit)
