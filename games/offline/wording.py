"""A table is kept once for all of a game's options, so its page brings the words for each."""

import json
import re
from functools import cache
from html import unescape

from django.template.loader import render_to_string
from django.utils.translation import gettext, override

from games.deals.wording import GRADE_TITLES
from games.rules.base import Options
from games.rules.gains import Gain
from games.rules.reasons import Reason
from games.rules.registry import GAMES, rules_for

LINES = {"variants": re.compile("·([^·]+)"), "brief": re.compile("<li>(.*?)</li>", re.DOTALL)}


@cache
def terms(game: str, language: str) -> dict[str, object]:
    """What `offline/table/page.js` is told."""
    with override(language):
        return {
            "game": game,
            "offered": {
                option.name: {"values": option.values, "numbers": (option.numbers.start, option.numbers.stop)}
                for option in GAMES[game].offered
            },
            "reasons": _reasons(game),
            "grades": grade_titles(),
            **{part: _wording(game, part) for part in LINES},
        }


def grade_titles() -> dict[str, str]:
    return {grade: gettext(title) for grade, title in GRADE_TITLES.items()}


def _reasons(game: str) -> dict[str, str]:
    """By their codes. The device says `place` for whatever the game calls placing a card."""
    reasons = [Reason(), *(Reason(gain, at_once) for gain in Gain for at_once in (True, False))]
    own = {Gain.PLACE: GAMES[game].placing}
    return {
        reason.code: reason._replace(gain=reason.gain and own.get(reason.gain, reason.gain)).spoken(gettext)
        for reason in reasons
    }


def lines(game: str, part: str, options: Options) -> list[str]:
    rules = rules_for(game, options)
    text = render_to_string(f"games/{game}/{part}.html", {"rules": rules, "options": rules.options})
    return [" ".join(unescape(line).split()) for line in LINES[part].findall(text)]


def _wording(game: str, part: str) -> dict[str, object]:
    """The lines for the default options, and what each other choice drops and adds, and where."""
    usual, others = lines(game, part, {}), {}
    for option in GAMES[game].offered:
        for value in option.values[1:]:
            others[f"{option.name}={json.dumps(value)}"] = lines(game, part, {option.name: value})
        for number in option.numbers[-1:]:  # There are too many to list, so one stands for all.
            sample = lines(game, part, {option.name: number})
            others[option.name] = [line.replace(str(number), "{value}") for line in sample]
    changes = {
        choice: {
            "drops": [line for line in usual if line not in other],
            "adds": [(place, line) for place, line in enumerate(other) if line not in usual],
        }
        for choice, other in others.items()
        if other != usual
    }
    return {"lines": usual, "changes": changes}
