"""The two ways in which the rules say no: "I cannot read this" and "you may not do this"."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

Translate = Callable[[str], str]


def gettext_noop(text: str) -> str:
    """Mark a text for translation. The site translates it when it knows who is asking."""
    return text


@runtime_checkable
class Spoken(Protocol):
    """A part of a refusal that has its own wording in each language."""

    def spoken(self, translate: Translate) -> str: ...


class Refusal(Exception):
    """A reason in the player's terms. `index` and `entry` name the log entry at fault, if any."""

    code = "refused"

    def __init__(self, reason: str, /, **parts: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.parts = parts
        self.index: int | None = None
        self.entry = ""

    def spoken(self, translate: Translate) -> str:
        parts = {
            name: part.spoken(translate) if isinstance(part, Spoken) else part
            for name, part in self.parts.items()
        }
        sentence = translate(self.reason).format(**parts)
        return sentence[0].upper() + sentence[1:]

    def __str__(self) -> str:
        return self.spoken(gettext_noop)


class Unreadable(Refusal):
    code = "unreadable"


class TooLarge(Unreadable):
    code = "too_large"


class IllegalMove(Refusal):
    code = "illegal_move"


class FalseClaim(Refusal):
    """A record states a result or a commitment that its replay does not give."""

    code = "false_claim"


def quoted(value: object) -> str:
    """Someone's input, made short and printable enough to stand in a message."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    text = str(value)
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:40])
    shown += "…" if len(text) > 40 else ""
    return f'"{shown}"' if isinstance(value, str) else shown
