"""Why a line is good: the first gain along it, by what the player knows."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules.errors import Translate, gettext_noop
from games.rules.gains import Gain
from games.rules.memory import Knowledge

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
    for index, (before, entry, after, brings_news) in enumerate(known.foresee(line)):
        gain = known.rules.gain(before, entry, after) if after else None
        if gain or brings_news:
            return Reason(gain or Gain.NEWS, index == 0)
    return Reason()
