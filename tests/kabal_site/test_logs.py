import logging
import sys

from kabal_site.logs import Discreet
from tests.support.games import dealt


def logged(failing):
    try:
        failing()
    except Exception:
        return Discreet().format(logging.makeLogRecord({"msg": "It failed.", "exc_info": sys.exc_info()}))
    raise AssertionError("Nothing was raised.")


def test_an_error_from_the_rules_is_logged_without_its_text():
    game = dealt("orkenvandring")
    text = logged(lambda: game.rules.takes(((game.seed,), ()), 1))
    assert "orkenvandring.py" in text
    assert text.endswith("KeyError")


def test_any_other_error_keeps_its_text():
    assert logged(lambda: int("twelve")).endswith("'twelve'")
