"""The cache holds only counts that may be lost, so while Redis is away each process counts for itself."""

import time
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

SECONDS_BETWEEN_TRIES = 3


def _forgiving(method: str) -> Any:
    def call(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.next_try:
            try:
                return getattr(self.shared, method)(*args, **kwargs)
            except RedisError:
                ForgivingRedisCache.next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
        return getattr(self.local, method)(*args, **kwargs)

    return call


class ForgivingRedisCache(BaseCache):
    next_try = 0.0
    # Django makes a cache object for each request, and each would otherwise connect anew.
    clients: dict[str, RedisCache] = {}

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        # As a list, or Django would split the address at any comma or semicolon in its password.
        self.shared = self.clients.setdefault(server, RedisCache([server], params))
        self.local = LocMemCache(server, {"OPTIONS": {"MAX_ENTRIES": 100_000}})

    add, get, set, touch = map(_forgiving, ("add", "get", "set", "touch"))
    incr, delete, clear = map(_forgiving, ("incr", "delete", "clear"))
