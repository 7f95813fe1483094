"""A daily from its first move to the leaderboard."""

import re

from playwright.sync_api import expect

from tests.support.table import STILL, api, drawn, figure, settled, sit_down


def win_watched_and_ranked(open_page, site, game, device, play, *, finishes_itself=False):
    """`play` makes some entries on the player's page: the first and the last, as a browser is slow."""
    player, watcher = open_page(**device, **STILL), open_page(**STILL)
    attempt = sit_down(player, daily=game)
    line = site.python(f"print(Deal.objects.get(attempts={attempt['id']!r}).line)").split()
    sit_down(watcher, "resign", daily=game)
    watcher.goto(player.url)

    play(player, line[:15])
    expect(figure(watcher, "moves")).to_have_text("15")
    assert drawn(watcher) == settled(player)["piles"]
    api(player, "POST", f"/attempts/{attempt['id']}/moves", {"after": 15, "moves": line[15:-15]})
    player.reload()
    player.wait_for_selector("[data-card]")
    play(player, line[-15:])
    for page in (player, watcher):
        expect(page.locator("#result")).to_contain_text("Solved!")
    moves = settled(player)["moves"]
    assert moves <= len(line) if finishes_itself else moves == len(line)  # It may find a shorter end.
    player.locator("#result").get_by_role("link", name="Leaderboard").press("Enter")
    expect(player.locator("tbody tr.mine .place")).to_have_text(re.compile("^[12]$"))  # One for each device.
