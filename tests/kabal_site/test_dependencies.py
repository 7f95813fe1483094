"""requirements.lock against pyproject.toml, and pyproject.toml against what the source imports."""

import ast
import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
CONFIG = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = CONFIG["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
NEEDED = [*map(Requirement, CONFIG["project"]["dependencies"])]
DECLARED = [*NEEDED, *map(Requirement, CONFIG["project"]["optional-dependencies"]["dev"])]
LINES = [line for line in (ROOT / "requirements.lock").read_text().splitlines() if not line.startswith("#")]
MACHINES = [
    ("linux", "x86_64"),
    ("linux", "aarch64"),
    ("darwin", "arm64"),
    ("darwin", "x86_64"),
    ("win32", "AMD64"),
]


def locked(**machine):
    pins = [pin for pin in map(Requirement, LINES) if not pin.marker or pin.marker.evaluate(machine)]
    return {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}


def test_the_lock_holds_exact_versions_and_no_address_or_path():
    assert [line for line in LINES if not re.fullmatch(r"[a-z0-9-]+==[\w.]+( ; [^/\\:@]+)?", line)] == []


@pytest.mark.parametrize(("system", "processor"), MACHINES)
def test_the_lock_meets_every_requirement(system, processor):
    versions = locked(sys_platform=system, platform_machine=processor)
    for each in DECLARED:
        name = canonicalize_name(each.name)
        assert name in versions, f"{name} is not locked. Run scripts/lock."
        assert versions[name] in each.specifier, f"{each} is locked at {versions[name]}. Run scripts/lock."


def test_the_lock_holds_what_the_requirements_need_in_turn():
    versions, waiting, seen = locked(), list(DECLARED), set()
    while waiting:
        if (each := waiting.pop()) not in seen:
            seen.add(each)
            assert canonicalize_name(each.name) in versions, f"{each.name} is not locked. Run scripts/lock."
            for need in map(Requirement, metadata.requires(each.name) or ()):
                if not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *each.extras)):
                    waiting.append(need)


def test_every_library_that_the_site_imports_is_declared():
    imported = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers, declared = metadata.packages_distributions(), {canonicalize_name(each.name) for each in NEEDED}
    libraries = imported - sys.stdlib_module_names - set(PACKAGES)
    assert [name for name in libraries if not declared & {*map(canonicalize_name, providers[name])}] == []
