"""A whole game as one JSON object: written in canonical form, and read as people save and type it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from games.rules.base import Rules
from games.rules.cards import Pile, Position, read_card
from games.rules.documents import as_meant, decode, read_object
from games.rules.errors import FalseClaim, TooLarge, Unreadable, gettext_noop, quoted
from games.rules.game import Game, deal, steps
from games.rules.notation import ENDINGS, LOG_IS_FULL, MAX_ENTRIES, read_log
from games.rules.registry import rules_for
from games.rules.shuffle import commitment, read_seed
from games.rules.view import figures

FORMAT = 1
CLAIMS = ("status", "placed", "moves", "redeals")


def write_record(game: Game, log: Sequence[str]) -> dict[str, object]:
    """The record of a game that was dealt from its seed and has played `log`."""
    result = figures(game)._asdict()
    return {
        "format": FORMAT,
        "rules": game.rules.version,
        "game": game.rules.name,
        "options": game.rules.options,
        "seed": game.seed,
        "commitment": commitment(game.seed),
        "moves": list(log),
        "result": {name: result[name] for name in CLAIMS},
    }


@dataclass(frozen=True)
class Record:
    start: Game
    log: tuple[str, ...]
    claims: Mapping[str, object]

    def steps(self) -> Iterator[Game]:
        """The game before each entry and after the last. Raises at an illegal move or a false claim."""
        game = self.start
        for game in steps(self.start, self.log):
            yield game
        truth = figures(game)._asdict() | {"commitment": commitment(game.seed)}
        for name, claimed in self.claims.items():
            stated = as_meant(claimed)
            if isinstance(stated, bool) or stated != truth[name]:
                raise FalseClaim(
                    gettext_noop('The record claims {claimed} for "{name}", but its replay gives {truth}.'),
                    name=name,
                    claimed=quoted(claimed),
                    truth=quoted(truth[name]),
                )

    def end(self) -> Game:
        game = self.start
        for step in self.steps():
            game = step
        return game


def read_record(data: bytes) -> Record:
    document = {name: value for name, value in read_object(decode(data)).items() if value is not None}
    _check_version(document, "format", FORMAT)
    rules = rules_for(document["game"], document.get("options")) if "game" in document else None
    if rules is None or (rules.needs_seed and not document.keys() & {"seed", "layout"}):
        raise Unreadable(gettext_noop('A record needs a "game", and a "seed" or a "layout".'))
    _check_version(document, "rules", rules.version)
    seed = read_seed(document["seed"]) if "seed" in document else ""
    layout = _read_layout(rules, document["layout"]) if "layout" in document else None
    log = read_log(document.get("moves", ()))
    if len(log) > MAX_ENTRIES and log[-1] not in ENDINGS:
        raise TooLarge(LOG_IS_FULL)
    result = document.get("result", {})
    if not isinstance(result, dict):
        raise Unreadable(gettext_noop('"result" is an object with status, placed, moves and redeals.'))
    claims = {"commitment": document["commitment"]} if "commitment" in document else {}
    return Record(
        deal(rules, seed, layout), log, claims | {name: result[name] for name in CLAIMS if name in result}
    )


def _check_version(document: Mapping[str, object], name: str, newest: int) -> None:
    version = as_meant(document.get(name, 1))
    if type(version) is not int or version < 1:
        raise Unreadable(
            gettext_noop('"{name}" is a whole number from 1, not {value}.'), name=name, value=quoted(version)
        )
    if version > newest:
        raise Unreadable(
            gettext_noop('The record has "{name}" {value}, which is newer than this Kabal reads ({newest}).'),
            name=name,
            value=quoted(version),
            newest=newest,
        )


def _read_layout(rules: Rules, typed: object) -> Position:
    if not isinstance(typed, dict):
        raise Unreadable(gettext_noop('"layout" is an object of pile names and lists of cards.'))
    piles: dict[str, Pile] = {}
    for typed_name, cards in typed.items():
        name = "".join(typed_name.split()).lower()
        if name not in rules.pile_index:
            raise Unreadable(gettext_noop("This game has no pile {pile}."), pile=quoted(typed_name))
        listed = cards.replace(",", " ").split() if isinstance(cards, str) else cards
        if name in piles or not isinstance(listed, list):
            raise Unreadable(gettext_noop("The layout must give {pile} once, as a list of cards."), pile=name)
        piles[name] = tuple(map(read_card, listed))
    _check_cards(rules, Counter(card.removeprefix("*") for pile in piles.values() for card in pile))
    return rules.read_layout(tuple(piles.get(name, ()) for name in rules.pile_names))


def _check_cards(rules: Rules, found: Counter[str]) -> None:
    missing, extra = " ".join(Counter(rules.cards) - found), " ".join(found - Counter(rules.cards))
    if missing and extra:
        reason = gettext_noop("The layout is missing {missing}, and has repeated or extra {extra}.")
    elif missing:
        reason = gettext_noop("The layout is missing {missing}.")
    elif extra:
        reason = gettext_noop("The layout has repeated or extra {extra}.")
    else:
        return
    raise Unreadable(reason, missing=missing, extra=extra)
