"""Log entries: card moves such as `t3:4-t5`, and a few words. Read once, at the edge."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.rules.errors import TooLarge, Unreadable, gettext_noop, quoted

REDEAL, UNDO, HINT, RESIGN, TIMEOUT = WORDS = ("redeal", "undo", "hint", "resign", "timeout")
ENDINGS = (RESIGN, TIMEOUT)

MAX_ENTRIES = 10_000
LOG_IS_FULL = gettext_noop("A log has at most 10,000 entries, and then only room to resign.")

CARD_MOVE = re.compile(r"([a-z][0-9]{1,2})(?::([1-9][0-9]{0,2}))?-([a-z][0-9]{1,2})")
# Word processors and phones turn a typed hyphen into one of these.
TYPED_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"))


class Move(NamedTuple):
    source: str
    cards: int
    target: str

    def __str__(self) -> str:
        return write_move(*self)


def write_move(source: str, cards: int, target: str) -> str:
    return f"{source}-{target}" if cards == 1 else f"{source}:{cards}-{target}"


@lru_cache(maxsize=16_384)
def card_move(entry: str) -> Move:
    """The move that a canonical entry stands for."""
    match = CARD_MOVE.fullmatch(entry)
    if match is None:
        raise not_an_entry(entry)
    return Move(match[1], int(match[2] or 1), match[3])


def not_an_entry(typed: object) -> Unreadable:
    return Unreadable(
        gettext_noop("{entry} is not a move. Write t3-t5, t3:4-t5, redeal, undo, hint or resign."),
        entry=quoted(typed),
    )


def read_entry(typed: object) -> str:
    """An entry as someone typed it, in canonical form."""
    if isinstance(typed, str):
        entry = "".join(typed.split()).lower().translate(TYPED_DASHES)
        if entry in WORDS:
            return entry
        if CARD_MOVE.fullmatch(entry):
            return str(card_move(entry))
    raise not_an_entry(typed)


def read_log(typed: object) -> tuple[str, ...]:
    """Entries from a list, or from one text with spaces or commas between them."""
    if isinstance(typed, str):
        spaced = " ".join(typed.translate(TYPED_DASHES).replace(",", " ").split())
        typed = re.sub(r" ?([-:]) ?", r"\1", spaced).split()
    if not isinstance(typed, Sequence):
        raise Unreadable(gettext_noop('"moves" is a list of moves.'))
    if len(typed) > MAX_ENTRIES + 1:
        raise TooLarge(LOG_IS_FULL)
    log: list[str] = []
    try:
        for entry in typed:
            log.append(read_entry(entry))
    except Unreadable as refusal:
        refusal.index = len(log)
        raise
    return tuple(log)


def stops_the_clock(entry: str) -> bool:
    """A game's time runs to its last card move or redeal."""
    return entry == REDEAL or entry not in WORDS


def standing_entries(log: Sequence[str]) -> list[int]:
    """Where a legal log has its redeals, and the card moves that were never undone."""
    standing: list[int] = []
    for index, entry in enumerate(log):
        if entry == UNDO:
            standing.pop()
        elif stops_the_clock(entry):
            standing.append(index)
    return standing


def standing_moves(log: Sequence[str]) -> tuple[str, ...]:
    return tuple(log[index] for index in standing_entries(log))
