"""Packed scripts do what their sources do."""

import subprocess

import pytest

from kabal_site.packs import CannotPack, packed, served_scripts, with_imports, without_doc_comments
from tests.browser.modules import lay_out

SCRIPTS = {
    "a/count.js": 'console.log("count runs");\nlet count = 0;\nexport const next = () => ++count;\n',
    "a/broken.js": 'console.log("broken runs");\nthrow new Error("broken");\n',
    "a/back.js": """import { twice } from "../b/twice.js";
export class Back {
  static count = twice();
}
""",
    "a/later.js": 'export default "later";\n',
    "a/lazy.js": 'export async function later() {\n  return (await import("./later.js")).default;\n}\n',
    "b/twice.js": """import {
  next as more,
} from "../a/count.js";
export const twice = () => [more(), more()];
""",
    "b/effect.js": 'console.log("effect runs");\n',
    "other.js": 'import "./a/broken.js";\n',
    "page.js": """import { Back } from "./a/back.js";
import { later } from "./a/lazy.js";
import "./b/effect.js";
console.log(Back.count.join(), (await import("./a/count.js")).next(), await later());
for (const path of ["./other.js", "./a/broken.js"]) await import(path).catch((e) => console.log(e.message));
""",
}


def run(node, folder, scripts, entry):
    lay_out(scripts, folder)
    done = subprocess.run([node, entry], cwd=folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.parametrize("scripts", [SCRIPTS, packed(SCRIPTS)], ids=["sources", "packed"])
def test_a_module_runs_once_in_its_turn_and_only_if_it_is_imported(node, tmp_path, scripts):
    said = run(node, tmp_path, scripts, "page.js")
    assert said == ["count runs", "effect runs", "1,2 3 later", "broken runs", "broken", "broken"]


@pytest.mark.parametrize(
    "line",
    [
        "export let a = 1;",
        "export default 1;",
        'export { a } from "./a.js";',
        'import * as a from "./a.js";',
        'import "./missing.js";',
        'import "./page.js";',
    ],
)
def test_what_a_pack_cannot_hold_is_refused_by_name(line):
    with pytest.raises(CannotPack, match=r"held\.js"):
        packed({"page.js": 'import "./held.js";', "held.js": line})


def test_every_pack_of_the_site_can_be_loaded(node, tmp_path):
    names = [name for name in served_scripts() if name.endswith("/pack.js")]
    entry = "".join(f'import "./{name}";' for name in names) + 'console.log("loaded");'
    assert "games/table/pack.js" in names
    assert run(node, tmp_path, served_scripts() | {"all.js": entry}, "all.js") == ["loaded"]


@pytest.mark.parametrize(
    "script", ["site/app.js", "site/leaving.js", "games/offline/lists.js", "games/learnt.js"]
)
def test_a_page_with_no_table_does_not_wait_for_one(script):
    assert "games/table/pack.js" in with_imports("games/game-page.js")
    assert "games/table/pack.js" not in with_imports(script)


def test_a_served_script_loses_its_doc_comments_and_keeps_its_code_and_lines():
    source = '/**\n * A file.\n */\n  /** @type {A} */ let a = "/** text */"; // Why.\n'
    assert without_doc_comments(source) == '\n\n\nlet a = "/** text */"; // Why.\n'
