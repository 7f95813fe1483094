import pytest
from playwright.sync_api import sync_playwright

from tests.browser.modules import Modules
from tests.conftest import unless_missing
from tests.support.services import chromium, program
from tests.support.table import NO_WORKER

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


@pytest.fixture(scope="module")
def browser():
    # For each module, since Playwright keeps an event loop running that Django's database tests refuse.
    with unless_missing():
        executable = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=FLAGS)


@pytest.fixture(scope="session")
def node():
    with unless_missing():
        return program("node", "apt install nodejs, or brew install node")


@pytest.fixture(scope="session")
def modules(node, tmp_path_factory):
    return Modules(node, tmp_path_factory.mktemp("static"))


@pytest.fixture
def open_page(browser, request):
    """Opens a page in a browser of its own. Any script error or policy violation fails the test."""
    contexts, errors = [], []

    def opened(site=None, **options):
        site = site or request.getfixturevalue("site")
        contexts.append(browser.new_context(base_url=site.url, **DESKTOP | NO_WORKER | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda note: "Content Security Policy" in note.text and errors.append(note.text))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not errors
