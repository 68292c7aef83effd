"""Whole games in Chromium at a phone's size, by taps and by mail, with axe on each kind of screen."""

import os
import re
from pathlib import Path
from urllib.parse import parse_qs, urljoin

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import sync_playwright

from pbem.operate.demo import steps_of_one_mail
from tests.support.browser import PHONE
from tests.support.pages import link_in, listening, steps_until_confirmation, taps_for, wait_for_bots
from tests.support.servers import program

pytestmark = pytest.mark.servers

_AXE = """axe.run({resultTypes: ["violations"]})
    .then(found => found.violations.map(each => [each.id, each.nodes[0].html]))"""
_CHOICES = "a.spot, .turn > .row > a"


class Phone:
    def __init__(self, page, origin, name):
        self.page, self.origin, self.name = page, origin, name
        self.checked, self.complaints = set(), []
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))

    def open(self, path):
        self.page.goto(urljoin(self.origin, path))

    def tap(self, target):
        with self.page.expect_navigation():
            target.tap()

    def press(self, label):
        self.tap(self.page.locator("a, button").filter(has_text=label).first)

    def choose(self, step, names):
        """Tap the links that lead to a step. The confirmation may already hold one that ends the turn."""
        for at in range(1, len(names) + 1):
            links = self.page.locator(_CHOICES)
            queries = [
                parse_qs(each[1:])
                for each in links.evaluate_all("all => all.map(a => a.getAttribute('href'))")
            ]
            if at < len(names):
                fitting = [query.get("tap") == names[:at] for query in queries]
            else:
                fitting = ["tap" not in query and query.get("step", [""])[-1] == step for query in queries]
            if step == "end" and not any(fitting):
                return
            self.tap(links.nth(fitting.index(True)))
            kind = re.sub(r"^(helmet|buddha|rice|samurai|ronin|ship)\d?$", "tile", step.split()[0])
            self.check(f"{re.sub(r'^[a-d][1-4]$', 'cell', kind)}-{at}")

    def check(self, screen):
        """Check a kind of screen when it is first met. SCREENSHOTS names a folder in which to keep it."""
        if screen in self.checked:
            return
        self.checked.add(screen)
        self.page.evaluate(AXE_SCRIPT)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), screen
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            assert self.page.evaluate(_AXE) == [], (screen, scheme)
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(folder, f"{self.name}-{screen}-{scheme}.png"))


@pytest.fixture
def phone(app, request):
    path = program("chromium", "chromium")
    with (
        listening(app) as origin,
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=path) as browser,
    ):
        page = browser.new_page(viewport={"width": PHONE, "height": 740}, has_touch=True)
        yield Phone(page, origin, re.sub(r"\W", "", request.node.name)[-12:])


@pytest.mark.parametrize("rules", ["niya", "samurai", "takenoko"])
def test_a_whole_game_is_played_by_taps_and_by_mail(host, app, phone, rules):
    host.new(rules, "Ann", "bot-easy")
    mail = host.tick().to("Ann")
    phone.open(path := link_in(mail))
    phone.check("first")
    confirmations = 0
    while (position := host.position()).to_move:
        confirmations += 1
        if position.setup_part == "figures" and position.steps > 14:
            phone.press("Leave my set-up to a bot")
            phone.check("auto")
        elif confirmations % 7 == 2:
            mail = host.tick(mail.reply("board")).to("Ann")
            host.tick(mail.reply("\n".join(steps_of_one_mail(position, 0))))
            assert host.position().steps > position.steps
            phone.open(path)
            continue
        else:
            for before, step in steps_until_confirmation(position, 0):
                phone.choose(step, taps_for(before, 0, step))
        phone.press("Confirm")
        wait_for_bots(app)
        phone.page.wait_for_selector("text=A bot is thinking", state="detached")
        assert host.position().steps > position.steps
    phone.check("over")
    phone.press("Step back through the game")
    phone.press("Earlier")
    phone.check("earlier")
    assert (host.record()["ended_by"], phone.complaints) == ("rules", [])
    host.verify()


def test_a_turn_is_played_by_keyboard_on_a_desktop(host, mails, phone):
    phone.page.set_viewport_size({"width": 1280, "height": 800})
    phone.open(link_in(mails.to("Ann")))
    phone.check("desktop")
    phone.page.keyboard.press("Tab")
    for _ in range(2):
        with phone.page.expect_navigation():
            phone.page.keyboard.press("Enter")
    assert host.steps() == ["a1"]


def test_talk_offers_and_errors_pass_axe(host, mails, phone):
    host.tick(mails.to("Ben").reply(f"offer draw\nsay {'Long' * 40} words"))
    phone.open(link_in(mails.to("Ann")))
    phone.check("offer")
    phone.press("Play on")
    phone.check("answer")
    phone.page.fill("[name=words]", "if a1 then b1")
    phone.press("Say")
    phone.check("refused")
    phone.open(link_in(mails.to("Ben")))
    phone.check("waiting")
    phone.open("/s/wrong")
    phone.check("wrong")


def test_the_page_of_a_plug_in_passes_axe(host, phone):
    host.new("tricks", "Ann", "Ben")
    phone.open(link_in(host.tick().to("Ann")))
    phone.check("first")
    phone.press("call 3")
    phone.press("Confirm")
    assert "We are waiting for Ben" in phone.page.inner_text("main")
