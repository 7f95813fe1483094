"""What a player may be called, and friendly names for guests."""

import re
import secrets
import unicodedata

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from players.problems import Problem

MAX_NAME_LENGTH = 30
# Letters and symbols by category, but drawn as nothing.
BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
VARIATION_SELECTORS = dict.fromkeys([*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)])
# Copying a name often brings these along at its ends.
DIRECTION_MARKS = "\u200b\u200e\u200f\u202a\u202c\ufeff "
MOST_MARKS = 4  # On one letter. Some scripts need so many, and more would draw over other rows.
EMOJI, JOINING_SCRIPTS = "\u2190-\u2bff\U0001f000-\U0001faff", "\u0600-\u06ff\u0900-\u0dff"
# Inside one emoji, in the flag of a region, and in the scripts that spell with them.
JOINERS_THAT_SHOW = re.compile(
    f"(?<=[{EMOJI}\ufe0f])\u200d(?=[{EMOJI}])|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{{2,6}}\U000e007f"
    f"|(?<=[{JOINING_SCRIPTS}])[\u200c\u200d](?=[{JOINING_SCRIPTS}])"
)
# What phones and word processors type in place of the plain marks.
AS_ON_A_KEYBOARD = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u02b9\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200c\u200d", "")
)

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


def exact_key(name: str) -> str:
    """The key of a name that was stored beside its twin, before such twins were one name."""
    folded = unicodedata.normalize("NFKC", name).casefold().translate(VARIATION_SELECTORS)
    return " ".join(unicodedata.normalize("NFKC", folded).lower().split())


def name_key(name: str) -> str:
    """What two names must differ in."""
    return exact_key(name.translate(AS_ON_A_KEYBOARD)).translate(AS_ON_A_KEYBOARD)


def read_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed.strip().strip(DIRECTION_MARKS))
    if any(
        unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp") or letter in BLANKS
        for letter in JOINERS_THAT_SHOW.sub("", name)
    ):
        raise Problem(422, "bad_name", _("A name cannot hold invisible or control characters."))
    if "M" * (MOST_MARKS + 1) in "".join(unicodedata.category(letter)[0] for letter in name):
        raise Problem(422, "bad_name", _("A letter in the name has too many accents."))
    name = " ".join(name.split())
    if len(name) > MAX_NAME_LENGTH:
        raise Problem(422, "bad_name", _("A name has at most 30 characters."))
    if not any(unicodedata.category(letter)[0] in "LNSP" for letter in name):
        raise Problem(422, "bad_name", _("A name cannot be empty."))
    return name


def is_made_up(name: str) -> bool:
    """Whether `guest_name` could have given it."""
    words = name.rstrip("0123456789").split()
    return len(words) == 2 and any(
        words[0] in adjectives.split() and words[1] in animals.split()
        for adjectives, animals in GUEST_WORDS.values()
    )


def guest_name(digits: int) -> str:
    adjectives, animals = GUEST_WORDS.get(get_language() or "en", GUEST_WORDS["en"])
    words = f"{secrets.choice(adjectives.split())} {secrets.choice(animals.split())}"
    return f"{words} {secrets.randbelow(10**digits)}" if digits else words
