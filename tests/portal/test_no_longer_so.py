"""What a page says follows what has happened since, and who is looking."""

import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry

from games.deals import dailies
from games.deals.kinds import Kind
from games.models import Deal
from games.rules.registry import GAMES, rules_for
from leaderboard.daily import results
from leaderboard.models import Result
from players import signals
from players.models import Player
from tests.support.client import Visitor, account, guest
from tests.support.games import SEED, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


@pytest.fixture
def winner(daily):
    player = guest("Åse")
    player.game = f"/games/{player.finish_daily(*LINE)['id']}"
    return player


def test_a_win_is_green_on_the_profile_only_while_it_stands(winner):
    for reason in ("", "Copied", ""):
        results.strike(Result.objects.get(), reason)
        page = Visitor().page(f"/players/{winner.id}").text
        assert ('class="won"' in page) is not bool(reason)
        assert ("Does not count" in page) is bool(reason)
        assert winner.get(f"/players/{winner.id}").json()["days"][0]["won"] is not bool(reason)


def test_a_strike_leaves_the_streak(winner):
    results.strike(Result.objects.get(), "Copied")
    assert winner.get(f"/players/{winner.id}").json()["streak"] == 1


@pytest.mark.parametrize("boast", ["Solved!", "data-share", "No undo or hint", "first win"])
def test_a_struck_win_is_not_shown_or_shared_as_a_win(winner, boast):
    assert boast in winner.page(f"{winner.game}/result").text
    results.strike(Result.objects.get(), "Copied")
    assert boast not in winner.page(f"{winner.game}/result").text


@pytest.mark.parametrize("part", ["", "/result"])
def test_a_banned_player_s_game_has_no_link_to_their_profile(winner, part):
    assert f"/players/{winner.id}" in Visitor().page(winner.game + part).text
    Player.objects.update(is_active=False)
    signals.reclassified.send(Player, player=Player.objects.get())
    page = Visitor().page(winner.game + part).text
    assert "Åse" in page
    assert f"/players/{winner.id}" not in page


def test_only_its_player_is_told_of_a_first_win_and_anyone_of_a_short_one(winner):
    Deal.objects.update(par=len(LINE) + 1)
    pages = [each.page(f"{winner.game}/result").text for each in (winner, guest())]
    assert ["Your first win" in page for page in pages] == [True, False]
    assert all("Fewer moves than our computer" in page for page in pages)


def logged(player):
    LogEntry.objects.log_actions(guest().id, Player.objects.filter(id=player.id), CHANGE)


def test_a_deleted_player_s_name_leaves_the_admin_log():
    gone, staying = guest("Åse"), guest("Per")
    logged(gone)
    logged(staying)
    gone.post("/me/deletion")
    assert set(LogEntry.objects.values_list("object_repr", flat=True)) == {gone.id, "Per"}


def test_the_upgrade_takes_names_that_were_deleted_before_it_out_of_the_admin_log():
    gone, staying = guest("Åse"), guest("Per")
    logged(gone)
    logged(staying)
    Player.objects.filter(id=gone.id).delete()
    import_module("portal.migrations.0002_forget_deleted_names").forget_deleted_names(apps, None)
    assert set(LogEntry.objects.values_list("object_repr", flat=True)) == {gone.id, "Per"}


def test_a_game_that_was_started_over_is_not_live_until_it_moves_again(daily, clock):
    player = guest()
    old = player.start(game=daily.game, seed=SEED)
    clock.shift(1)
    new = player.start(again=old["id"])
    assert Visitor().get("/tv", current=old["id"]).json()["live"]["id"] == new["id"]
    player.play(new, "resign")
    assert old["id"] not in Visitor().page("/").text
    clock.shift(3)
    player.play(old, LINE[0])
    assert old["id"] in Visitor().page("/").text


def test_a_ranked_game_stays_live_when_its_player_begins_another(daily, clock):
    player = guest()
    ranked = player.start(daily=daily.game)
    clock.shift(1)
    player.play(player.start(game=daily.game), "resign")
    assert ranked["id"] in Visitor().page("/").text


def test_links_to_a_guest_lead_to_the_account_that_they_signed_in_to(daily):
    owner, visitor = account("Åse"), guest()
    attempt = visitor.start(game=daily.game)
    visitor.sign_in("Åse")
    assert "Åse" in Visitor().page("/live", follow=visitor.id).text
    assert Visitor().get("/tv", follow=visitor.id).json()["live"]["id"] == attempt["id"]
    assert Visitor().page(f"/players/{visitor.id}").url == f"/players/{owner.id}"


def test_links_to_a_guest_end_with_the_account(daily):
    owner, visitor = account("Åse"), guest()
    visitor.sign_in("Åse")
    Player.objects.filter(id=owner.id).update(is_active=False)
    assert Visitor().page("/live", follow=visitor.id).status_code == 404
    assert Visitor().page(f"/players/{visitor.id}").status_code == 404


# These change what lies on the table, and not how it is played.
SEEN_ON_THE_TABLE = {("freecell", "number"), ("freecell", "cells"), ("spider", "suits")}


@pytest.mark.parametrize("path", ["/practice/deal/{id}", "/games/{id}"])
@pytest.mark.parametrize("game", GAMES)
def test_every_variant_has_rules_of_its_own_in_brief(game, path):
    player = guest()

    def brief(**options):
        page = player.page(path.format(**player.start(game=game, options=options))).text
        return " ".join(re.search(r"<ul>.*?</ul>", page, re.DOTALL)[0].split())

    briefs = [brief()]
    assert "None" not in briefs[0]
    for option in GAMES[game].offered:
        if (game, option.name) in SEEN_ON_THE_TABLE:
            continue
        default, *others = option.values
        briefs += [brief(**{option.name: value}) for value in {*others[:3], *others[-1:]} - {default}]
    assert len(set(briefs)) == len(briefs)


def offered(visitor, attempt):
    """What the page of a shared deal would send."""
    page = visitor.page(f"/practice/deal/{attempt['id']}").text.partition("<main")[2].partition("</main")[0]
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]+)"', page))


@pytest.mark.parametrize("game", GAMES)
def test_a_shared_daily_offers_the_ranked_attempt_and_then_practice(daily, game):
    shared, friend = guest().finish_daily("resign", game=game), guest()
    link = f"/practice/deal/{shared['id']}"
    assert link in friend.page(f"/games/{shared['id']}/result").text
    assert offered(Visitor(), shared) == offered(friend, shared)
    own = friend.start(**offered(friend, shared))
    assert own["ranked"]
    assert f"/games/{own['id']}" in friend.page(link).text
    friend.play(own, "resign")
    assert not friend.start(**offered(friend, shared))["ranked"]


def test_a_shared_daily_says_when_it_opens_once_its_day_is_over(daily, clock):
    shared = guest().finish_daily("resign")
    clock.move_to(dailies.end_of(daily.date) + timedelta(seconds=1))
    assert offered(Visitor(), shared) == {}
    assert "Others are still playing" in Visitor().page(f"/practice/deal/{shared['id']}").text
    clock.move_to(daily.closes_at)
    assert offered(Visitor(), shared) == {"again": shared["id"]}


def test_a_shared_deal_of_a_running_race_leads_to_the_race(daily):
    Deal.of(rules_for(daily.game), SEED, Kind.SPARE).save()
    host = guest()
    race = f"/races/{host.post('/races', game=daily.game).json()['id']}"
    guest().post(f"{race}/join")
    attempt = host.post(f"{race}/start").json()["standings"][0]["attempt"]
    assert f'href="{race}"' in Visitor().page(f"/practice/deal/{attempt}").text
