"""Accounts, leagues, races and the live page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.games import SEED, hinted_line
from tests.support.site import Site
from tests.support.table import PHONE, STILL, api, drag, settled, sit_down
from tests.support.tour import CLOSE_THE_DAILIES

PASSWORD = "grantre og furu"


def play_daily(page):
    attempt = api(page, "POST", "/attempts", {"daily": "yukon"})
    api(
        page,
        "POST",
        f"/attempts/{attempt['id']}/moves",
        {"after": 0, "moves": [attempt["legal"][0], "resign"]},
    )


def test_a_guest_becomes_an_account_and_finds_the_streak_in_a_second_browser(open_page):
    with Site() as site:
        laptop, phone = open_page(site), open_page(site, **PHONE)
        play_daily(laptop)
        site.python(CLOSE_THE_DAILIES)
        site.wait_until_ready()
        play_daily(laptop)
        laptop.reload()
        laptop.click(".me")
        expect(laptop.locator("#streak")).to_have_text("2")
        laptop.get_by_role("link", name="Make an account").click()
        laptop.get_by_label("Name").fill("Åse")
        laptop.get_by_label("New password").fill(PASSWORD)
        laptop.get_by_role("button", name="Make an account").click()
        expect(laptop.locator(".secret")).to_have_text(re.compile(r"(\w{5}-){3}\w{5}"))
        laptop.get_by_role("button", name="I have saved it").click()
        expect(laptop.locator(".me")).to_have_text("Åse")

        phone.goto("/sign-in")
        phone.get_by_label("Name").fill("åse")
        phone.get_by_label("Password").fill(PASSWORD)
        phone.get_by_role("button", name="Sign in").click()
        expect(phone.get_by_role("link", name="Your game")).to_be_visible()
        phone.click(".me")
        expect(phone.locator("#streak")).to_have_text("2")


def test_a_league_of_three_from_invite_to_weekly_table(open_page):
    owner, *invited = open_page(), open_page(**PHONE), open_page()
    owner.goto("/friends")
    owner.get_by_role("button", name="New league").click()
    owner.get_by_label("Your name").fill("Audun")
    owner.get_by_label("The league's name").fill("Hytta")
    owner.locator("summary", has_text="Games that count").click()
    owner.get_by_role("checkbox", name="Klondike").uncheck()
    owner.get_by_role("button", name="Make a league").click()
    expect(owner.locator("[data-league-game=yukon]")).to_be_visible()
    expect(owner.locator("[data-league-game=klondike]")).to_have_count(0)
    for page, name in zip(invited, ("Bjørg", "Cato"), strict=True):
        page.goto(owner.locator("#invite-link").text_content())
        page.get_by_label("Your name").fill(owner.locator(".me").text_content())
        page.get_by_role("button", name="Join the league").click()
        expect(page.locator("[data-after] .refusal")).to_have_text("That name is taken.")
        page.get_by_role("button", name="No, pick another name").click()
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join the league").click()
        expect(page.locator(".me")).to_have_text(name)
    for page in (*invited, owner):
        play_daily(page)
    week = owner.locator("[data-league-game=yukon] table").last
    expect(week.locator("tbody tr")).to_have_count(3)
    expect(week).to_contain_text("Bjørg")
    expect(week.locator("tbody tr").first).to_contain_text("100")

    owner.locator("summary", has_text="Games that count").click()
    owner.get_by_role("checkbox", name="Only each day's featured game").check()
    with owner.expect_navigation():
        owner.get_by_role("button", name="Change the games").click()
    expect(invited[0].locator("[data-league-game]")).to_have_count(1)
    expect(invited[0].locator("[data-league-game=featured]")).to_be_visible()

    owner.get_by_label("New owner").select_option(label="Cato")
    for button, question in (
        ("Remove Bjørg", "Remove Bjørg?"),
        ("Hand over", "Hand the league over to Cato?"),
    ):
        owner.get_by_role("button", name=button).click()
        owner.get_by_role("dialog").filter(has_text=question).get_by_role("button", name="Cancel").click()
    owner.get_by_label("The league's name").fill("Setra")
    owner.get_by_role("button", name="Rename").click()
    expect(invited[0]).to_have_title("Setra · Kabal")
    for page in invited:
        page.locator("main").get_by_role("button", name="Leave").first.click()
        expect(page.locator("#ask-leave")).to_contain_text("You need an invite")
        page.locator("#ask-leave").get_by_role("button", name="Leave").click()
    owner.locator("main").get_by_role("button", name="Leave").first.click()
    expect(owner.locator("#ask-leave")).to_contain_text("deleted for good")


def test_a_race_of_two_with_a_watcher_and_a_rematch(open_page):
    host, rival, watcher = open_page(**STILL), open_page(**PHONE, **STILL), open_page(**STILL)
    host.goto("/friends")
    host.get_by_role("button", name="New race").click()
    form = host.locator("#new-race")
    form.locator("[name=game]").select_option("klondike")
    form.locator("summary:visible").click()
    form.get_by_label("Draw three").check()  # Another game's variant is not sent along.
    form.locator("[name=game]").select_option("orkenvandring")
    form.get_by_role("button", name="Make a race").click()
    room = host.locator("#invite-link").text_content()
    rival.goto(room)
    rival.get_by_role("button", name="Join the race").click()
    watcher.goto(room)
    expect(host.locator("#seats li")).to_have_count(2)
    host.get_by_role("button", name="Start the race").click()
    expect(rival.locator("#countdown")).to_be_visible()
    for page in (host, rival):
        expect(page.locator("#game")).to_have_attribute("data-waiting", "0")
    expect(watcher.locator("#tiles [data-card]")).to_have_count(96)

    move = settled(host)["legal"][0]
    drag(host, move)
    expect(rival.locator("#rivals li").first).to_contain_text(settled(host)["player"]["name"])
    expect(rival.locator("#rivals li b").first).to_have_text(str(settled(host)["placed"]))
    expect(watcher.locator(f"#tiles [data-pile={move.split('-')[1]}] [data-card]")).to_have_count(1)
    host.click("#undo")  # A race ranks neither moves nor a clean game, so there is nothing to warn of.
    assert not settled(host)["clean"]
    assert "rank first" not in host.content()
    for page, label in ((rival, "Rank so far"), (host, "Rank")):
        page.click("#resign")
        page.locator("#ask-resign").get_by_role("button", name="Resign").click()
        expect(page.locator("#race-place dt")).to_have_text(label)
    expect(rival.locator("#race-place dt")).to_have_text("Rank")
    expect(watcher.locator("#state")).to_have_text("The race is over.")
    for page in (host, rival):
        page.get_by_role("button", name="Rematch").click()
    expect(host.locator("#seats li")).to_have_count(2)


@pytest.mark.long
def test_the_live_page_leaves_its_replay_for_a_game_and_moves_on_when_that_ends(open_page):
    with Site() as site:
        watcher, player = open_page(site, **STILL), open_page(site, **STILL)
        watcher.goto("/live")
        expect(watcher.locator("#tv-mark")).to_have_text("Replay")
        expect(watcher.locator("#tv-figures")).to_contain_text("2 moves")
        attempt = sit_down(player, *hinted_line("orkenvandring")[:3], game="orkenvandring", seed=SEED)
        expect(watcher.locator("#tv-mark")).to_have_text("Live now")
        expect(watcher.locator("#tv [data-card]")).to_have_count(48)
        expect(watcher.locator("#tiles")).to_contain_text("1 watching")
        moves = f"/attempts/{attempt['id']}/moves"
        watcher.click("#tv-pause")
        api(player, "POST", moves, {"after": 3, "moves": hinted_line("orkenvandring")[3:5]})
        api(player, "PATCH", "/me", {"name": "Åse"})
        expect(watcher.locator("#tiles")).to_contain_text("Åse")
        expect(watcher.locator("#tv-figures")).to_contain_text("3 moves")
        watcher.click("#tv-pause")
        expect(watcher.locator("#tv-figures")).to_contain_text("5 moves")
        expect(watcher.locator("#tv-title")).to_have_text("Åse")
        api(player, "POST", moves, {"after": 5, "moves": ["resign"]})
        expect(watcher.locator("#tv-mark")).to_have_text("Replay")
