import hashlib
import json

import pytest

from games.rules.base import locate
from games.rules.cards import DECK
from games.rules.game import legal_moves, play
from games.rules.shuffle import commitment, random_seed, shuffled
from tests.support.games import dealt, pile


def test_the_order_is_that_of_the_documented_hashes():
    keys = {card: hashlib.sha256(f"blåbær:2:{card}:0".encode()).hexdigest() for card in DECK}
    assert shuffled(reversed(DECK), "blåbær", 2) == sorted(DECK, key=keys.get)


def test_the_commitment_is_the_documented_hash():
    assert commitment("blåbær") == hashlib.sha256("commit:blåbær".encode()).hexdigest()


def test_a_random_seed_has_128_bits():
    assert len(bytes.fromhex(random_seed())) == 16
    assert random_seed() != random_seed()


def test_yukon_is_dealt_column_by_column():
    game = dealt("yukon")
    assert [card.lstrip("*") for cards in game.position for card in cards] == shuffled(DECK, game.seed, 0)
    assert [len(pile(game, f"t{n}")) for n in range(1, 8)] == [1, 6, 7, 8, 9, 10, 11]
    assert ["".join(pile(game, f"t{n}")).count("*") for n in range(1, 8)] == [0, 1, 2, 3, 4, 5, 6]


def fingerprint(game):
    return hashlib.sha256(json.dumps(game.position).encode()).hexdigest()[:16]


def after_first_redeal(**options):
    game = dealt("orkenvandring", **options)
    while not game.redeals:
        moves = sorted(legal_moves(game))
        game = play(
            game,
            next(
                m
                for m in moves
                if m == "redeal" or not game.rules.is_shuttle(game.position, *locate(game.rules, m))
            ),
        )
    return game


def test_a_seed_deals_and_redeals_the_same_cards_for_ever():
    games = [
        dealt("yukon"),
        dealt("orkenvandring"),
        after_first_redeal(),
        after_first_redeal(decks=2, aces=False),
        dealt("klondike"),
        dealt("freecell"),
        dealt("freecell", number=1_000_000),
        dealt("spider"),
        dealt("pyramid"),
    ]
    assert [fingerprint(game) for game in games] == [
        "72137c98a5c2f895",
        "a80bd014dc165576",
        "6ee790314dd116dd",
        "b44c095e6ffb01af",
        "5e195742dc417c4c",
        "de9e263e2444f24f",
        "cbae39249923c541",
        "5e7abd3124b58e95",
        "6bd937aaef3afd76",
    ]


def sequences(game, depth):
    return sum(sequences(play(game, move), depth - 1) for move in legal_moves(game)) if depth else 1


@pytest.mark.parametrize(
    ("game", "depth", "count"),
    [
        ("yukon", 4, 2518),
        ("orkenvandring", 4, 21724),
        ("klondike", 12, 4876),
        ("freecell", 2, 944),
        ("spider", 4, 4108),
        ("pyramid", 8, 94),
    ],
)
def test_the_number_of_move_sequences_is_pinned(game, depth, count):
    assert sequences(dealt(game), depth) == count
