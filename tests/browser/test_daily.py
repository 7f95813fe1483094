from playwright.sync_api import expect

from tests.support.games import SEED, hinted_line
from tests.support.site import Site
from tests.support.table import STILL, api, drag, drawn, figure, play_out, settled, sit_down

LINE = hinted_line()
KNOWN_SEED = f"""
from games.rules.shuffle import commitment
Deal.objects.exclude(date=None).update(seed={SEED!r}, commitment=commitment({SEED!r}))
RobotGame.objects.all().delete()
"""


def start_daily(page):
    page.goto("/")
    page.get_by_role("button", name="Start Yukon").click()
    page.wait_for_selector("[data-card]")


def test_one_browser_wins_the_daily_while_another_watches_and_sees_it_ranked(open_page):
    with Site() as site:
        site.python(KNOWN_SEED)
        player, watcher = open_page(site, **STILL), open_page(site, **STILL)
        start_daily(player)
        api(watcher, "POST", "/players")
        watcher.goto("/live")
        watcher.locator(f"#tiles a[href$='{player.url.split('/')[-1]}']").click()
        expect(watcher.get_by_text("The cards would spoil the deal")).to_be_visible()
        assert not watcher.locator("[data-card]").count()

        own_game = watcher.context.new_page()
        start_daily(own_game)
        own_game.click("#resign")
        own_game.locator("#ask-resign").get_by_role("button", name="Resign").click()
        own_game.locator("#result").get_by_role("link", name="Leaderboard").click()
        expect(own_game.locator("tbody tr")).to_have_count(1)

        for count, move in enumerate(LINE[:10], 1):
            drag(player, move)
            expect(figure(watcher, "moves")).to_have_text(str(count))
            assert drawn(watcher) == settled(player)["piles"]
        play_out(player, LINE[10:])

        for page in (player, watcher):
            expect(page.locator("#result")).to_contain_text("Solved!")
        expect(own_game.locator("tbody tr").first).to_contain_text(settled(player)["player"]["name"])
        expect(own_game.locator("tbody tr.mine .place")).to_have_text("2")


def test_a_reload_and_a_dropped_connection_resume_the_game(open_page):
    page = open_page(**STILL)
    line = hinted_line("orkenvandring")
    sit_down(page, game="orkenvandring", seed=SEED)
    play_out(page, line[:3])
    page.reload()
    expect(figure(page, "moves")).to_have_text("3")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    play_out(page, line[3:6])
    page.context.set_offline(False)
    assert settled(page)["seq"] == 6
    expect(page.locator("#offline")).to_be_hidden()
