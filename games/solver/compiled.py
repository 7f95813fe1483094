"""How kernels are compiled, and the transposition table that they share."""

import hashlib
import tempfile
from collections.abc import Callable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[Any]

# Arithmetic on a byte would wrap, so kernels widen it first.
wide = cast(Callable[[Any], int], np.int64)

WON = np.float32(1e9)
PROBES = 4
MOST_SLOTS = 1 << 24
SHARED_MODULES = ("beam.py", "card_sets.py", "compiled.py")


@cache
def _cache_folder(source: Path) -> str:
    """Named by all that a file may call, since numba would miss a change in a function of another file.

    That is the shared modules, the same game's kernel, and that game's files beside the source.
    """
    game = source.stem.partition("_")[0]
    shared = [Path(__file__).with_name(name) for name in SHARED_MODULES]
    own = [
        sorted(folder.glob(f"{game}*.py")) for folder in (Path(__file__).with_name("kernels"), source.parent)
    ]
    sources = b"".join(path.read_bytes() for path in dict.fromkeys(chain(shared, *own)))
    folder = platformdirs.user_cache_path("kabal", appauthor=False) / hashlib.sha256(sources).hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return tempfile.mkdtemp(prefix="kabal-")
    return str(folder)


def compiled(function: Function) -> Function:
    """Without numba's runtime a kernel cannot allocate, and counts no references when it passes an array."""
    numba.config.CACHE_DIR = _cache_folder(Path(function.__code__.co_filename))
    return cast(
        Function,
        numba.njit(cache=True, nogil=True, error_model="numpy", forceinline=True, _nrt=False)(function),
    )


def new_table(positions: int) -> Array:
    return np.zeros(min(MOST_SLOTS, max(PROBES, 2 << positions.bit_length())), np.uint64)


@compiled
def mixed(key: np.uint64) -> np.uint64:
    key = (key ^ (key >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    key = (key ^ (key >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)
    return key ^ (key >> np.uint64(32))


@compiled
def bucket_of(seen: Array, key: np.uint64) -> int:
    return wide(key >> np.uint64(8)) & (len(seen) - PROBES)


@compiled
def fetch_ahead(seen: Array, keys: Array) -> np.uint64:
    """Reads many buckets, so that their cache misses overlap. It is optimised away unless stored."""
    total = np.uint64(0)
    for key in keys:
        total ^= seen[bucket_of(seen, key)]
    return total


@compiled
def is_new(seen: Array, key: np.uint64) -> bool:
    """Remembers a position's 64-bit key. A full bucket forgets one, which costs time but loses no line."""
    bucket = bucket_of(seen, key)
    for slot in range(bucket, bucket + PROBES):
        if seen[slot] == key:
            return False
        if seen[slot] == 0:
            seen[slot] = key
            return True
    seen[bucket + (wide(key) & (PROBES - 1))] = key
    return True
