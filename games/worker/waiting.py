import time

from django.db import connection


def nap(seconds: float) -> None:
    """Sleeps without holding one of the pool's few connections."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
    time.sleep(seconds)
