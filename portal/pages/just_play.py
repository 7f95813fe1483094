"""The front page's main button: back to an unfinished game, or else a winnable deal like the last."""

import json
from collections import defaultdict
from collections.abc import Collection

from games.play import carrying_on
from games.rules.registry import rules_for
from players.prepared import prepared
from portal.fresh.page import STRANGER, Content, piece

_unfinished = prepared(
    lambda player_ids: carrying_on.unfinished(player_ids).values_list("player", "id", "deal__game")
)


def buttons(player_ids: Collection[str]) -> dict[str, Content]:
    deals = dict.fromkeys(player_ids, carrying_on.first_deal())
    left: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    if players := [player_id for player_id in player_ids if player_id != STRANGER]:
        for player_id, game, options, grade in carrying_on.last_games(players):
            deals[player_id] = carrying_on.deal_like(rules_for(game, options), grade, winnable=True)
        for player_id, attempt_id, game in _unfinished(players):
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
