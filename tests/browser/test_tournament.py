"""An evening with three phones and a projector."""

import csv
import signal

from playwright.sync_api import expect

from tests.support.site import Site, in_seconds
from tests.support.table import PHONE, STILL, api, play_out, settled, tap

NAMES = "=1+1", "<b>", "Åse"
HOLD_COUNTDOWNS = """CREATE TRIGGER long_countdown AFTER UPDATE ON games_round
WHEN old.starts_at IS NULL AND new.starts_at IS NOT NULL AND NOT new.started
BEGIN UPDATE games_round SET starts_at = datetime('now', '+10 minutes') WHERE id = new.id; END"""
# The pages spread a crowd out by waits of random length.
HURRY = "{ const random = Math.random; Math.random = () => random() / 100_000; }"


def join(page, name):
    page.fill("#joining-name", name)
    page.keyboard.press("Enter")


def make_it_look(site, host):
    """The server hears nothing of what SQL has done. A change by the host, even of nothing, is announced."""
    [(tournament,)] = site.sql("SELECT id FROM games_tournament")
    api(host, "PATCH", f"/tournaments/{tournament}", {})


def begin(site, host, *others):
    host.click("#begin button")
    for phone in (host, *others):
        phone.wait_for_selector("#dealing #countdown")
    site.sql("UPDATE games_round SET starts_at = datetime() WHERE is_next")
    make_it_look(site, host)
    return sit(host, *others)


def sit(*phones):
    """Each phone comes to the same cards by itself."""
    for phone in phones:
        phone.wait_for_selector("[data-mode=play] [data-card]")
    games = [settled(phone) for phone in phones]
    assert all(game["piles"] == games[0]["piles"] and game["ranked"] for game in games)
    return games[0]["game"]


def play(phone, moves, *ending):
    path = f"/attempts/{phone.url.split('/')[-1]}"
    game = api(phone, "GET", path)
    for entry in (*[None] * moves, *ending):
        entry = entry or game["legal"][0]
        game = api(phone, "POST", f"{path}/moves", {"after": game["seq"], "moves": [entry]})


def test_a_projector_keeps_the_leaders_in_sight_and_names_everyone_in_turn(modules):
    cases = [{"players": players, "columns": 2, "pages": 4} for players in (0, 30, 35)]
    nobody, room, crowd, narrow = modules.ask("projected", *cases, {"players": 16, "columns": 1, "pages": 3})
    assert nobody == [[]] * 4
    assert room == [[*range(30)]] * 4
    assert crowd == [[*range(10), *range(first, min(first + 10, 35))] for first in (10, 20, 30, 10)]
    assert narrow == [[*range(10)], [*range(10, 16)], [*range(10)]]


def test_three_phones_and_a_projector_play_three_games(open_page):
    with Site("--no-worker") as site:
        site.sql(HOLD_COUNTDOWNS)
        host, guest, late = (open_page(site, **PHONE | STILL) for _ in NAMES)
        projector = open_page(site, **STILL)
        for page in (host, guest, late, projector):
            page.add_init_script(HURRY)
        host.goto("/tournaments/new")
        host.fill("#joining-name", NAMES[0])
        host.click("#create button")
        host.click("#join button")
        expect(host.locator("#rows")).to_contain_text(NAMES[0])
        projector.goto(f"{host.url}/projector")
        expect(projector.locator("#rows .name")).to_have_text([NAMES[0]])
        address = f"http://{projector.inner_text('#address')}"
        guest.goto(address)
        join(guest, NAMES[1])
        site.guest(name="Troll").post(f"{host.url.removeprefix(site.url)}/join")
        host.click("#hosting summary")
        host.select_option("#unwanted", label="Troll")
        host.click("#remove button")
        question = host.locator("dialog[open]", has_text="Remove Troll?")
        assert question.bounding_box()["y"] > 0
        question.get_by_role("button", name="Remove").click()
        expect(projector.locator("#rows .name")).to_have_text([NAMES[1], NAMES[0]])

        # The server dies in the middle of the first round.
        games = [begin(site, host, guest)]
        site.stop(signal.SIGKILL)
        play_out(guest, ["draw"], tap)
        site.start()
        assert settled(guest)["seq"] == 1
        play(guest, 0, "resign")
        expect(projector.locator("#players")).to_contain_text("1 still playing")
        assert not projector.locator("[data-card]").count()
        play(host, 2, "resign")
        expect(guest.locator("#round-news")).to_contain_text("of 2 in this round")
        expect(host.locator("#round-news")).to_contain_text("You start the next round")
        expect(projector.locator("#replay [data-card]").first).to_be_visible()

        # Someone comes late for the second, which the host closes early.
        host.click("#result a.primary")
        games.append(begin(site, host, guest))
        late.goto(address)
        expect(late.locator("#state")).to_contain_text("Round 2 is on. Join now")
        join(late, NAMES[2])
        sit(late, guest)
        for phone, moves in ((host, 1), (guest, 2), (late, 3)):
            play(phone, moves)
        host.click(".round-strip > a")
        host.click("#close-round button")
        host.click("#ask-close .primary")
        expect(late.locator("#announcements")).to_contain_text("Time is up in 0:")
        expect(host.locator("#close-round")).to_be_hidden()
        site.sql(
            "UPDATE games_deal SET closes_at = datetime() WHERE kind = 'round' AND closes_at > datetime()"
        )
        make_it_look(site, host)
        guest.click("#result a.primary")
        expect(guest.locator("#rows tr", has_text=NAMES[2])).to_contain_text("did not play")

        # In the third, that one vanishes, and holds nobody up.
        games.append(begin(site, host, guest, late))
        late.close()
        play(host, 1, "resign")
        play(guest, 1, "resign")
        expect(projector.locator("#players")).to_contain_text("1 still playing")
        site.sql("UPDATE games_attempt SET changed_at = ? WHERE NOT ended", in_seconds(-180))
        site.sql("UPDATE games_presence SET seen_at = ?", in_seconds(-180))
        # A worker would do this only half a minute after the restart.
        site.python("from games.contests.heats import close_deserted; close_deserted()")
        make_it_look(site, host)
        expect(projector.locator("#podium li")).to_have_count(3)
        assert len(set(games)) == 3

        guest.click("#result a.primary")
        with guest.expect_download() as download:
            guest.click("#spreadsheet")
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
        gains = {row["player"]: [int(row[f"round_{n}"]) for n in (1, 2, 3)] for row in rows}
        assert sorted(gains) == ["'=1+1", "<b>", "Åse"]
        assert gains["Åse"][::2] == [0, 0]

        def order(row):
            ranks, times = ([row[f"{figure}_{n}"] for n in (1, 2, 3)] for figure in ("rank", "milliseconds"))
            return -sum(gains[row["player"]]), -ranks.count("1"), sum(map(int, times))

        recount = [row["player"] for row in sorted(rows, key=order)]
        names = [name.lstrip("'") for name in recount]
        totals = [str(sum(gains[name])) for name in recount]
        for page, figures in ((projector, "#rows b"), (guest, "#rows td:last-child")):
            expect(page.locator("#rows bdi")).to_have_text(names)
            expect(page.locator(figures)).to_have_text(totals)

        guest.click("[data-round='1'] a")
        guest.get_by_role("link", name=NAMES[0]).click()
        guest.wait_for_selector("[data-mode=replay] [data-card]")
