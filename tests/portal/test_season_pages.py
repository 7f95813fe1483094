"""A season on the league's page, on the front page, in a chat and in a calendar."""

import html
import re

import pytest

from tests.support.client import guest
from tests.support.leagues import Office

pytestmark = pytest.mark.django_db


@pytest.fixture
def office(daily, clock):
    return Office(clock, "Åse", "=1+1", "<b>", name="a,b;c\\n")


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def strips(person):
    return [
        words(each) for each in re.findall(r'<a class="league-strip".*?</a>', person.page("/").text, re.S)
    ]


def chat(office):
    return html.unescape(re.search(r'data-text="(.*?)"', office.owner.page(office.path).text, re.S)[1])


def test_the_front_page_shows_a_members_place_and_who_has_played(office):
    assert strips(office.owner) == ["a,b;c\\n Nobody has played today."]
    office.season()
    office.play(**{"<b>": 1, "Åse": 2})
    office.owner.post("/leagues", name="Later")
    assert strips(office.owner) == [
        "a,b;c\\n · January No. 2 of 2 2 of 3 played today: Åse, <b>",
        "Later 1 of 1 played today: Åse",
    ]
    assert strips(guest()) == []
    office.owner.delete(f"{office.path}/members/{office.people['<b>'].id}")
    assert strips(office.people["<b>"]) == []
    assert "No. 1 of 1" in strips(office.owner)[0]


def test_the_text_for_a_chat_has_the_standings_and_who_has_yet_to_play(office):
    office.season(last="2027-01-31", weekdays=[4])
    office.play(**{"=1+1": 1, "Åse": 2})
    table = ["Kabal: a,b;c\\n, January", "1. =1+1: 100", "2. Åse: 50"]
    assert chat(office).splitlines() == [*table, "Yet to play today: <b>"]
    office.next_day()
    assert chat(office).splitlines() == [*table, "Today does not count in the season."]


def test_the_page_leads_with_the_season_that_ends_first_and_then_names_its_winner(office):
    office.season("2027-01-01", "2027-12-31", name="Year")
    office.season("2027-01-15", "2027-01-15", name="Friday")
    season = office.season(name="<b>Day")
    office.play(**{"<b>": 1})

    def leading():
        return words(
            re.search(r'class="panel season.*?<h2>(.*?)</h2>', office.owner.page(office.path).text, re.S)[1]
        )

    assert leading() == "<b>Day"
    office.next_day()
    assert leading() == "Friday"
    league, own = office.owner.page(office.path).text, office.owner.page(season).text
    assert "Winner of <b>Day: <b>" in words(league)
    assert "Season winners <b> <b>Day" in words(league)
    assert "Winner: <b>" in words(own)
    assert "<b>" not in league + own


def test_a_member_below_the_top_of_the_season_sees_their_own_row(office, monkeypatch):
    monkeypatch.setattr("portal.pages.seasons.LEAGUE_ROWS", 1)
    office.season()
    office.play(**{"<b>": 1, "Åse": 2})
    assert 'class="apart"' in office.owner.page(office.path).text
    assert 'class="apart"' not in office.people["<b>"].page(office.path).text


def test_the_calendar_has_an_alarm_at_the_sites_noon_on_each_day_that_counts(office, clock):
    name = "🂡" * 29 + ";"
    path = office.season("2027-03-26", "2027-03-30", name=name, weekdays=[1, 5]) + "/calendar.ics"

    def values(key):
        reply = office.owner.page(path)
        assert reply["Content-Type"] == "text/calendar; charset=utf-8"
        *lines, last = reply.content.split(b"\r\n")
        assert last == b""
        assert all(len(line) <= 75 and "\n" not in line.decode() for line in lines)
        return re.findall(rf"^{key}:(.*)\r$", reply.text.replace("\r\n ", ""), re.M)

    assert values("DTSTART") == ["20270326T110000Z", "20270329T100000Z"]  # The clocks change between them.
    assert values("SUMMARY") == [rf"Kabal: a\,b\;c\\n\, {name[:-1]}\;"] * 2
    assert values("BEGIN") == ["VCALENDAR", *["VEVENT", "VALARM"] * 2]
    uids = values("UID")
    clock.shift(60)
    assert values("UID") == uids
    assert len(set(uids)) == 2


@pytest.mark.parametrize(
    ("origin", "is_given"), [("https://kabal.example", True), ("http://localhost:8000", False)]
)
def test_the_calendar_has_only_a_link_that_other_devices_can_open(office, settings, origin, is_given):
    path = office.season() + "/calendar.ics"
    settings.PUBLIC_URL = origin
    assert (f"URL:{origin}{office.path}" in office.owner.page(path).text) == is_given
