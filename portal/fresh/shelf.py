"""What this process has worked out for its pages, and whether it still holds."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from django.utils import timezone

Value = TypeVar("Value")

MOST_ITEMS = 10_000


@dataclass(slots=True)
class Item:
    lock: threading.Lock = field(default_factory=threading.Lock)
    version: Hashable = None
    made_at: datetime | None = None
    value: Any = None


class Shelf:
    def __init__(self) -> None:
        self.items: OrderedDict[Hashable, Item] = OrderedDict()
        self.lock = threading.Lock()

    def get(
        self, key: Hashable, make: Callable[[], Value], version: Hashable, since: datetime, now: datetime
    ) -> Value:
        """The kept value, if it has this version and was begun at `since` or later.

        Those who ask together wait for one of them to make it.
        """
        with self.lock:
            item = self.items.get(key) or self.items.setdefault(key, Item())
            self.items.move_to_end(key)
            if len(self.items) > MOST_ITEMS:
                self.items.popitem(last=False)
        with item.lock:
            if item.made_at is None or item.version != version or not since <= item.made_at <= timezone.now():
                item.value = make()
                item.version, item.made_at = version, now
            value: Value = item.value
            return value


shelf = Shelf()
