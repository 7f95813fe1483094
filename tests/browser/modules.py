"""The browser's own modules, run under Node.js: what needs no page is quicker to test without one."""

import json
import shutil
import subprocess
from pathlib import Path

from games.rules.game import steps
from games.rules.memory import memory_of
from games.rules.view import view
from kabal_site.packs import served_scripts


def lay_out(scripts, folder):
    for name, text in (scripts | {"package.json": '{"type": "module"}'}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


class Modules:
    """Calls the functions of questions.js. It lies among the scripts, as they are served."""

    def __init__(self, node, folder):
        lay_out(served_scripts(), folder)
        self.command = [node, shutil.copy(Path(__file__).with_name("questions.js"), folder)]

    def ask(self, question, *cases):
        """One answer for each case."""
        done = subprocess.run(
            [*self.command, question], input=json.dumps(cases), capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


def as_sent(value):
    return json.loads(json.dumps(value))


def page_of(start, log=()):
    """What the player's page is given after this log."""
    *_, game = steps(start, log)
    deal = {"game": game.rules.name, "options": game.rules.options}
    return deal | {"view": view(game), "memory": memory_of(game, log)}
