"""What a player may be called, and friendly names for guests."""

import secrets
import unicodedata

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from players.problems import Problem

MAX_NAME_LENGTH = 30
# Letters and symbols by category, but drawn as nothing.
BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
VARIATION_SELECTORS = dict.fromkeys([*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)])

GUEST_WORDS = {
    "en": (
        "Brave Bright Calm Clever Eager Gentle Happy Keen Kind Lucky Merry Nimble Patient Quiet Steady Swift",
        "Badger Beaver Eagle Elk Fox Grouse Hare Heron Lynx Marten Otter Owl Puffin Raven Seal Swan",
    ),
    "nb": (
        "Blid Flink Glad Heldig Ivrig Kjapp Klok Kvikk Lun Lur Modig Munter Rolig Snill Sprek Stødig",
        "Bever Elg Gaupe Hare Hegre Jerv Lunde Mår Oter Ravn Rein Rev Rype Svane Ugle Ørn",
    ),
}


def name_key(name: str) -> str:
    """What two names must differ in."""
    folded = unicodedata.normalize("NFKC", name).casefold().translate(VARIATION_SELECTORS)
    return " ".join(unicodedata.normalize("NFKC", folded).lower().split())


def read_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed.strip())
    if any(
        unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp") or letter in BLANKS for letter in name
    ):
        raise Problem(422, "bad_name", _("A name cannot hold invisible or control characters."))
    name = " ".join(name.split())
    if len(name) > MAX_NAME_LENGTH:
        raise Problem(422, "bad_name", _("A name has at most 30 characters."))
    if not any(unicodedata.category(letter)[0] in "LNSP" for letter in name):
        raise Problem(422, "bad_name", _("A name cannot be empty."))
    return name


def guest_name(digits: int) -> str:
    adjectives, animals = GUEST_WORDS.get(get_language() or "en", GUEST_WORDS["en"])
    words = f"{secrets.choice(adjectives.split())} {secrets.choice(animals.split())}"
    return f"{words} {secrets.randbelow(10**digits)}" if digits else words
