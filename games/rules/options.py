"""The choices that a game offers."""

from dataclasses import dataclass

from games.rules.documents import as_meant
from games.rules.errors import Unreadable, gettext_noop, quoted

OptionValue = bool | int | str | None
Options = dict[str, OptionValue]


@dataclass(frozen=True)
class Option:
    """One choice that a game offers. The first value is the default."""

    name: str
    values: tuple[OptionValue, ...]
    expected: str
    # It also takes any of these, which are too many to list.
    numbers: range = range(0)

    def read(self, typed: object) -> OptionValue:
        wanted = as_meant(typed)
        if type(wanted) is int and wanted in self.numbers:
            return wanted
        for value in self.values:
            if type(value) is type(wanted) and value == wanted:  # True is not 1 here.
                return value
        raise Unreadable(
            gettext_noop('The option "{name}" cannot be {value}. It takes: {expected}.'),
            name=self.name,
            value=quoted(typed),
            expected=self.expected,
        )


def redeals_option(default: OptionValue, *, unlimited: bool) -> Option:
    values: list[OptionValue] = [default, *range(100), *["unlimited"] * unlimited]
    return Option("redeals", tuple(dict.fromkeys(values)), '0…99, "unlimited"' if unlimited else "0…99")
