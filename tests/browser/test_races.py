"""Nobody is left hanging in a race."""

from playwright.sync_api import expect

from tests.support.services import until
from tests.support.table import PHONE, STILL, api


def start(host, path):
    """Each player's attempt."""
    until(lambda: host.get(path).json()["deal_ready"])
    return {row["player"]["id"]: row["attempt"] for row in host.post(f"{path}/start").json()["standings"]}


def test_the_last_of_eleven_is_called_from_a_daily_sees_their_place_and_hears_of_the_rematch(site, open_page):
    page, rivals = open_page(**PHONE, **STILL), [site.guest() for _ in range(10)]
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    path = f"/races/{rivals[0].post('/races', game='yukon', undo=False).json()['id']}"
    for rival in rivals:
        rival.post(f"{path}/join")
    page.goto(path)
    expect(page.locator("#terms")).to_contain_text("No undo.")
    page.get_by_role("button", name="Join the race").click()
    expect(page.locator("#state")).to_have_text("Waiting for the host to start.")
    assert not any("calls" in url for url in sockets)
    daily = f"/games/{api(page, 'POST', '/attempts', {'daily': 'yukon'})['id']}"
    page.goto(daily)
    games = start(rivals[0], path)
    for rival in rivals:
        attempt = rival.get(f"/attempts/{games[rival.id]}").json()
        rival.play(attempt, attempt["legal"][0], "resign")
    expect(page.locator(".notes #call")).to_contain_text("Your race has started.")
    assert page.url.endswith(daily)
    page.get_by_role("link", name="To the game").click()

    expect(page.locator("#rivals .own")).to_contain_text("11. You")
    expect(page.locator("#rivals .own")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#time-left")).to_contain_text("29:")
    page.click("#resign")
    page.locator("#ask-resign").get_by_role("button", name="Resign").click()
    expect(page.locator("#race-rematch")).to_have_text("Rematch")
    rivals[0].post(f"{path}/rematch")
    expect(page.locator("#race-news")).to_have_text("A rematch has been called.")
    page.locator("#result").get_by_role("link", name="To the race").click()
    expect(page.locator("#standings .mine")).to_contain_text("did not play")
    expect(page.locator("#standings .mine")).to_be_in_viewport()
    page.get_by_role("button", name="Join the rematch").click()
    expect(page.locator("#seats li")).to_have_count(2)


def test_a_late_joiner_is_told_why_and_gets_the_rematch_but_a_visitor_from_live_only_watches(site, open_page):
    late, visitor, host, rival = open_page(**STILL), open_page(**STILL), site.guest(), site.guest()
    path = f"/races/{host.post('/races', game='yukon').json()['id']}"
    rival.post(f"{path}/join")
    start(host, path)
    late.goto(path)
    expect(late.locator("#late")).to_be_visible()
    visitor.goto(f"{path}?watch=1")
    host.post(f"{path}/rematch")
    expect(late.get_by_role("button", name="Join the rematch")).to_be_visible()
    expect(visitor.locator("#state")).to_have_text("The race is on.")
    expect(visitor.locator("main .primary:visible")).to_have_count(0)
    late.get_by_role("button", name="Join the rematch").click()
    expect(late.locator("#seats li")).to_have_count(2)
    late.context.set_offline(True)
    expect(late.locator("#away")).to_contain_text("No connection")
    late.context.set_offline(False)
    expect(late.locator("#away")).to_be_empty()
