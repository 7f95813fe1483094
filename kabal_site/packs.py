"""The scripts as they are served: the modules of a folder that others import travel as its one `pack.js`.

A slow phone spends longer on asking for eighty files than on running them. A bundler would put Node.js on
every host, and these few patterns do, since Prettier writes each import and export in one way.

In a pack each module is a function that runs it once and returns its exports. So a module that others
import cannot wait at its top level, be part of a circle of imports, or have a `let` or default export.
Imports are by name. In a pack, a stack trace's line numbers are not the source's.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

DOC_COMMENT = re.compile(r"^ */\*\*.*?\*/ *", re.DOTALL | re.MULTILINE)
IMPORT = re.compile(r'^import (?:(?P<names>\{[\w\s,$]*\}) from )?"(?P<path>[^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
RENAMING = re.compile(r"\s+as\s+")
# A module that has thrown is not run again, as in a browser.
ONCE = """const $once = (run, outcome) => () => {
  try { outcome ??= { exports: run() }; } catch (error) { outcome = { error }; }
  if (outcome.exports) return outcome.exports;
  throw outcome.error;
};
"""


class CannotPack(Exception):
    pass


@cache
def sources() -> dict[str, Path]:
    """Every static file, by its name under the static prefix."""
    from django.contrib.staticfiles.finders import get_finders  # The settings import this module.

    return {
        Path(name).as_posix(): Path(storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list([])
    }


def named_from(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _imports_of(name: str, script: str) -> set[str]:
    return {named_from(name, found["path"]) for found in IMPORT.finditer(script)}


def _pack_of(module: str) -> str:
    return named_from(module, "pack.js")


def _function_for(module: str) -> str:
    return "$" + re.sub(r"\W", "_", module.removesuffix(".js"))


def _import_functions(name: str, modules: Iterable[str]) -> str:
    """These go last in a script, so that its own lines keep their numbers."""
    return "".join(
        f'import {{ {_function_for(module)} }} from "./{posixpath.relpath(pack, posixpath.dirname(name))}";\n'
        for module in sorted(modules)
        if (pack := _pack_of(module)) != name
    )


def _without(keyword: str, name: str, script: str) -> str:
    if left := re.search(f"^{keyword} .*", script, re.MULTILINE):
        raise CannotPack(f"{name} cannot be packed while it says: {left[0]}")
    return script


def _with_calls_for_imports(name: str, script: str) -> str:
    def call(found: re.Match[str]) -> str:
        names = RENAMING.sub(": ", found["names"] or "{}")
        return f"const {names} = {_function_for(named_from(name, found['path']))}();"

    return _without("import", name, IMPORT.sub(call, script))


def _as_function(module: str, script: str) -> str:
    body = _without("export", module, EXPORT.sub("", _with_calls_for_imports(module, script)))
    function, exports = _function_for(module), ", ".join(EXPORT.findall(script))
    return f"export const {function} = $once(() => {{\n{body}return {{ {exports} }};\n}});\n"


def _stand_in(module: str, script: str) -> str:
    """For `import()` and script tags, which then get the same instance as all else."""
    exports = ", ".join(EXPORT.findall(script))
    return f"export const {{ {exports} }} = {_function_for(module)}();\n{_import_functions(module, [module])}"


def _check(imports: Mapping[str, set[str]]) -> None:
    for name, imported in imports.items():
        if missing := imported - imports.keys():
            raise CannotPack(f"{name} imports {min(missing)}, which does not exist.")
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        raise CannotPack(f"These import each other in a circle: {', '.join(error.args[1])}") from None


def packed(scripts: Mapping[str, str]) -> dict[str, str]:
    imports = {name: _imports_of(name, script) for name, script in scripts.items()}
    _check(imports)
    members = defaultdict(list)
    for module in sorted(set().union(*imports.values())):
        members[_pack_of(module)].append(module)
    served = {
        name: _with_calls_for_imports(name, script) + _import_functions(name, imports[name])
        for name, script in scripts.items()
    }
    for pack, modules in members.items():
        served |= {module: _stand_in(module, scripts[module]) for module in modules}
        served[pack] = (
            ONCE
            + "".join(_as_function(module, scripts[module]) for module in modules)
            + _import_functions(pack, set().union(*(imports[module] for module in modules)))
        )
    return served


def without_doc_comments(script: str) -> str:
    """They are much of a game page's weight."""
    return DOC_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), script)


@cache
def served_scripts() -> dict[str, str]:
    own = (name for name in sources() if name.endswith(".js") and not name.startswith("admin/"))
    return packed({name: without_doc_comments(sources()[name].read_text(encoding="utf-8")) for name in own})


def reached(starts: Iterable[str], leads_to: Callable[[str], set[str]]) -> set[str]:
    found: set[str] = set()
    new = set(starts)
    while new:
        found |= new
        new = set().union(*map(leads_to, new)) - found
    return found


def with_imports(script: str) -> set[str]:
    return reached([script], lambda name: _imports_of(name, served_scripts()[name]))
