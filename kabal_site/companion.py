"""The worker process that `kabal serve` keeps running beside itself."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


@contextmanager
def worker_running() -> Iterator[None]:
    stopping = threading.Event()
    keeper = threading.Thread(target=_keep_worker, args=[stopping], name="worker-keeper")
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _keep_worker(stopping: threading.Event) -> None:
    command = [sys.executable, "-P", "-m", "kabal_site", "worker", "--until-input-ends"]
    while not stopping.is_set():
        # The pipe closes however this process ends, so even SIGKILL leaves no worker behind.
        with subprocess.Popen(command, stdin=subprocess.PIPE) as worker:
            while worker.poll() is None and not stopping.wait(0.2):
                pass
            worker.kill()  # It has nothing to finish, and may be deep in the compiler.
        if not stopping.wait(1):
            logger.warning("The worker ended with status %s. Starting another.", worker.returncode)
