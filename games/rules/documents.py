"""JSON from outside: a request, a frame or a file."""

import codecs
import json
import re
from typing import Any, NoReturn

from games.rules.errors import TooLarge, Unreadable, gettext_noop

MAX_BYTES = 256 * 1024
TOO_LARGE = gettext_noop("That is too large: the limit is 256 KiB.")


def _refuse_constant(name: str) -> NoReturn:
    raise Unreadable(gettext_noop("This is not JSON: it holds {name}."), name=name)


DECODER = json.JSONDecoder(parse_constant=_refuse_constant)


def decode(data: bytes) -> str:
    """Text in any of the encodings that editors save JSON in."""
    try:
        return codecs.decode(data, json.detect_encoding(data))
    except UnicodeDecodeError:
        # Guessing a code page would change the seed, and so deal other cards without a word.
        raise Unreadable(gettext_noop("This is not UTF-8 or UTF-16 text. Save it as UTF-8.")) from None


def read_object(text: str) -> dict[str, Any]:
    if len(text) > MAX_BYTES // 4 and len(text.encode(errors="replace")) > MAX_BYTES:
        raise TooLarge(TOO_LARGE)
    try:
        document = DECODER.decode(text)
    except RecursionError:
        raise Unreadable(gettext_noop("The JSON is nested too deeply.")) from None
    except json.JSONDecodeError as error:
        raise _syntax_refusal(text, error) from None
    except ValueError:
        raise Unreadable(gettext_noop("The JSON holds a number that is too long.")) from None
    if not isinstance(document, dict):
        raise Unreadable(gettext_noop("A JSON object is expected, in curly brackets."))
    return document


def as_meant(typed: object) -> object:
    """`2.0` and `"2"` are 2, and `"True"` is true, as spreadsheets and forms write them. Text is folded."""
    if isinstance(typed, str):
        text = typed.strip().lower()
        if re.fullmatch(r"[0-9]{1,9}([.,]0+)?", text):
            return int(re.split("[.,]", text)[0])
        return {"true": True, "false": False}.get(text, text)
    return int(typed) if isinstance(typed, float) and typed.is_integer() and abs(typed) < 1e9 else typed


def _syntax_refusal(text: str, error: json.JSONDecodeError) -> Unreadable:
    if not text.strip():
        return Unreadable(gettext_noop("It is empty: a JSON object is expected."))
    if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated string"):
        return Unreadable(gettext_noop("The JSON is cut off before its end."))
    return Unreadable(
        gettext_noop("This is not valid JSON: see line {line}, column {column}."),
        line=error.lineno,
        column=error.colno,
    )
