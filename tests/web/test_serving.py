"""The commands that serve pages."""

import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from pbem.games.registry import load_rules
from pbem.operate.demo.playing import scratch_game
from tests.support.pages import Page, link_in


@pytest.mark.servers
def test_serve_shows_pages_on_loopback_logs_no_token_and_ends_on_sigterm(host, mails):
    with host.spawn("serve", "--port", "0") as server:
        try:
            address, _, port = server.stdout.readline().decode().split()[-1].rpartition(":")
            connection = HTTPConnection("127.0.0.1", int(port))
            connection.request("GET", link_in(mails.to("Ann")))
            assert (address, b"Niya #1" in connection.getresponse().read()) == ("http://127.0.0.1", True)
        finally:
            server.terminate()
        assert (server.stdout.read(), server.wait()) == (b"", 0)


def test_a_port_that_is_taken_is_one_sentence(host):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in host.fails("serve", "--port", taken.getsockname()[1])


@pytest.mark.slow
def test_a_tick_needs_no_web_framework_and_serve_names_the_extra(host):
    program = "import sys; sys.modules['flask'] = None; import pbem.cli.server.run; pbem.cli.main()"
    done = subprocess.run([sys.executable, "-c", program, "--home", host.home, "serve"], capture_output=True)
    assert b"pip install '.[web]'" in done.stderr


def test_the_demo_shows_the_mails_beside_a_game_against_a_bot():
    with scratch_game(load_rules("niya")) as (app, start):
        page = Page(app, start("http://127.0.0.1:1").removeprefix("http://127.0.0.1:1"))
        frames = page.tap("a1").press("play").tree.xpath("//iframe/@src")
        assert len(frames) == 2
        assert "It is your move" in page.open(frames[0]).response.text
