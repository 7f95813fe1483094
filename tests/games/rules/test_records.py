import codecs
import gc
import json
import random
import tracemalloc

import pytest

from games.rules.errors import FalseClaim, IllegalMove, Refusal, TooLarge, Unreadable
from games.rules.game import replay
from games.rules.notation import read_entry
from games.rules.record import read_record, write_record
from games.rules.view import open_view
from tests.support.games import SEED, dealt, hinted_line

LINE = hinted_line()
WON = write_record(replay(dealt(), LINE), LINE)
LAYOUT = {name: list(cards) for name, cards in open_view(dealt())["piles"].items()}


def end_of(record):
    return open_view(read_record(record if isinstance(record, bytes) else json.dumps(record).encode()).end())


TEXT = json.dumps(WON | {"note": "blåbær"}, indent=2, ensure_ascii=False)
RESAVED = {
    "BOM": codecs.BOM_UTF8 + TEXT.encode(),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 with no mark": TEXT.encode("utf-16-be"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "capitals": WON | {"game": "YUKON", "moves": [move.upper() for move in LINE]},
    "stray spaces": WON | {"seed": f" {SEED} ", "moves": [f" {move.replace('-', ' - ')} " for move in LINE]},
    "one text": WON | {"moves": ", ".join(LINE).replace("-", " – ")},
    "numbers with a point": WON | {"format": 1.0, "rules": 1.0, "result": {"placed": 52.0}},
    "numbers as text": WON | {"format": "1", "result": {"placed": "52", "status": "Won"}},
    "a count of one": WON | {"moves": [move if ":" in move else move.replace("-", ":1-") for move in LINE]},
    "a typed layout": WON
    | {
        "layout": {
            name.upper(): " ".join(cards).replace("T", "10").replace("H", "♥")
            for name, cards in LAYOUT.items()
        }
    },
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_record_gives_the_same_result(how):
    assert end_of(RESAVED[how]) == end_of(WON)


@pytest.mark.parametrize(("typed", "meant"), [(2027, "2027"), (2027.0, "2027"), ("bla\u030a", "blå")])
def test_a_seed_is_read_as_it_is_meant(typed, meant):
    assert end_of({"game": "Ørkenvandring", "seed": typed}) == open_view(dealt("orkenvandring", meant))


def test_options_are_read_as_a_form_would_send_them():
    typed = {"redeals": "2", "decks": 2.0, "aces": "False"}
    meant = dealt("orkenvandring", redeals=2, decks=2, aces=False)
    assert end_of({"game": "orkenvandring", "seed": SEED, "options": typed}) == open_view(meant)


@pytest.mark.parametrize(
    ("change", "kind", "cause"),
    [
        ({"format": 2}, Unreadable, '"format" 2, which is newer'),
        ({"rules": 2}, Unreadable, '"rules" 2, which is newer'),
        ({"options": {"decks": 2}}, Unreadable, 'no option "decks"'),
        ({"game": "orkenvandring", "options": {"redeals": True}}, Unreadable, '"redeals" cannot be true'),
        ({"seed": "x" * 129}, TooLarge, "128 characters"),
        ({"layout": LAYOUT | {"t1": []}}, Unreadable, f"missing {LAYOUT['t1'][0]}"),
        ({"layout": LAYOUT | {"t1": [*LAYOUT["t1"], "KS"]}}, Unreadable, "repeated or extra KS"),
        ({"moves": ["hint"] * 10_001}, TooLarge, "10,000 entries"),
        ({"note": "x" * 256 * 1024}, TooLarge, "256 KiB"),
        ({"moves": ["undo"]}, IllegalMove, "no move to undo"),
        ({"moves": LINE[:-1]}, FalseClaim, 'claims "won" for "status"'),
        ({"commitment": "0" * 64}, FalseClaim, '"commitment"'),
    ],
    ids=range(12),
)
def test_a_refusal_names_its_cause(change, kind, cause):
    with pytest.raises(kind, match=cause):
        end_of(WON | change)


@pytest.mark.parametrize(
    ("data", "cause"), [(TEXT[:200].encode(), "cut off"), (b"[" * 100_000, "too deeply")], ids=range(2)
)
def test_broken_json_names_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        end_of(data)


def test_memory_grows_no_faster_than_the_log():
    def peak(entries):
        record = read_record(
            json.dumps(WON | {"result": None, "moves": [LINE[0], "undo"] * entries}).encode()
        )
        gc.collect()  # Empties the free lists, which would hide the first allocations.
        tracemalloc.start()
        games = list(record.steps())
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size / len(games)

    assert peak(5000) < 1.5 * peak(500)


ODD_VALUES = [
    None,
    True,
    -1,
    1.5,
    10**40,
    "",
    " ",
    "\ud800",
    "\0",
    "İ",
    "²",
    "t1:0-t2",
    "t1:٣-t2",
    "*",
    "??",
    "z99-a1",
]
ODD_VALUES += [[], {}, [[]], [None], {"": None}, {"t1": 1}, {"t1": [[]]}, {"redeals": []}]


def mutated(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.8:
        copy, key = value.copy(), chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy[key] = mutated(copy[key], chance)
        return copy
    return chance.choice(ODD_VALUES)


def test_fuzzed_records_get_only_clean_refusals():
    chance, refused = random.Random(1), 0
    field = hinted_line("orkenvandring")
    samples = [WON | {"layout": LAYOUT}, write_record(replay(dealt("orkenvandring"), field), field)]
    for _ in range(3000):
        data = bytearray(json.dumps(mutated(chance.choice(samples), chance)).encode())
        for _ in range(chance.choice([0, 0, 1, 3])):
            place = chance.randrange(len(data) + 1)
            data[place : place + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
        try:
            end_of(bytes(data))
        except Refusal as refusal:
            refused += len(str(refusal).encode()) > 0
    assert 2000 < refused < 3000


def test_a_fuzzed_entry_is_canonical_or_refused():
    chance, read = random.Random(2), 0
    for _ in range(20_000):
        typed = list(chance.choice(LINE))
        typed.insert(chance.randrange(len(typed) + 1), chance.choice("tT019:- \n\0–²٣İ\ud800"))
        try:
            entry = read_entry("".join(typed))
        except Unreadable:
            continue
        read += 1
        assert entry.isascii()
        assert read_entry(entry) == entry
    assert read > 1000
