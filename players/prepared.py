"""Queries whose SQL is built once. For a small query, building it costs ten times what running it does."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import wraps
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import Expression, Func, QuerySet, Value

Row = TypeVar("Row")

LONGEST_LIST = 32


class Slot(Expression):
    """Stands for an argument while the SQL is built."""

    def __init__(self, place: int, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.place = place

    def as_sql(self, compiler: object, connection: object) -> tuple[str, Any]:
        return "%s", (self,)


class Slots(Func):
    """Stands for a list."""

    template = "(%(expressions)s)"


class Statement(Generic[Row]):
    def __init__(self, queryset: QuerySet[Any, Row], slots: int) -> None:
        self.queryset = queryset
        self.compiler = queryset.query.clone().get_compiler(queryset.db)
        self.sql, self.params = self.compiler.as_sql()
        if len({each.place for each in self.params if isinstance(each, Slot)}) != slots:
            raise TypeError("A prepared query must pass each of its arguments to a lookup, unchanged.")

    def rows(self, values: list[object]) -> list[Row]:
        compiler: Any = copy(self.compiler)
        connection = compiler.connection = connections[compiler.using]  # This thread's.
        params = [
            each.output_field.get_db_prep_value(values[each.place], connection)
            if isinstance(each, Slot)
            else each
            for each in self.params
        ]
        compiler.as_sql = lambda: (self.sql, params)
        queryset: Any = self.queryset.all()
        queryset.query.get_compiler = lambda *_args, **_options: compiler
        return list(queryset)


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Turns a function that builds a queryset into one that fetches its rows.

    The arguments are strings, numbers and dates, or lists of them. The function gets stand-ins, which it can
    only hand to lookups. It must not read the clock or the settings, since it is not run again.
    """
    statements: dict[tuple[int | None, ...], Statement[Row]] = {}

    @wraps(build)
    def fetch(*arguments: Any) -> list[Row]:
        shape = tuple(len(each) if isinstance(each, list) else None for each in arguments)
        values = [value for each in arguments for value in (each if isinstance(each, list) else [each])]
        if 0 in shape or None in values or len(values) > LONGEST_LIST:
            return list(build(*arguments))
        if shape not in statements:
            slots: Iterator[Slot] = (Slot(place, value) for place, value in enumerate(values))
            stand_ins = [next(slots) if n is None else Slots(*islice(slots, n)) for n in shape]
            statements[shape] = Statement(build(*stand_ins), len(values))
        return statements[shape].rows(values)

    return fetch
