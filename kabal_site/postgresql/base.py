from typing import Any

import psycopg
from django.db.backends.postgresql import base

LOCK_TIMEOUT = "SET lock_timeout = '5s'"


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """After a restart every pooled connection is dead, and the pool's own check sleeps after each."""
        pool: Any = self.pool
        for _ in range(pool.max_size if pool else 0):
            connection = super().get_new_connection(conn_params)
            try:
                connection.execute(LOCK_TIMEOUT)
            except psycopg.OperationalError:
                pool.putconn(connection)  # Which throws it away.
            else:
                return connection
        return super().get_new_connection(conn_params)
