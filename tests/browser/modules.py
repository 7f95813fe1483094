"""The browser's own modules, run under Node.js: what needs no page is quicker to test without one."""

import json
import shutil
import subprocess
from pathlib import Path

from games.rules.game import steps
from games.rules.memory import memory_of
from games.rules.view import view

ROOT = Path(__file__).parents[2]


class Modules:
    """Calls the functions of questions.js. It lies among the static files, merged as they are served."""

    def __init__(self, node, folder):
        for app in ("kabal_site", "games"):
            shutil.copytree(ROOT / app / "static", folder, dirs_exist_ok=True)
        (folder / "package.json").write_text('{"type": "module"}')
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
