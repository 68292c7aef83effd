"""The published pages in Chromium, opened from disk."""

from itertools import product

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import PHONE, chromium

pytestmark = pytest.mark.servers

_VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .flatMap(rule => rule.nodes.map(node => [rule.id, node.html]))"""


@pytest.fixture
def site(host, tmp_path):
    """Publish a whole game of Niya, and the beginnings of the other two, which end by resignation."""
    host.pbem("game", "new", "niya", "Ann", "Ben", "-opublic=yes")
    while host.position().to_move:
        host.let_bots_play(1)
    host.let_bots_play(45, host.new("samurai", "Ann", "Ben", public="yes"))
    host.let_bots_play(6, host.new("takenoko", "Ann", "Ben", public="yes"))
    host.pbem("event", "new", "spring", "niya", "Ann", "Ben", "Cleo", "--format", "round-robin")
    host.pbem("player", "delete", "Ben", "--yes")
    host.pbem("publish", tmp_path / "site")
    return tmp_path / "site"


@pytest.fixture
def browser():
    with chromium() as opened:
        yield opened.page.context.browser


def step_shown(page):
    return page.locator(".frame:visible").get_attribute("id")


def test_the_pages_pass_axe_fit_the_screen_and_find_their_pictures(site, browser):
    page, missing = browser.new_page(offline=True), []
    page.on("requestfailed", lambda request: missing.append(request.url))
    for file in [*site.glob("*.html"), *site.glob("events/*"), *site.glob("games/*/index.html")]:
        page.goto(file.as_uri())
        if "games" in file.parts[-3:]:
            page.goto(page.get_by_role("link", name="End", exact=True).evaluate("link => link.href"))
        page.evaluate(AXE_SCRIPT)
        for width, scheme in product((PHONE, 1200), ("light", "dark")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(_VIOLATIONS) == [], file
            assert page.evaluate("document.documentElement.scrollWidth") == width, file
    assert missing == []
    assert max(file.stat().st_size for file in site.rglob("*.html")) < 300_000


def test_a_replay_is_stepped_through_by_keyboard_with_and_without_javascript(site, browser):
    start = (site / "games/2/index.html").as_uri()
    page = browser.new_page(offline=True, java_script_enabled=False)
    page.goto(f"{start}#step-23")
    for step in ("24", "25", "26"):
        for key in ("Tab", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        page.wait_for_url(f"**/*#step-{step}")
        assert step_shown(page) == f"step-{step}"

    page = browser.new_page(offline=True)
    page.goto(start)
    page.get_by_role("link", name="Next").click()
    for key, step in (("Enter", 2), ("Enter", 3), ("ArrowLeft", 2), ("ArrowRight", 3)):
        page.wait_for_function("slider.value == location.hash.slice(6)")
        page.keyboard.press(key)
        page.wait_for_url(f"**/*#step-{step}")
    page.get_by_role("slider").fill("26")
    page.wait_for_url("**/2.html#step-26")
    assert (step_shown(page), page.get_by_role("slider").input_value()) == ("step-26", "26")
    page.set_viewport_size({"width": PHONE, "height": 500})
    page.evaluate("scrollTo(0, 90)")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("slider.value == 27")
    assert page.evaluate("scrollY") == 90
