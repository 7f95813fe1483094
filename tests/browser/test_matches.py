"""Matches on phones. The site is their own, since who else has played decides whom a seeker gets."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.site import Site, in_seconds
from tests.support.table import PHONE, SIDEWAYS, STILL, api

# A search and a countdown last until a test ends them, however slow the machine is.
HOLD_THE_CLOCK = [
    """CREATE TRIGGER long_search AFTER INSERT ON games_match
    BEGIN UPDATE games_match SET created_at = datetime('now', '+1 hour') WHERE id = new.id; END""",
    """CREATE TRIGGER long_countdown AFTER UPDATE ON games_match
    WHEN old.starts_at IS NULL AND new.starts_at IS NOT NULL AND NOT new.started
    BEGIN UPDATE games_match SET starts_at = datetime('now', '+1 hour') WHERE id = new.id; END""",
]
TABLE = re.compile(r"/games/\w+$")


@pytest.fixture(scope="module")
def site():
    with Site() as running:
        for trigger in HOLD_THE_CLOCK:
            running.sql(trigger)
        yield running
        assert "Traceback" not in running.output(), running.output()


def seek(page, game):
    page.goto("/")
    page.get_by_role("button", name="Play someone at another game").tap()
    page.locator("#choose-match").get_by_role("button", name=game).tap()
    page.wait_for_url("**/matches/*")


def wait_no_longer(site):
    site.sql("UPDATE games_match SET created_at = ? WHERE opponent = ''", in_seconds(-6))


def start(site, opponent, *pages):
    """The countdown names the opponent, and is then cut short."""
    expect(pages[0].locator(".opponent")).to_have_text(opponent)
    for page in pages:
        expect(page.locator("#countdown")).to_be_in_viewport(ratio=0.99)
    site.sql("UPDATE games_match SET starts_at = ? WHERE NOT started AND opponent != ''", in_seconds(-1))
    api(pages[0], "GET", pages[0].url.removeprefix(site.url))
    for page in pages:
        page.wait_for_url(TABLE, wait_until="commit")
        page.wait_for_selector("#rivals li")


def play(site, page, moves=None, *ending):
    """The solver's win, or so much of it."""
    attempt = api(page, "GET", f"/attempts/{page.url.split('/')[-1]}")
    query = "SELECT line FROM games_deal d JOIN games_attempt a ON a.deal_id = d.id WHERE a.id = ?"
    line = site.sql(query, attempt["id"])[0][0].split()[attempt["seq"] : moves]
    body = {"after": attempt["seq"], "moves": [*line, *ending]}
    return api(page, "POST", f"/attempts/{attempt['id']}/moves", body)


def fits(page):
    return page.locator("#result").evaluate("(dialog) => dialog.scrollHeight <= dialog.clientHeight")


def test_a_lone_visitor_beats_a_robot_and_the_next_one_races_the_recording(open_page, site):
    first, second = open_page(**PHONE, **STILL), open_page(**PHONE, **STILL)
    first.goto("/")
    first.tap("#play-someone")
    first.wait_for_url("**/matches/*")
    first.reload()  # The search goes on.
    wait_no_longer(site)
    start(site, "Novice robot", first)
    expect(first.locator("#rivals li").last).to_contain_text("robot Novice")
    name = play(site, first)["player"]["name"]
    expect(first.locator("#result h2")).to_have_text("You won the match!")
    expect(first.locator("#match-news")).to_contain_text("The next robot will be stronger.")
    assert fits(first)
    first.get_by_role("link", name="Both games side by side").tap()
    expect(first.locator(".side h2").last).to_have_text("Novice robot")
    expect(first.locator(".side").last.locator("[data-card]").first).to_be_attached()

    second.goto("/")
    second.tap("#play-someone")
    second.wait_for_url("**/matches/*")
    wait_no_longer(site)
    start(site, f"{name} recording", second)
    expect(second.locator("#rivals li").last).to_contain_text(f"recording {name}")
    site.sql("UPDATE games_match SET starts_at = ? WHERE opponent = 'recording'", in_seconds(-600))
    api(second, "GET", f"/matches/{site.sql('SELECT id FROM games_match WHERE recording_id NOT NULL')[0][0]}")
    expect(second.locator("#match-note")).to_contain_text("solved it first")
    play(site, second)
    expect(second.locator("#result h2")).to_have_text("You lost the match")


def test_two_phones_play_a_match_and_agree_on_a_rematch(open_page, site):
    winner, loser = open_page(**PHONE, **STILL), open_page(**SIDEWAYS, **STILL)
    api(loser, "PATCH", "/me", {"name": "<b>Åse"})
    seek(winner, "Yukon")
    seek(loser, "Yukon")
    start(site, "<b>Åse person", winner, loser)
    placed = play(site, loser, -5)["placed"]
    expect(winner.locator("#rivals li:not(.own) b")).to_have_text(str(placed))
    for page in (winner, loser):
        bars, felt = (page.locator(each).bounding_box() for each in ("#rivals", ".felt"))
        assert 0 <= bars["y"] < bars["y"] + bars["height"] <= felt["y"]
    play(site, winner)
    expect(winner.locator("#match-rating")).to_contain_text("(+")
    expect(winner.locator("#match-next")).to_contain_text("once both have ended")
    expect(loser.locator("#match-note")).to_contain_text("solved it first")
    play(site, loser)
    expect(loser.locator("#match-rating")).to_contain_text("(-")
    expect(winner.get_by_role("link", name="Both games side by side")).to_be_visible()
    loser.get_by_role("button", name="Rematch").tap()
    expect(winner.locator("#match-call")).to_be_visible()
    assert fits(winner)
    expect(winner.locator("#result").get_by_role("button", name="Accept")).to_be_visible()
    winner.keyboard.press("Escape")
    winner.locator(".notes").get_by_role("button", name="Accept").tap()
    expect(winner.locator(".opponent")).to_have_text("<b>Åse person")
    expect(loser.locator("#countdown")).to_be_visible()
    [(earlier,)] = site.sql("SELECT rematch_of_id FROM games_match WHERE rematch_of_id NOT NULL")
    loser.goto(f"/matches/{earlier}")
    expect(loser.locator("#call")).to_contain_text("Your match is about to start.")


def test_a_seeker_who_is_paired_while_the_socket_is_down_goes_to_the_match(open_page, site):
    page, lines = open_page(**PHONE, **STILL), []

    def lose_the_first(socket):
        lines.append(socket)
        if len(lines) > 1:
            socket.connect_to_server()

    page.route_web_socket("**/ws/v1/matches/*", lose_the_first)
    seek(page, "FreeCell")
    expect(page.locator(".searching")).to_be_visible()
    match = site.guest().post("/matches", game="freecell").json()
    site.sql("UPDATE games_match SET starts_at = ? WHERE id = ?", in_seconds(-1), match["id"])
    match = site.http.get(f"/api/v1/matches/{match['id']}").json()
    assert (match["status"], page.url) == ("running", f"{site.url}/matches/{match['id']}")
    lines[0].close()
    page.wait_for_url(TABLE, wait_until="commit")
    assert page.url.split("/")[-1] in [side["attempt"] for side in match["sides"]]


def test_a_seeker_who_goes_back_is_no_ghost_and_can_seek_again(open_page, site):
    page = open_page(**PHONE, **STILL)
    seek(page, "Spider")
    with site.socket(page.url.removeprefix(site.url)) as socket:
        page.go_back()
        assert not socket.until(lambda match: match["status"] != "seeking")["starts_at"]
    page.go_forward()
    page.get_by_role("button", name="Play someone now").tap()
    page.get_by_role("button", name="Cancel").tap()
    page.wait_for_url(f"{site.url}/")
    assert site.sql("SELECT finished_at IS NULL FROM games_match WHERE game = 'spider'") == [(0,), (0,)]
