"""Offers to replay one's own daily beside the best of the others."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse

from games.models import Deal
from leaderboard.daily.standings import ORDER, Table
from portal.fresh.page import NOTHING, Content, Look, piece
from portal.pages import changes


class Offer(NamedTuple):
    game: str
    address: str
    has_won: bool  # And so is offered the runner-up.


def leaders(table: Table) -> list[str]:
    return list(table.results().order_by(*ORDER).values_list("attempt_id", flat=True)[:2])


def offer(game: str, own_id: str, leading: list[str]) -> Offer | None:
    rival = next((each for each in leading if each != own_id), None)
    if rival is None:
        return None
    return Offer(game, reverse("side_by_side", args=[own_id, rival]), leading[0] == own_id)


def yesterday(look: Look, played: Iterable[tuple[Deal, str]]) -> Content:
    """For a viewer's attempts at closed dailies. The page's topics must hold those dailies' results."""

    def leading(daily: Deal) -> list[str]:
        topic = changes.results(daily.game, daily.date)
        return look.keep(daily.id, lambda: leaders(Table(daily)), topic, of="leaders")

    offers = [found for daily, own_id in played if (found := offer(daily.game, own_id, leading(daily)))]
    offers.sort(key=lambda each: each.has_won)
    return piece("portal/front/yesterday.html", offers=tuple(offers)) if offers else NOTHING
