import json

import pytest

from tests.support.games import SEED, hinted_line
from tests.support.site import kabal

LINE = hinted_line()
RECORDS = {
    "won": {"game": "yukon", "seed": SEED, "moves": LINE},
    "illegal": {"game": "yukon", "seed": SEED, "moves": [LINE[0], "redeal"]},
    "boast": {"game": "yukon", "seed": SEED, "result": {"status": "won"}},
    "newer": {"format": 2, "game": "yukon", "seed": SEED},
}


@pytest.fixture
def replay(tmp_path):
    def run(*names, flags=(), **options):
        for name, record in RECORDS.items():
            (tmp_path / name).write_text(json.dumps(record))
        files = (name if name == "-" else tmp_path / name for name in names)
        done = kabal(
            "replay", *files, *flags, KABAL_DATA_DIR=tmp_path / "data", DATABASE_URL="bad", **options
        )
        assert not (tmp_path / "data").exists()
        return done

    return run


@pytest.mark.parametrize(
    ("names", "status"), [(["won"], 0), (["boast", "won"], 1), (["newer", "illegal"], 2), (["absent"], 2)]
)
def test_the_exit_status_is_that_of_the_worst_file(replay, names, status):
    assert replay(*names).returncode == status


def test_an_error_names_the_file_the_entry_and_the_cause(replay):
    assert replay("illegal").stderr.endswith("/illegal: at index 1 (redeal): This game has no redeals.\n")


def test_json_has_one_line_for_each_file(replay):
    won, illegal = map(json.loads, replay("won", "illegal", flags=["--json", "--steps"]).stdout.splitlines())
    assert won["status"] == "won"
    assert len(won["steps"]) == len(LINE) + 1
    assert won["steps"][0]["piles"]["t2"][0][0] == "*"
    assert illegal["error"]["code"] == "illegal_move"
    assert illegal["error"]["index"] == 1


def test_a_console_without_suit_symbols_gets_letters(replay):
    assert "KS" in replay("-", stdin=json.dumps(RECORDS["won"]), PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_of_any_length_get_an_answer_for_each_line(tmp_path, encoding):
    padded = json.dumps(RECORDS["won"] | {"note": "blåbær " * 2000}, ensure_ascii=False)
    lines = [
        "{broken",
        *[padded] * 60,
        "",
        json.dumps(RECORDS["illegal"]),
        json.dumps({"x": "y" * 700_000}),
        padded,
    ]
    (tmp_path / "games.jsonl").write_bytes("\r\n".join(lines).encode(encoding))
    done = kabal("replay", tmp_path / "games.jsonl", "--json")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    codes = [answer.get("status") or answer["error"]["code"] for answer in answers]
    assert codes == ["unreadable", *["won"] * 60, "illegal_move", "too_large", "won"]
    assert "games.jsonl, line 63: at index 1" in answers[61]["error"]["detail"]
    assert done.returncode == 2
