import json
from typing import Any

from games.cli.terminal import SlowRecordCommand
from games.rules.errors import gettext_noop
from games.rules.reasons import Reason
from games.rules.record import Record


class Command(SlowRecordCommand):
    help = """\
Judge each move of a record by what its player could see. No database is needed.

It gives the chance to win, the mistakes, and the turns of luck, the same on every run and machine.

Exit status: 0 whatever it finds, 1 for an illegal move or a false claim, 2 for an unreadable file."""

    def report(self, record: Record, options: dict[str, Any]) -> str:
        ending = "when it was given up" if record.end().given_up else "at the end"
        from games.robots.review import review  # Slow to load, so only once there is something to judge.

        found, log = review(record.start, record.log), record.log
        if options["json"]:
            return json.dumps(found.as_json())
        remarks = {
            index: f"{'lucky' if change > 0 else 'unlucky'}, {change:+.0%}" for index, change in found.luck
        }
        for fault in found.mistakes + found.slips:
            cost = f"a mistake, {-fault.loss:.0%}" if fault in found.mistakes else "it costs rank"
            why = Reason.read(fault.reason).spoken(gettext_noop)
            remarks[fault.index] = f"{cost}. Better was {fault.better}. {why}"
        first, last = found.chances[0], found.chances[-1]
        lines = [f"The chance to win was {first:.0%} at the start and {last:.0%} {ending}."]
        lines += [f"index {index}, {log[index]}: {remarks[index]}" for index in sorted(remarks)]
        return "\n".join(lines + ([] if found.mistakes else ["No mistakes were found."]))
