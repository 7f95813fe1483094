"""What this process has done since it started."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("kabal_sockets", "Open WebSockets.")
ENTRIES = Counter("kabal_entries", "Log entries committed.")
COMMITS = Histogram("kabal_commit_seconds", "Time to judge and commit a batch of moves.")
