"""Static files live under a prefix that changes with their content, so browsers keep them for good.

A prefix, unlike hashed file names, also covers the imports inside ES modules.
"""

import hashlib
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import django
from django.conf import settings

from kabal_site import packs

SOURCE_ROOT = Path(__file__).parent.parent
FOLDERS = ("kabal_site/static", "kabal_site/locale", "games/static", "leaderboard/static", "portal/static")
FORMER_RELEASES = 2


def fingerprint() -> str:
    digest = hashlib.sha256(django.__version__.encode() + Path(packs.__file__).read_bytes())
    for folder in FOLDERS:
        for path in sorted((SOURCE_ROOT / folder).rglob("*.*")):
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def collected() -> Path:
    """The folder with this version's files and their compressed copies, made if it is missing."""
    from servestatic.compress import Compressor

    target: Path = settings.DATA_DIR / "static" / settings.STATIC_VERSION
    if target.exists():
        return target
    target.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=target.parent))
    compressor = Compressor(quiet=True)
    contents = {name: path.read_bytes() for name, path in packs.sources().items()}
    contents |= {name: script.encode() for name, script in packs.served_scripts().items()}
    for name, content in contents.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(content)
        if compressor.should_compress(name):
            compressor.compress(draft / name)
    with suppress(OSError):  # Another process got there first.
        draft.rename(target)
    shutil.rmtree(draft, ignore_errors=True)
    return target


def former() -> list[Path]:
    """The latest other releases' folders. A page from before an upgrade still imports from its own."""
    folders = (settings.DATA_DIR / "static").glob("[0-9a-f]" * len(settings.STATIC_VERSION))
    others = [folder for folder in folders if folder.name != settings.STATIC_VERSION]
    return sorted(others, key=lambda folder: folder.stat().st_mtime)[-FORMER_RELEASES:]
