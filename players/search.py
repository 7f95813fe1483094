"""Finds players by a part of their name."""

from django.db.models import Q, Value
from django.db.models.functions import Length, StrIndex

from players import names
from players.models import Player
from players.problems import Problem


def find(typed: str, most: int) -> list[Player]:
    """Names that begin so come first, and of those the shortest, so a whole name is never crowded out."""
    try:
        name = names.read_name(typed)
    except Problem:  # No name holds it.
        return []
    key = names.name_key(name)
    holds_it = Q(name_key__contains=key) | Q(name_key=names.exact_key(name))
    found = Player.objects.filter(holds_it, is_active=True)
    return list(found.order_by(StrIndex("name_key", Value(key)), Length("name_key"), "name_key")[:most])
