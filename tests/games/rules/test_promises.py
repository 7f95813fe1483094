"""What programs may rely on under `games.rules`. These lists only ever grow."""

import pytest

from games.rules.base import Rules
from games.rules.game import deal, legal_moves, play, replay
from games.rules.record import read_record
from games.rules.registry import GAMES, rules_for
from games.rules.view import view

OF_RULES = """
    name title offered hides_cards offers_redeals redeal_depends_on_round options pile_names pile_index cards
    goal read_options deal read_layout card_moves check_move is_shuttle placed grid has_redeal redeal
    aliases version is_original figures legal after cost can_undo hidden as_seen ways
    has_a_finish needs_seed has_default_options number next_options gain placing round_minutes is_best_known
"""
OF_ONE_GAME = {"orkenvandring": "decks rows starters takes run_length"}


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


@pytest.mark.parametrize("game", GAMES)
def test_rules_offer_what_is_promised(game):
    assert public(rules_for(game)) >= {*OF_RULES.split(), *OF_ONE_GAME.get(game, "").split()}


def test_nothing_becomes_a_promise_for_every_game_by_accident():
    assert public(Rules) <= set(OF_RULES.split())


def test_a_game_keeps_its_fields_in_their_order():
    fields = "rules seed position placed seq moves redeals clean given_up undo most_placed unseen"
    assert " ".join(deal(rules_for("yukon"), "kabal")._fields) == fields


def test_a_program_from_the_first_release_runs():
    record = read_record(b'{"game": "yukon", "seed": "kabal", "moves": ["t7:5-t3"], "result": {"moves": 1}}')
    game = replay(
        deal(rules=rules_for(game="yukon", options=None), seed="kabal", layout=None), log=record.log
    )
    assert game == record.end() == list(record.steps())[-1]
    assert play(game, entry="undo").position == record.start.position
    assert view(game)["legal"] == legal_moves(game) == game.rules.card_moves(game.position)
    assert record.claims == {"moves": 1}
    assert not game.is_won
    assert not game.is_over
