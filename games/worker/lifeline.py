"""A helper process ends when its input does, which happens however the process that started it ends."""

import os
import sys
import threading
from pathlib import Path


def end_with_the_input() -> None:
    # On Windows, loading a library waits for any read of standard input, so the pipe is moved off it first.
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())

    def wait() -> None:
        while os.read(pipe, 1):
            pass
        os._exit(0)

    threading.Thread(target=wait, name="lifeline", daemon=True).start()
