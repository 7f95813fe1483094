"""The front page's main button: back to an unfinished game, or else a winnable deal like the last."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping

from games.play import carrying_on
from games.play.carrying_on import Lately
from players.prepared import prepared
from portal.fresh.page import Content, piece

_unfinished = prepared(
    lambda player_ids: carrying_on.unfinished(player_ids).values_list("player", "id", "deal__game")
)


def buttons(player_ids: Collection[str], lately: Mapping[str, Lately]) -> dict[str, Content]:
    first = carrying_on.first_deal()
    deals = {id_: lately[id_].next_deal if id_ in lately else first for id_ in player_ids}
    left: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for player_id, attempt_id, game in _unfinished(list(lately)) if lately else ():
        left[player_id].append((attempt_id, game))
    return {
        player_id: piece(
            "portal/front/just_play.html",
            game=str(deal["game"]),
            grade=str(deal.get("grade", "")),
            fields=tuple((name, json.dumps(value)) for name, value in deal.items()),
            unfinished=next(iter(left[player_id]), None),
            others=len(left[player_id][1:]),
        )
        for player_id, deal in deals.items()
    }
