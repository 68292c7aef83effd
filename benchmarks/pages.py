"""Measure a tap on a board page against a cold tick, and weigh the page."""

import subprocess
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import lxml.html

from benchmarks.support.clubs import Club
from benchmarks.support.measuring import in_turns, report, smtp_sink
from pbem.club import page_links
from pbem.club.play.queries import get_game
from pbem.store.tables import Ticket

ROUNDS = 11
_OPENER = build_opener(ProxyHandler({}))


def fetch(url):
    with _OPENER.open(url) as response:
        return response.read()


def seconds_for(url):
    began = time.perf_counter()
    fetch(url)
    return time.perf_counter() - began


@contextmanager
def serving(club):
    """Run `pbem serve`, and yield the address of the page of the seat that is to move."""
    with club.worker() as worker, worker.transaction() as context:
        seat = next(each for each in get_game(context, 1).seat_rows if each.to_move)
        token = page_links.issue(context, context.find(Ticket, player_id=seat.player_id)[0].code, 1).token
    command = club.command("serve", "--port", "0")
    environment = club.environment() | {"PBEM_WEB_URL": "https://games.example.org"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f"{server.stdout.readline().split()[-1]}/s/{token}"
        finally:
            server.terminate()


def heaviest_tap(url):
    """Return the address of the largest page that one tap leads to, and its bytes with all that it loads."""
    taps = lxml.html.fromstring(fetch(url)).xpath(
        "//a[contains(@href, 'step=') or contains(@href, 'tap=')]/@href"
    )
    pages = {address: fetch(address) for address in (urljoin(url, tap) for tap in taps)}
    address = max(pages, key=lambda each: len(pages[each]))
    files = lxml.html.fromstring(pages[address]).xpath("//link/@href | //@src")
    return address, len(pages[address]) + sum(len(fetch(urljoin(url, each))) for each in files)


def main():
    for rules, seats in (("niya", 2), ("samurai", 4), ("takenoko", 4)):
        with tempfile.TemporaryDirectory() as folder, smtp_sink() as sink:
            club = Club(Path(folder, "club"))
            club.add_games(rules, seats, 1, at=lambda turns: turns // 2)
            with serving(club) as url:
                tap, size = heaviest_tap(url)
                costs = in_turns(ROUNDS, tap=partial(seconds_for, tap), tick=partial(club.tick, sink))
        report(
            f"A tap in {rules} against an idle tick", costs["tap"], [each.wall for each in costs["tick"]], 0.1
        )
        verdict = "met" if size < 300_000 else "MISSED"
        print(f"That page with its files: {size / 1000:.0f} KB, target 300 {verdict}")


if __name__ == "__main__":
    main()
