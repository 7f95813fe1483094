import subprocess
import sys
from pathlib import Path

import pytest

from games.rules.registry import GAMES
from tests.support.games import SEED, hinted_line
from tests.support.site import Site, environment

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Without real ids and names, nearly every call would end at 404.
REAL_VALUES = """
[dictionaries.games]
values = {games}
[dictionaries.days]
values = ["{day}"]
[dictionaries.ids]
values = {ids}
[parameters]
"path.game" = {{ dictionary = "games", probability = 0.8 }}
"path.date" = {{ dictionary = "days", probability = 0.8 }}
"path.id" = {{ dictionary = "ids", probability = 0.8 }}
"""


@pytest.mark.long
def test_schemathesis_finds_no_server_error_and_no_undocumented_reply(tmp_path):
    with Site() as site:
        player = site.guest()
        won = player.play(player.start(game="yukon", seed=SEED), *hinted_line())
        ranked = player.play(player.start(daily="yukon"), "resign")
        ids = [each["id"] for each in (won, ranked, player.start(daily="orkenvandring"))]
        (tmp_path / "schemathesis.toml").write_text(
            REAL_VALUES.format(games=list(GAMES), day=ranked["date"], ids=ids)
        )
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/openapi.json"]
        command += ["--checks", CHECKS, "--seed", "1", "--max-examples", "10", "--phases", "coverage,fuzzing"]
        command += ["--header", f"Authorization: {player.headers['Authorization']}"]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment(no_proxy="*"), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert "Traceback" not in site.output()
