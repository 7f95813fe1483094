"""What the commands that read records share: files in, boards and errors out."""

import json
import sys
from abc import abstractmethod
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser, DjangoHelpFormatter
from tqdm import tqdm

from games.rules.cards import SUITS, SYMBOLS
from games.rules.documents import TOO_LARGE
from games.rules.errors import Refusal, TooLarge, Unreadable
from games.rules.game import Game
from games.rules.record import Record, read_record
from games.rules.record_files import HEAD_BYTES, split_records
from games.rules.view import figures

PRETTY = str.maketrans(dict(zip(SUITS, SYMBOLS, strict=True)) | {"T": "10"})


def records_in(name: str) -> Iterator[tuple[str, bytes | Refusal]]:
    """Each with the place that it came from."""
    shown = "standard input" if name == "-" else name
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            for line, data in split_records(file):
                yield f"{shown}, line {line}" if line else shown, data
    except OSError as error:
        yield shown, Unreadable("It cannot be read: {cause}.", cause=error.strerror)


def load(data: bytes | Refusal) -> Record:
    if isinstance(data, Refusal):
        raise data
    if len(data) >= HEAD_BYTES:
        raise TooLarge(TOO_LARGE)
    return read_record(data)


def drawing(game: Game) -> str:
    rows = (
        "".join(f"{cell.translate(PRETTY):>5}" for cell in row).rstrip()
        for row in game.rules.grid(game.position)
    )
    shown = figures(game)
    parts = [f"{shown.placed} of {game.rules.goal} placed"]
    parts += [f"hidden {shown.hidden}"] * bool(shown.hidden) + [f"moves {shown.moves}"]
    parts += [f"redeals {shown.redeals}"] * bool(shown.redeals) + ["clean" if shown.clean else "not clean"]
    return "\n".join([*rows, f"{game.rules.title}, {shown.status}: {', '.join(parts)}"])


class Formatter(DjangoHelpFormatter, RawDescriptionHelpFormatter):
    pass


class StandaloneCommand(BaseCommand):
    """A command that has no use for the site's settings, nor for Django's flags about them."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *(
            "--version",
            "--verbosity",
            "--settings",
            "--pythonpath",
            "--traceback",
            "--no-color",
            "--force-color",
        )
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, formatter_class=Formatter, **kwargs)


class RecordCommand(StandaloneCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="a record or JSON Lines, or - for standard input"
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each record")

    @abstractmethod
    def report(self, record: Record, options: dict[str, Any]) -> str: ...

    def each(self, files: list[str]) -> Iterable[tuple[str, bytes | Refusal]]:
        return (record for name in files for record in records_in(name))

    def say(self, text: str) -> None:
        encoding = sys.stdout.encoding or "utf-8"  # An old console has no suit symbols.
        if not encoding.lower().startswith("utf"):
            text = text.translate(str.maketrans(SYMBOLS, SUITS))
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))

    def handle(self, *args: Any, **options: Any) -> None:
        worst = 0
        for place, data in self.each(options["files"]):
            try:
                report = self.report(load(data), options)
            except Refusal as refusal:
                worst = max(worst, 2 if isinstance(refusal, Unreadable) else 1)
                entry = f" ({refusal.entry})" if refusal.entry else ""
                index = "" if refusal.index is None else f"at index {refusal.index}{entry}: "
                detail = f"{place}: {index}{refusal}"
                if options["json"]:
                    self.say(
                        json.dumps(
                            {"error": {"code": refusal.code, "detail": detail, "index": refusal.index}}
                        )
                    )
                else:
                    self.stderr.write(detail)
            else:
                is_alone = options["files"] in ([place], ["-"]) and ", line " not in place
                self.say(report if options["json"] or is_alone else f"{place}\n{report}\n\n")
        if worst:
            sys.exit(worst)


class SlowRecordCommand(RecordCommand):
    """Shows its progress, and hands on each answer as soon as it has it."""

    def each(self, files: list[str]) -> Iterable[tuple[str, bytes | Refusal]]:
        return tqdm(super().each(files), unit=" records", leave=False, delay=1, disable=None)

    def say(self, text: str) -> None:
        with tqdm.external_write_mode():
            super().say(text)
            self.stdout.flush()
