"""Drive the board pages as a player would, through Flask's test client or in Chromium."""

import re
import threading
from contextlib import contextmanager
from urllib.parse import urljoin

import lxml.html
from limits import RateLimitItemPerMinute
from waitress import create_server

from pbem.games.bots import bot_step
from pbem.settings import load_settings
from pbem.web.app import create_app
from pbem.web.site import open_site

WEB_URL = "https://games.example.org"


def link_in(mail):
    """Return the path of the one page that the mail links to."""
    (path,) = set(re.findall(r"/s/[\w-]+", mail.text))
    return path


@contextmanager
def application(host):
    host.set(web_url=WEB_URL)
    with open_site(load_settings(host.home, host.environment)) as site:
        app = create_app(site)
        app.config["RATE_LIMIT"] = RateLimitItemPerMinute(10_000)
        yield app


@contextmanager
def listening(app):
    """Serve the application on loopback, and yield its address."""
    server = create_server(app, host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.effective_port}"
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: [each.close() for each in list(server._map.values())])


def wait_for_bots(app):
    app.config["SITE"].thinker.submit(int).result()


def taps_for(position, seat, step):
    """Return the names of the taps that choose a step."""
    ways = position.rules.taps(position.view(seat), position.legal(seat))
    return [tap.name for tap in next(way for each, way in ways if each == step)]


def steps_until_confirmation(position, seat):
    """Yield what `bot-easy` would play, each step with its position, until the page must ask to confirm."""
    while True:
        step = bot_step(position, seat, "bot-easy")
        yield position, step
        position, played = position.play(seat, step)
        if played.reveal or played.ends_turn or seat not in position.to_move:
            return


class Page:
    """A page in a browser without scripts. It follows only the links and forms that the page has."""

    def __init__(self, app, path):
        self.app, self.client, self.path = app, app.test_client(), path
        self.open(path)

    def open(self, address):
        return self._show(self.client.get(urljoin(self.path, address)))

    def post(self, **fields):
        response = self.client.post(self.path, data=fields)
        wait_for_bots(self.app)
        return self.open(response.location) if response.status_code == 303 else self._show(response)

    def _show(self, response):
        self.response, self.status, self.path = response, response.status_code, response.request.path
        self.tree = lxml.html.fromstring(response.text)
        return self

    @property
    def words(self):
        return " ".join(self.tree.find(".//main").text_content().split())

    @property
    def links(self):
        """Return the addresses of the links by their labels."""
        links = self.tree.iter("a")
        return {(a.get("aria-label") or " ".join(a.xpath("text()"))).strip(): a.get("href") for a in links}

    def tap(self, *labels):
        for label in labels:
            self.open(next(url for name, url in self.links.items() if name.startswith(label)))
        return self

    def form(self, action):
        """Return the fields that pressing this button would send, or None if the page has no such button."""
        for form in self.tree.xpath(f"//form[button[@value='{action}']]"):
            return {"do": action} | {
                name: form.xpath(f"input[@name='{name}']/@value") for name in form.xpath("input/@name")
            }
        return None

    def press(self, action, **typed):
        return self.post(**self.form(action) | typed)
