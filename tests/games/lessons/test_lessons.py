import pytest

from games.lessons.lesson import lesson_for
from games.models import Attempt
from games.rules.game import replay
from games.rules.notation import DRAW, REDEAL
from games.rules.registry import GAMES
from players.models import Player
from tests.support.client import Visitor, guest

# What fits above the cards on a small phone, with room for a longer language.
LONGEST_TEXT = 140


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_short_lesson_that_its_rules_replay_to_a_win(game):
    lesson = lesson_for(game)
    assert lesson.start.rules.name == game
    assert replay(lesson.start, lesson.line).is_won
    assert 10 <= len(lesson.by_hand) <= 18
    assert max(len(step.text) for step in lesson.steps) <= LONGEST_TEXT


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_has_the_player_draw_and_redeal_if_the_game_does(game):
    lesson = lesson_for(game)
    rules, moves = lesson.start.rules, {step.moves for step in lesson.by_hand}
    assert (DRAW in moves) == ("s" in rules.pile_names)
    assert (REDEAL in moves) == rules.offers_redeals


@pytest.mark.django_db
def test_a_lesson_makes_no_guest_and_no_attempt():
    for game in GAMES:
        assert Visitor().page(f"/learn/{game}").status_code == 200
    assert Visitor().page("/learn/chess").status_code == 404
    assert not Player.objects.exists()
    assert not Attempt.objects.exists()


@pytest.mark.django_db
def test_the_front_page_offers_a_lesson_until_that_game_has_been_played(daily):
    def offered(visitor):
        return [game for game in GAMES if f'data-lesson="{game}"' in visitor.page("/").text]

    player, (first, second, *rest) = guest(), GAMES
    assert offered(player) == list(GAMES)
    player.start(game=first)
    assert offered(player) == [second, *rest]
    player.start(daily=second)
    assert offered(player) == rest
    assert offered(Visitor()) == offered(guest()) == list(GAMES)
