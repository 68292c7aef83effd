"""A link gives away one seat and nothing more, and merely opening it changes nothing."""

import logging
from datetime import timedelta
from urllib.parse import quote

import pytest
from limits import RateLimitItemPerMinute

from pbem import codes
from pbem.web import page_data
from pbem.web.server import MaskingFormatter
from tests.support.host import on_both
from tests.support.pages import Page, link_in


@pytest.mark.slow
def test_a_scanner_that_follows_every_link_changes_nothing(host, mails, page):
    host.tick(mails.to("Ben").reply("offer draw"))
    before, seen, waiting = host.stored(), set(), [page.path]
    while waiting:
        seen.add(address := waiting.pop())
        assert page.open(address).status == page.client.head(page.response.request.url).status_code == 200
        waiting += set(page.links.values()) - seen
    assert len(seen) > 12
    assert host.stored() == before


def test_every_answer_has_the_strict_headers(page):
    for response in (page.response, page.open("/s/nonsense").response):
        assert response.headers["Cache-Control"] == "no-store"
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert "noindex" in response.headers["X-Robots-Tag"]
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_a_wrong_token_and_a_dead_one_get_the_same_page(host, mails, page):
    path = page.path
    host.tick(mails.to("Ann").reply("board", Cc="cleo@example.com"))
    wrong = [path, f"/s/{codes.new_token()}", f"/s/{mails.to('Ann').ticket}", "/s/%00", f"{path}/version"]
    answers = [page.client.get(each) for each in wrong] + [page.client.post(path, data={"do": "next"})]
    assert len({(each.status_code, each.text) for each in answers}) == 1
    assert answers[0].status_code == 404


def test_a_link_expires_with_its_ticket(clock, host, page):
    page.tap("a1").press("play")
    clock.tick(timedelta(days=29))
    assert page.open(page.path).status == 200
    clock.tick(timedelta(days=2))
    assert page.open(page.path).status == 404


@on_both
def test_a_restore_kills_the_links_of_a_running_server(host, app, page, tmp_path):
    host.pbem("backup", tmp_path / "backup")
    host.pbem("restore", tmp_path / "backup")
    assert page.open(page.path).status == 404
    assert Page(app, link_in(host.tick().to("Ann"))).status == 200


@on_both
def test_deleting_a_player_erases_their_links_and_their_talk(host, page):
    token = page.press("say", words="xyzzy").path.removeprefix("/s/")
    host.tick(host.write("Ann", "delete me").of("confirmation").reply("yes"))
    assert page.open(page.path).status == 404
    assert (b"xyzzy" in host.stored(), host.sql(f"SELECT 1 FROM pagelink WHERE token = '{token}'")) == (
        False,
        [],
    )


def test_a_page_does_not_depend_on_the_secrets_of_others(host, app):
    host.new("samurai", "Ann", "Ben", hands="random", figures="random")
    page, state = Page(app, link_in(host.tick().to("Ann"))), host.position().state
    tile = next(each for each in state.hands[0] if each not in ("swap", "exchange"))
    address = page.tap(tile).tree.xpath("//a[@class='spot']/@href")[0]
    before = page.open(address).response.text
    hand, pile = state.piles[1][:5], state.hands[1] + state.piles[1][5:]
    host.arrange(hands=(state.hands[0], hand), piles=(state.piles[0][::-1], pile))
    assert page.open(address).response.text == before


def test_words_stay_text_and_pass_no_link_on(host, page):
    path = page.path
    page.press("say", words=f'<script>alert("hi")</script> {path}')
    assert '<script>alert("hi")</script> /s/...-...' in page.words
    assert len(page.tree.xpath("//script")) == 1
    assert path not in host.tick().to("Ben").text


@pytest.mark.parametrize(
    ("form", "status"),
    [
        ({"do": "play", "step": "a1"}, 400),
        ({"do": "play", "step": "a1", "prompt": "9" * 30}, 400),
        ({"do": "play", "prompt": "1"}, 400),
        ({"do": "resign", "prompt": "1"}, 400),
        ({"do": "play", "step": "b2", "prompt": "1"}, 409),
        ({"do": "play", "step": "\0<b>", "prompt": "1"}, 409),
        ({"do": "accept", "offer": "7", "prompt": "1"}, 409),
        ({"do": "say", "words": "x" * 2001, "prompt": "1"}, 409),
        ({"do": "say", "words": "x" * 40_000, "prompt": "1"}, 413),
    ],
)
def test_a_bad_form_changes_nothing(host, page, form, status):
    assert (page.post(**form).status, host.steps(), host.tick()) == (status, [], [])


def test_a_bad_address_shows_the_plain_page(page):
    for query in ("step=zz&tap=%00", "turn=-1", f"turn={'9' * 30}", "prompt=x&ask=<b>", "tap=a1&tap=a1"):
        assert "Tap any tile" in page.open(f"?{query}").words


def test_requests_are_limited_and_wrong_tokens_lock_nobody_out(clock, app, mails, page):
    app.config["RATE_LIMIT"] = RateLimitItemPerMinute(2)
    assert [page.client.get("/s/wrong").status_code for _ in range(3)] == [404, 404, 429]
    assert [page.client.get(page.path).status_code for _ in range(3)] == [200, 200, 429]
    assert Page(app, link_in(mails.to("Ben"))).status == 200


def test_no_token_reaches_the_log(page, monkeypatch, caplog):
    def fail(context, link, *more):
        raise ValueError(link.token)

    monkeypatch.setattr(page_data, "read_sight", fail)
    token = page.path.removeprefix("/s/")
    assert page.open(page.path).status == 500
    assert ("ValueError" in caplog.text, token in caplog.text + page.response.text) == (True, False)
    record = logging.makeLogRecord({"msg": "Exception while serving %s", "args": (page.path,)})
    assert MaskingFormatter().format(record) == "Exception while serving /s/...-..."


def test_the_links_that_went_to_a_removed_address_are_dead(host, app, mails, page):
    turn, new = mails.to("Ann"), "ann@example.net"
    host.tick(host.tick(turn.reply(f"address add {new}")).to(new).reply("yes"))
    question = host.tick(turn.reply("address remove ann@example.com")).to("Ann")
    fresh = host.tick(question.reply("yes")).of("turn")
    assert (page.open(page.path).status, Page(app, link_in(fresh)).status) == (404, 200)


def test_talk_passes_on_no_code_of_a_link_that_a_scanner_has_wrapped(host, mails, page):
    turn = mails.to("Ann")
    wrapped = f"https://scan.example.net/?u={quote(link_in(turn) + f' [{turn.ticket}]', safe='')}"
    heard = host.tick(turn.reply(f"say Look at {wrapped}")).to("Ben").raw.decode().replace("=\n", "")
    assert "Look at" in heard
    assert [each for each in (turn.ticket, *link_in(turn)[3:].split("-")) if each in heard] == []


def test_deleting_a_player_erases_their_address_from_the_words_of_others(host, mails, page):
    page.press("say", words="Are you still at ben@example.com?")
    host.tick(mails.to("Ann").reply("a1\nno wait, d4\n\nI wrote to ben@example.com about our trip to Rome."))
    host.tick(host.write("Ben", "delete me").of("confirmation").reply("yes"))
    assert b"ben@example.com" not in host.stored()
