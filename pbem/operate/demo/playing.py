"""Let a newcomer play a bot in the browser, and read beside the board the mails that they would have got."""

import base64
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

from flask import Flask, abort
from flask.typing import ResponseReturnValue

from pbem.club.play.create import start_game
from pbem.club.play.queries import seat_held_by
from pbem.club.players.accounts import add_player
from pbem.games.bots import gentle_bot
from pbem.games.rules import AnyRules
from pbem.i18n import ENGLISH
from pbem.mail.transports import maildir
from pbem.operate.demo import scratch_club
from pbem.operate.demo.clients import body_of
from pbem.outbound.pipeline import send_waiting
from pbem.store.tables import PageLink
from pbem.web.app import create_app
from pbem.web.server import serve
from pbem.web.site import Site, open_site
from pbem.worker import Worker

# A mail needs its inline styles. In its sandbox it can run nothing, and its links open no window.
_MAIL_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; sandbox"


def play_a_bot(rules: AnyRules, open_page: Callable[[str], None], language: str = ENGLISH) -> None:
    with scratch_game(rules, language) as (app, start):
        serve(app, "127.0.0.1", 0, lambda url: open_page(start(url)))


@contextmanager
def scratch_game(rules: AnyRules, language: str = ENGLISH) -> Iterator[tuple[Flask, Callable[[str], str]]]:
    """Yield the application, and a function that is given its address and returns that of a new game's page.

    The operator's settings are not read, so nothing leaves the machine.
    """
    with tempfile.TemporaryDirectory(prefix="pbem-demo-") as scratch:
        settings = scratch_club(Path(scratch), language)
        with open_site(settings) as site:
            inbox, app = _Inbox(), create_app(site)
            site.mail_delay, site.after_bots = timedelta(0), inbox.receive
            app.config["DEMO_MAILS"] = inbox.subjects
            app.add_url_rule("/mail/<token>/<int:number>", view_func=inbox.show)
            yield app, lambda url: _start(site, rules, inbox, url)


class _Inbox:
    def __init__(self) -> None:
        self.token = ""
        self.subjects: list[str] = []
        self._mails: list[EmailMessage] = []

    def receive(self, worker: Worker) -> None:
        send_waiting(worker)
        for _, path in maildir.waiting(worker.settings.home / "outbox"):
            self._mails.append(message_from_bytes(path.read_bytes(), policy=policy.default))
            self.subjects.append(self._mails[-1]["Subject"].rpartition(" [")[0])
            path.unlink()

    def show(self, token: str, number: int) -> ResponseReturnValue:
        if token != self.token or number >= len(self._mails):
            abort(404)
        html = body_of(self._mails[number], "html").replace("<head>", '<head><base target="_blank">')
        for part in self._mails[number].walk():
            if part["Content-ID"]:
                inline = f"data:image/png;base64,{base64.b64encode(part.get_content()).decode()}"
                html = html.replace(f"cid:{part['Content-ID'].strip('<>')}", inline)
        return html, {"Content-Security-Policy": _MAIL_POLICY}


def _start(site: Site, rules: AnyRules, inbox: _Inbox, url: str) -> str:
    site.bots_worker.settings = site.worker.settings.model_copy(update={"web_url": url})
    with site.transaction(read_only=False) as context:
        player = add_player(context, "Ann", "ann@example.com", site.worker.settings.address)
        game = start_game(context, rules, ["Ann", *[gentle_bot(rules)] * (rules.seats[0] - 1)], {})
        seat = seat_held_by(context, game, player)
    site.let_bots_answer(seat).result()
    with site.transaction(read_only=True) as context:
        inbox.token = context.find(PageLink, game_id=game.id)[0].token
    return f"{url}/s/{inbox.token}"
