from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import models, transaction
from django.shortcuts import get_object_or_404

M = TypeVar("M", bound=models.Model)


@contextmanager
def locked(model: type[M], **lookup: object) -> Iterator[M]:
    """A row, or 404, in a transaction. Any other process that locks it waits for the commit."""
    with transaction.atomic():
        yield get_object_or_404(model._default_manager.select_for_update(), **lookup)
