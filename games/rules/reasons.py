"""Why a line is good: the first gain along it, by what the player knows."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules.cards import UNKNOWN
from games.rules.errors import Translate, gettext_noop
from games.rules.gains import Gain
from games.rules.memory import Knowledge
from games.rules.notation import REDEAL

LATER = "toward "


class Reason(NamedTuple):
    gain: Gain | None = None
    at_once: bool = True

    @classmethod
    def read(cls, code: str) -> "Reason":
        return cls(Gain(code.removeprefix(LATER)), not code.startswith(LATER)) if code else cls()

    @property
    def code(self) -> str:
        """As it is stored."""
        return "" if self.gain is None else self.gain if self.at_once else LATER + self.gain

    def spoken(self, translate: Translate) -> str:
        if self.gain is None:
            return translate(gettext_noop("It gains nothing yet, but opens other moves."))
        now, later = gettext_noop("It {gains}."), gettext_noop("It leads to a move that {gains}.")
        return translate(now if self.at_once else later).format(gains=self.gain.spoken(translate))


def reason_for(known: Knowledge, line: Iterable[str]) -> Reason:
    """The line is legal for as long as it shows no new card."""
    rules, position, redeals = known.rules, known.position, known.redeals
    for index, entry in enumerate(line):
        if not rules.can_undo(entry):
            return Reason(Gain.NEWS, index == 0)
        after = rules.after(position, entry, redeals, "")
        if gain := rules.gain(position, entry, after):
            return Reason(gain, index == 0)
        if any(UNKNOWN in pile for pile in after):
            return Reason(Gain.NEWS, index == 0)
        position, redeals = after, redeals + (entry == REDEAL)
    return Reason()
