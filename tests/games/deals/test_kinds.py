from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from games.deals.kinds import TERMS, Kind, Terms
from games.deals.ranking import with_ranks
from games.models import Deal
from games.play.start import begin
from games.rules.registry import rules_for
from players.models import Player
from portal import retention
from tests.support.client import Visitor, guest
from tests.support.games import SEED

pytestmark = pytest.mark.django_db


def stored(kind, **fields):
    deal = Deal.of(rules_for("yukon"), SEED, kind, **fields)
    deal.save()
    return deal


def entered(player, deal):
    return {"id": begin(deal, Player.objects.get(id=player.id), ranked=True).id, "seq": 0}


@pytest.fixture
def new_kind(monkeypatch):
    monkeypatch.setitem(TERMS, "cup", Terms())
    return "cup"


def test_every_kind_has_its_terms():
    assert set(TERMS) == set(Kind)


def test_a_new_kind_stays_open_after_its_first_resign(new_kind):
    deal, player = stored(new_kind, closes_at=timezone.now() + timedelta(hours=1)), guest()
    player.play(entered(player, deal), "resign")
    deal.refresh_from_db()
    assert deal.sealed


def test_a_new_kind_is_secret_while_it_has_no_closing_time(new_kind):
    player = guest()
    attempt = player.play(entered(player, stored(new_kind)), "resign")
    assert "seed" not in attempt
    assert "piles" not in Visitor().get(f"/attempts/{attempt['id']}").json()


def test_only_unused_race_and_practice_deals_are_cleared_away(new_kind):
    for kind in (Kind.RACE, Kind.SPARE, Kind.PRACTICE, new_kind):
        stored(kind)
    stored(Kind.DAILY, date=timezone.localdate())
    while retention.clear_some():
        pass
    assert set(Deal.objects.values_list("kind", flat=True)) == {Kind.DAILY, Kind.SPARE, new_kind}


def test_an_attempt_names_its_deals_kind(daily):
    player = guest()
    assert player.start(game="yukon")["kind"] == "practice"
    assert player.finish_daily("resign")["kind"] == "daily"
    assert player.get(f"/players/{player.id}").json()["games"][0]["kind"] == "daily"


def test_only_a_daily_may_have_a_date():
    with pytest.raises(IntegrityError):
        stored(Kind.RACE, date=timezone.localdate())


@pytest.mark.parametrize(
    ("keys", "page", "ranks"),
    [
        ("", {}, []),
        ("aabcc", {}, [1, 1, 3, 4, 4]),
        ("ccd", {"place": 51, "rank": 49}, [49, 49, 53]),
    ],
)
def test_equal_keys_share_a_rank(keys, page, ranks):
    assert [rank for rank, _ in with_ranks(keys, str, **page)] == ranks
