"""Django's PostgreSQL backend, which gets over a restart at once and bounds each wait for a lock."""
