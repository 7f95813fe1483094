"""A file of records: one JSON object, laid out in any way, or JSON Lines of any length."""

import codecs
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from games.rules.documents import MAX_BYTES

HEAD_BYTES = 2 * MAX_BYTES + 3  # More than a record at the limit, saved as UTF-16.


def split_records(file: IO[bytes]) -> Iterator[tuple[int | None, bytes]]:
    """Each with its line's number, if there are several. One that is too long is cut, but stays too long."""
    head = file.read(HEAD_BYTES)
    encoding = json.detect_encoding(head)
    if not _is_json_lines(head.decode(encoding, "replace")):
        yield None, head
        return
    # Bytes that are no UTF-8 are kept as they were, so that their own line is refused for them.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    chunks = codecs.iterdecode(chain([head], iter(partial(file.read, HEAD_BYTES), b"")), encoding, errors)
    number, line = 0, ""
    for chunk in chain(chunks, ["\n"]):
        *whole, line = (line + chunk).split("\n")
        line = line[:HEAD_BYTES]
        for text in whole:
            number += 1
            if text.strip():
                yield number, text.encode(errors="surrogateescape")


def _is_json_lines(head: str) -> bool:
    first, *others = [line for line in head.split("\n") if line.strip()] or [""]
    if not others or _is_json(head):
        return False
    return _is_json(first) or any(line.startswith("{") and _is_json(line) for line in others)


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False
