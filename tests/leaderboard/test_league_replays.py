import pytest

from tests.support.client import Visitor, guest, refusal
from tests.support.games import SEED
from tests.support.leagues import Office

pytestmark = pytest.mark.django_db


@pytest.fixture
def office(daily, clock):
    office = Office(clock, "Åse", "Per", "Kari")
    office.owner.patch(office.path, replays=True)
    office.next_day()
    return office


def may_replay(viewer, attempt_id):
    return viewer.get(f"/attempts/{attempt_id}/steps").status_code == 200


def is_linked(office, viewer, attempt_id):
    return f'class="button chip" href="/games/{attempt_id}"' in viewer.page(office.path).text


def test_members_who_have_finished_replay_each_other_without_the_seed(office):
    ids, viewer = office.play(Åse=1, Per=2), office.owner
    game = ids["Per"]
    assert is_linked(office, viewer, game)
    assert not is_linked(office, viewer, ids["Åse"])
    pages = f"/games/{game}", f"/games/{game}/result", f"/games/{ids['Åse']}/beside/{game}"
    for reply in (
        *map(viewer.page, pages),
        viewer.get(f"/attempts/{game}"),
        viewer.get(f"/attempts/{game}/steps"),
    ):
        assert reply.status_code == 200
        assert f'"{SEED}"' not in reply.text
    assert '"mode": "replay"' in viewer.page(pages[0]).text
    assert refusal(viewer.get(f"/attempts/{game}/record")) == (403, "not_revealed")
    assert viewer.page(f"/games/{game}/solution").status_code == 403
    assert "seed" not in viewer.start(again=game, entries=1)


def test_the_viewer_must_have_finished(office):
    game, kari = office.play(Per=1)["Per"], office.people["Kari"]
    assert not may_replay(kari, game)
    attempt = kari.start(daily="yukon")
    assert not may_replay(kari, game)
    assert not is_linked(office, kari, game)
    kari.play(attempt, "resign")
    assert may_replay(kari, game)
    assert not may_replay(Visitor(), game)


def test_only_the_finished_ranked_game_is_shared(office):
    office.play(Åse=1)
    per = office.people["Per"]
    attempt = per.start(daily="yukon")
    assert not may_replay(office.owner, attempt["id"])
    per.play(attempt, "resign")
    assert not may_replay(office.owner, per.play(per.start(again=attempt["id"]), "resign")["id"])


@pytest.mark.parametrize("change", ["switch", "watching", "player rejoins", "viewer rejoins"])
def test_each_condition_ends_it_at_once(office, change):
    game, viewer, player = office.play(Kari=1, Per=2)["Per"], office.people["Kari"], office.people["Per"]
    assert is_linked(office, viewer, game)
    if change == "switch":
        office.owner.patch(office.path, replays=False)
    elif change == "watching":
        player.patch("/me", watchable=False)
    else:
        person = player if change == "player rejoins" else viewer
        person.delete(f"{office.path}/members/{person.id}")
        office.join(person)
    assert not may_replay(viewer, game)
    assert not is_linked(office, viewer, game)


def test_the_two_must_share_the_league_that_allows_it(office):
    rival = guest()
    own = rival.post("/leagues", name="Mine").json()
    rival.patch(f"/leagues/{own['id']}", replays=True)
    office.people["Per"].post("/leagues/join", invite=rival.post("/leagues", name="Ours").json()["invite"])
    office.next_day()
    rival.finish_daily("resign")
    assert not may_replay(rival, office.play(Per=1)["Per"])
