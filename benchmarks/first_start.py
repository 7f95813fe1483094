"""How long a new site takes to serve, with nothing compiled: python -m benchmarks.first_start

Give the folders of other checkouts to measure them in the same run, as baselines.
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.support.site import ROOT, Site

print("| checkout | /healthz, s | every daily, s |\n|---|---|---|")
for checkout in (*map(Path, sys.argv[1:]), ROOT):
    with tempfile.TemporaryDirectory() as cache:
        began = time.monotonic()
        with Site(empty=True, XDG_CACHE_HOME=cache, HOME=cache, PYTHONPATH=checkout.absolute()) as site:
            healthy = time.monotonic() - began
            site.wait_for_every_daily()
            print(f"| {checkout.name} | {healthy:.0f} | {time.monotonic() - began:.0f} |", flush=True)
