"""Freecell Solver (Debian's freecell-solver-bin), called as a library so that no start-up is timed."""

import ctypes
import ctypes.util
import time
from functools import cache

from games.rules.freecell import COLUMNS

LIBRARY = ctypes.util.find_library("freecell-solver")
PRESET = "amateur-star"
SOLVED, UNSOLVABLE, SUSPENDED = 0, 1, 5
SLICE = 50_000  # Positions between two looks at the clock, since it has no time limit of its own.


@cache
def solver_for(cells):
    library = ctypes.CDLL(LIBRARY)
    library.freecell_solver_user_alloc.restype = ctypes.c_void_p
    solver = ctypes.c_void_p(library.freecell_solver_user_alloc())

    def call(name, *arguments):
        return getattr(library, f"freecell_solver_user_{name}")(solver, *arguments)

    flags = [b"--load-config", PRESET.encode(), b"--freecells-num", b"%d" % cells]
    listed, no_flags = (ctypes.c_char_p * len(flags))(*flags), (ctypes.c_char_p * 1)()
    error, last = ctypes.pointer(ctypes.c_char_p()), ctypes.pointer(ctypes.c_int())
    if call("cmd_line_parse_args", len(flags), listed, 0, no_flags, None, None, error, last):
        raise RuntimeError(f"fc-solve refuses the flags {flags}.")
    return call


def solve(game, seconds):
    """A fresh deal's verdict, the seconds to it, and the moves of a win. Its word is taken for all three."""
    call, positions = solver_for(game.rules.number("cells")), SLICE
    board = "".join(" ".join(column) + "\n" for column in game.position[:COLUMNS]).encode()
    call("limit_iterations_long", ctypes.c_long(positions))
    began = time.monotonic()
    state = call("solve_board", board)
    while state == SUSPENDED and time.monotonic() - began < seconds:
        positions += SLICE
        call("limit_iterations_long", ctypes.c_long(positions))
        state = call("resume_solution")
    moves = call("get_moves_left") if state == SOLVED else None
    taken = time.monotonic() - began
    call("recycle")
    return {SOLVED: "winnable", UNSOLVABLE: "unwinnable", SUSPENDED: "unknown"}[state], taken, moves
