"""A site with something on every page, and the list of those pages."""

from games.rules.registry import GAMES
from tests.support.games import DEAD_END, DEAD_END_SEED, SEED, hinted_line
from tests.support.services import until
from tests.support.table import api

CLOSE_THE_DAILIES = """
from datetime import timedelta
from django.utils import timezone
today = timezone.localdate()
Deal.objects.filter(date=today).update(date=today - timedelta(days=1), closes_at=timezone.now())
"""


def furnish(site, page):
    """Fills the site, signs `page` in, and returns addresses by name. `#id` is a dialog to open."""
    rivals = [site.guest(name=name) for name in ("Åse", "Per Spelmann", "Wenche med det lange navnet")]

    def start(*moves, **request):
        attempt = api(page, "POST", "/attempts", request)
        api(page, "POST", f"/attempts/{attempt['id']}/moves", {"after": 0, "moves": moves})
        return attempt

    def play_dailies():
        for length, rival in enumerate(rivals):
            attempt = rival.start(daily="yukon")
            rival.play(attempt, *attempt["legal"][: length % 2], "resign")
        return start("resign", daily="yukon")

    old = play_dailies()
    site.python(CLOSE_THE_DAILIES)
    site.wait_until_ready()
    ranked = play_dailies()
    lost = start(*DEAD_END, "resign", game="freecell", seed=DEAD_END_SEED)
    line = hinted_line("orkenvandring")
    watched = rivals[0].play(rivals[0].start(game="orkenvandring", seed=SEED), *line[:30])
    games = {
        "yukon": start(*hinted_line()[:31], game="yukon", seed=SEED),
        "orkenvandring": start(*line[:48], game="orkenvandring", seed=SEED),
        "offer": start(*line[: line.index("redeal")], game="orkenvandring", seed=SEED),
        "fixed": start(game="orkenvandring", options={"aces": False, "suits": "fixed"}),
        "double": start(game="orkenvandring", options={"decks": 2}),
        "klondike": start(*hinted_line("klondike")[:40], game="klondike", seed=SEED),
        "draw-three": start("draw", "draw", game="klondike", seed=SEED, options={"draw": 3, "redeals": 2}),
        "freecell": start("t1-c1", game="freecell", options={"number": 617}),
        "spider": start("draw", game="spider", seed=SEED),
        "pyramid": start(*hinted_line("pyramid")[:12], game="pyramid", seed=SEED),
        "replay": start(*hinted_line(), game="yukon", seed=SEED),
        "watching": watched,
        "veiled": rivals[1].start(daily="orkenvandring"),
    }
    league = api(page, "POST", "/leagues", {"name": "Hytta"})
    dates = {"first_day": api(page, "GET", f"/attempts/{old['id']}")["date"], "last_day": ranked["date"]}
    season = api(page, "POST", f"/leagues/{league['id']}/seasons", {"name": "Julekabal", **dates})
    elsewhere = rivals[0].post("/leagues", name="Kontoret").json()
    room, race = (
        api(page, "POST", "/races", {"game": "yukon"}),
        api(page, "POST", "/races", {"game": "yukon"}),
    )
    watched_race = rivals[0].post("/races", game="orkenvandring").json()
    for rival in rivals:
        rival.post("/leagues/join", invite=league["invite"])
        for each in (room, race, watched_race):
            rival.post(f"/races/{each['id']}/join")
    until(lambda: rivals[0].post(f"/races/{watched_race['id']}/start").is_success)
    standings = api(page, "POST", f"/races/{race['id']}/start")["standings"]
    me = ranked["player"]["id"]
    games["racing"] = {"id": next(each["attempt"] for each in standings if each["player"]["id"] == me)}
    match = api(page, "POST", "/matches", {"against": games["replay"]["id"]})
    api(page, "POST", f"/attempts/{match['attempt']}/moves", {"after": 0, "moves": ["resign"]})
    evening = api(
        page, "POST", "/tournaments", {"name": "Lunsj", "rounds": [{"game": "yukon", "minutes": 5}]}
    )
    for rival in rivals:
        rival.post(f"/tournaments/{evening['id']}/join")
    api(page, "POST", "/me/account", {"password": "grantre og furu"})
    until(lambda: rivals[0].get(f"/players/{me}").json()["records"][0]["ratings"])
    return {name: f"/games/{attempt['id']}" for name, attempt in games.items()} | {
        "help": f"/games/{games['yukon']['id']}#help",
        "question": f"/games/{games['yukon']['id']}#ask-resign",
        "result": f"/games/{ranked['id']}#result",
        "review": f"/games/{lost['id']}?review=1",
        "review-details": f"/games/{lost['id']}?review=1#review-details",
        "home": "/",
        "introduction": "/#introduction-orkenvandring",
        "practice": "/practice",
        "archive": f"/practice/archive?month={old['date'][:7]}",
        "shared": f"/practice/deal/{watched['id']}",
        "leaderboard": "/leaderboard",
        "audit": f"/audit/yukon/{api(page, 'GET', '/attempts/' + old['id'])['date']}",
        "ratings": "/leaderboard?game=yukon&period=rating",
        "search": "/leaderboard/players?name=e",
        "beside": f"/games/{games['replay']['id']}/beside/{games['yukon']['id']}",
        "week": "/leaderboard?period=week",
        "profile": f"/players/{me}",
        "friends": "/friends",
        "new-race": "/friends#make-race",
        "league": f"/leagues/{league['id']}",
        "new-season": f"/leagues/{league['id']}#new-season",
        "season": f"/leagues/{league['id']}/seasons/{season['id']}",
        "invitation": f"/invite/{elsewhere['invite']}",
        "room": f"/races/{room['id']}",
        "race": f"/races/{watched_race['id']}",
        "choose-match": "/#choose-match",
        "match": f"/matches/{match['id']}",
        "match-result": f"/games/{match['attempt']}#result",
        "challenge": f"/practice/deal/{games['replay']['id']}",
        "new-tournament": "/tournaments/new",
        "tournament": f"/tournaments/{evening['id']}",
        "projector": f"/tournaments/{evening['id']}/projector",
        "sign-in": "/sign-in",
        "devices": "/devices",
        "continue": "/continue",
        "sign-up": "/sign-up",
        "recover": "/recover",
        "live": "/live",
        **{f"rules-{game}": f"/rules/{game}" for game in GAMES},
        "offline": "/offline",
        "lesson": "/learn/orkenvandring",
        "records": "/records",
        "settings": "/settings",
        "api": "/api",
        "error": "/nothing",
    }


def visit(page, address):
    path, _, dialog = address.partition("#")
    page.context.clear_cookies(name="kabal_waits")  # The call to the race then shows only on contests' pages.
    page.goto(path)
    if "?review" in path:
        page.wait_for_selector("#review.ready", timeout=120_000)
    if dialog == "result":
        page.click("#show-result")
    elif dialog:
        page.evaluate("(id) => document.getElementById(id).showModal()", dialog)
    if dialog:
        page.wait_for_selector("dialog[open]")
