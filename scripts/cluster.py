"""Runs nginx, web processes, a worker, PostgreSQL and Redis on loopback, with data that is thrown away."""

import argparse
import signal
import sys
from contextlib import suppress

from tests.support.cluster import Cluster
from tests.support.services import Missing

parser = argparse.ArgumentParser("scripts/cluster", description=__doc__)
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--webs", type=int, default=3, help="the number of web processes")
arguments = parser.parse_args()
signal.signal(signal.SIGTERM, signal.default_int_handler)
try:
    with (
        suppress(KeyboardInterrupt),
        Cluster(arguments.webs, arguments.port, KABAL_RATE_LIMITS="on") as cluster,
    ):
        print(f"Kabal is running at {cluster.front.url}/ (Ctrl-C stops it).", flush=True)
        signal.pause()
except Missing as missing:
    sys.exit(str(missing))
