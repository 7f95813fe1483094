from playwright.sync_api import expect

from players.ids import new_id
from tests.support.client import PASSWORD
from tests.support.table import api


def posts_of(page):
    sent = []
    page.on("request", lambda each: each.method == "POST" and sent.append(each.url.partition("/v1")[2]))
    return sent


def test_a_recovery_code_outlasts_a_reload_and_an_ended_session_is_named(open_page, site):
    page, name = open_page(), new_id()
    page.goto("/sign-up")
    page.fill("[name=name]", name)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator(".secret")).to_be_visible()
    code = page.inner_text(".secret")
    page.reload()
    expect(page.locator(".secret")).to_have_text(code)
    page.get_by_text("I have saved it").click()
    page.wait_for_url("/")

    page.goto("/settings")
    wish = {"name": name, "code": code, "password": "et helt nytt passord"}
    site.http.post("/api/v1/recovery", json=wish).raise_for_status()
    sent = posts_of(page)
    page.click("[name=watchable]")
    expect(page.locator(".refusal")).to_have_text("You have been signed out. Sign in")
    page.get_by_text("Delete me from the site").click()
    deletion = page.locator("[data-ask=ask-delete]")
    deletion.locator("input").fill("wrong")
    deletion.evaluate("""(form) => {
        form.dataset.subject = "<b>Åse</b>";
        document.getElementById("ask-delete-text").dataset.subject = "";
    }""")
    deletion.locator("button").click()
    expect(page.locator("#ask-delete-text")).to_have_text("<b>Åse</b>")
    page.click("#ask-delete [value=yes]")
    deletion.get_by_role("link", name="Sign in").click()
    page.wait_for_url("/sign-in?next=%2Fsettings")
    assert "/players" not in sent


def test_a_newcomer_is_not_refused_first_and_a_second_press_while_leaving_does_nothing(open_page):
    page = open_page()
    page.goto("/friends")
    page.get_by_role("button", name="New league").click()
    sent, held = posts_of(page), []
    form = page.locator("[data-api='POST /leagues']")
    page.route("/leagues/*", lambda route: held.append(route))
    page.get_by_label("Your name").fill("Nykommer")
    form.get_by_role("textbox").fill("Hytta")
    # Playwright will not touch a page that is being left, so the page presses for itself.
    form.evaluate("""(form) => addEventListener("beforeunload", () => setTimeout(() => {
        form.requestSubmit();
        setTimeout(() => console.log("pressed again"), 200);
    }, 50), { once: true })""")
    with page.expect_console_message(lambda note: note.text == "pressed again"):
        form.locator("button").click(no_wait_after=True)
    held[0].continue_()
    page.wait_for_url("/leagues/*")
    assert sent == ["/players", "/leagues"]


def test_blocked_cookies_are_named_and_make_no_guest(open_page):
    page = open_page()
    page.add_init_script("Object.defineProperty(document, 'cookie', { get: () => '', set() {} })")
    page.goto("/practice")
    sent = posts_of(page)
    page.locator("[data-api='POST /attempts'] button").first.click()
    expect(page.locator(".refusal")).to_contain_text("blocks cookies")
    assert sent == []


def test_signing_in_before_the_script_and_with_a_game_at_stake(open_page, site):
    owner = site.guest()
    owner.post("/me/account", password=PASSWORD).raise_for_status()
    owner.start(daily="yukon")
    page = open_page()
    api(page, "POST", "/attempts", {"daily": "yukon"})

    def sign_in():
        page.fill("[name=name]", owner.name)
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")

    page.route("**/site/pack.js", lambda route: route.abort())
    page.goto("/sign-in")
    sign_in()
    expect(page.locator(".notice")).to_contain_text("had not finished loading")
    assert page.url == f"{site.url}/sign-in"
    page.unroute("**/site/pack.js")
    page.reload()
    sign_in()
    expect(page.locator("#would_unrank")).to_contain_text("becomes practice")
    page.click("#would_unrank [value=no]")
    assert api(page, "GET", "/me")["guest"]
    sign_in()
    page.click("#would_unrank [value=yes]")
    page.wait_for_url("/")
    assert api(page, "GET", "/me")["id"] == owner.id
