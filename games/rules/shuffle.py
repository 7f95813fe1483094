"""Seeds, and the order that they give. Stored games depend on every byte hashed here."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from games.rules.cards import Card
from games.rules.documents import as_meant
from games.rules.errors import TooLarge, Unreadable, gettext_noop

MAX_SEED_LENGTH = 128


def shuffled(cards: Iterable[Card], seed: str, round_number: int) -> list[Card]:
    copies: Counter[Card] = Counter()
    keyed = []
    for card in cards:
        keyed.append((sha256(f"{seed}:{round_number}:{card}:{copies[card]}".encode()).digest(), card))
        copies[card] += 1
    return [card for _, card in sorted(keyed)]


def commitment(seed: str) -> str:
    return sha256(f"commit:{seed}".encode()).hexdigest()


def random_seed() -> str:
    return secrets.token_hex(16)


def read_seed(typed: object) -> str:
    typed = as_meant(typed) if isinstance(typed, float) else typed
    if isinstance(typed, bool) or not isinstance(typed, str | int):
        raise Unreadable(gettext_noop("A seed is text or a whole number."))
    seed = unicodedata.normalize("NFC", str(typed).strip())
    if not seed:
        raise Unreadable(gettext_noop("The seed is empty."))
    if len(seed) > MAX_SEED_LENGTH:
        raise TooLarge(gettext_noop("A seed has at most {limit} characters."), limit=MAX_SEED_LENGTH)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in seed):
        raise Unreadable(gettext_noop("A seed cannot hold control characters."))
    return seed
