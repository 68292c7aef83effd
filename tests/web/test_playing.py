"""A move that is tapped on a page is a move like any other."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from pbem.games.chance import Chance
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.registry import load_rules
from tests.support.host import on_both
from tests.support.pages import WEB_URL, Page, link_in


def test_mails_have_no_link_without_web_url(turn):
    assert "/s/" not in turn.text + turn.html


def test_a_turn_mail_links_to_its_page_in_text_and_html(mails):
    url = WEB_URL + link_in(ann := mails.to("Ann"))
    assert url in ann.text.splitlines()
    assert f'href="{url}"' in ann.html
    assert ann.ticket not in url


def test_a_digest_links_to_the_page_of_each_game(clock, host, app, wait):
    host.write("Ann", "set digest 8")
    host.niya("Ann", "Ben"), host.niya("Ann", "Cleo")
    digest = wait(days=1).to("Ann")
    links = [line.removeprefix(WEB_URL) for line in digest.text.splitlines() if line.startswith(WEB_URL)]
    assert digest.kind == "digest"
    assert [Page(app, link).words[:7] for link in links] == ["Niya #1", "Niya #2"]


@pytest.mark.parametrize("url", ["games.example.org", "ftp://example.org", "https://example.org/?a=1"])
def test_a_web_url_that_makes_no_link_is_refused(host, url):
    host.set(web_url=url)
    assert "web_url cannot be read; write it like" in host.fails("run")


@on_both
def test_a_confirmed_move_reaches_the_opponent_and_needs_no_receipt(host, page):
    assert page.form("play") is None
    assert "You took a1" in page.tap("a1").words
    assert "a1: " in "".join(page.tap("Back").links)
    assert host.steps() == []
    assert "We are waiting for Ben" in page.tap("a1").press("play").words
    mails = host.tick()
    assert (mails.kinds, host.steps()) == ([("ben", "turn")], ["a1"])
    host.tick(mails.to("Ben").reply("b1"))
    assert "Ben took b1" in page.open(page.path).words
    assert "Please move by" in page.words or "Move by" in page.words


def test_a_button_pressed_twice_plays_once(host, page):
    form = page.tap("a1").form("play")
    assert [page.post(**form).status for _ in range(2)] == [200, 200]
    assert host.steps() == ["a1"]


def test_a_page_that_a_mail_has_overtaken_plays_nothing(host, mails, page):
    form, address = page.tap("a1").form("play"), page.response.request.url
    host.play(mails.to("Ann"), "b1 a1")
    assert "moved on" in page.post(**form | {"step": "a2"}).words
    assert (page.status, host.steps()) == (409, ["b1", "a1"])
    assert "moved on since you chose" in page.open(address).words
    assert page.form("play") is None


@on_both
def test_when_mail_and_page_race_exactly_one_plays(host, mails, page):
    form = page.tap("a1").form("play")
    host.post(mails.to("Ann").reply("b1"))
    with ThreadPoolExecutor(1) as pool:
        pressed = pool.submit(page.post, **form)
        host.pbem("run")
    assert host.steps() == (["a1"] if pressed.result().status == 200 else ["b1"])


def test_a_bot_answers_at_once_and_its_mail_waits_for_a_player_who_plays_on(clock, host, app):
    host.niya("Ann", "bot-random")
    page = Page(app, link_in(host.tick().to("Ann")))
    for _ in range(2):
        page.tap(host.position().legal(0)[0]).press("play")
        assert host.tick() == []
    assert len(host.steps()) == 4
    clock.tick(timedelta(minutes=6))
    assert host.tick().kinds == [("ann", "turn")]


def test_a_post_that_plays_nothing_puts_no_turn_mail_off(host, app, mails):
    ben = Page(app, link_in(mails.to("Ben")))
    Page(app, link_in(mails.to("Ann"))).tap("a1").press("play")
    ben.post(do="return").press("say", words="Hm")
    assert host.tick().to("Ben").kind == "turn"


def test_a_seat_is_taken_back_from_the_caretaker(host, page):
    host.sql("UPDATE seat SET auto = 'kept', bot_due_at = '2020-01-01' WHERE number = 0")
    assert "Tap any tile" in page.open(page.path).press("return").words
    assert host.log() == [("return", 0)]


def test_a_draw_is_shown_only_after_its_post_and_the_turn_can_end_by_mail(clock, host, app):
    host.new("takenoko", "Ann", "Ben")
    page = Page(app, link_in(host.tick().to("Ann")))
    before = page.tap("Draw plots").response.text
    assert page.open("?prompt=1&step=plot&step=irrigate&tap=place+green").form("play")["step"] == ["plot"]
    host.arrange(pile=host.position().state.pile[::-1])
    assert page.open(page.path).tap("Draw plots").response.text == before
    assert "Tap one of the plots that you drew" in page.press("play").words
    clock.tick(timedelta(minutes=6))
    step = host.position().legal(0)[0]
    host.tick(host.tick().to("Ann").reply(f"{step}\nirrigate"))
    assert host.steps()[:3] == ["plot", step, "irrigate"]


def test_a_set_up_can_be_left_to_a_bot(host, app):
    host.new("samurai", "Ann", "bot-random")
    page = Page(app, link_in(host.tick().to("Ann")))
    assert "Tap a tile to see where it can go" in page.tap("Leave my set-up").press("auto").words


def test_talk_goes_both_ways_and_keeps_the_chosen_step(host, app, mails, page):
    host.tick(mails.to("Ben").reply("say Good luck"))
    chosen = page.tap("a1").response.request.full_path
    said = app.test_client().post(chosen, data=page.form("say") | {"words": "You too"})
    assert "Ben says: Good luck You said: You too" in page.open(said.location).words
    assert page.form("play")["step"] == ["a1"]
    assert "Ann says: You too" in host.tick().to("Ben").words


def test_a_muted_players_talk_is_not_on_the_page(host, mails, page):
    ann, ben = mails.to("Ann"), mails.to("Ben")
    host.tick(ben.reply("say Gooseberry"), ann.reply("mute Ben"), ben.reply("say Raspberry"))
    assert "berry" not in page.open(page.path).words
    host.tick(ann.reply("unmute Ben"))
    assert ("Gooseberry" in page.open(page.path).words, "Raspberry" in page.words) == (True, False)


def test_refused_talk_stays_in_its_box(host, page):
    page.press("say", words="if a1 then b1")
    assert (page.status, page.form("say")["words"], host.tick()) == (409, ["if a1 then b1"], [])


@pytest.mark.parametrize(
    ("label", "action", "status"), [("Agree", "accept", "finished"), ("Play on", "decline", "active")]
)
def test_an_offer_is_answered_by_a_choice_and_a_confirmation(host, mails, page, label, action, status):
    host.tick(mails.to("Ben").reply("offer draw"))
    assert page.open(page.path).form(action) is None
    assert "offers a draw" not in page.tap(label).press(action).words
    assert host.show()["status"] == status


def test_earlier_turns_can_be_stepped_through(host, mails, page):
    host.play(mails.to("Ann"), "a1 b1")
    assert "Ben took" not in page.open(page.path).tap("Step back").words
    assert "before turn 2." in page.words
    assert page.response.text.count("taken by") == 1
    assert "taken by" not in page.tap("Earlier").response.text
    assert page.tap("Later", "Later").response.text.count("taken by") == 2


def test_only_a_link_that_has_moved_leads_on_to_the_next_game(host, page):
    host.niya("Ann", "Cleo")
    assert page.post(do="next").words.startswith("Niya #1")
    assert page.tap("a1").press("play").press("next").words.startswith("Niya #2")


def test_a_plug_in_is_played_from_its_legal_steps(host, app):
    host.new("tricks", "Ann", "bot-random", "bot-random")
    page = Page(app, link_in(host.tick().to("Ann")))
    while legal := host.position().legal(0):
        page.tap(legal[0])
        while not page.form("play"):
            page.tap("end")
        page.press("play")
    assert "The scores are" in page.words


@pytest.mark.parametrize("name", ["samurai", "takenoko"])
def test_every_legal_step_has_taps_that_lead_to_it_alone(name):
    rules, chance = load_rules(name), Chance("taps", name)
    position = Position.start(rules, read_options(rules, {}).own, 3, "taps")
    while position.to_move and position.steps < 250:
        seat = position.to_move[0]
        legal = position.legal(seat)
        ways = [
            (step, tuple(tap.name for tap in way)) for step, way in rules.taps(position.view(seat), legal)
        ]
        names = {way for _, way in ways}
        assert ({step for step, _ in ways}, len(names)) == (set(legal), len(ways))
        assert not any(way[:length] in names for way in names for length in range(len(way)))
        position, _ = position.play(seat, chance.choice(legal))


def test_a_game_whose_rules_are_missing_still_has_a_page(host, mails, page):
    host.play(mails.to("Ann"), "a1 b1")
    host.sql("UPDATE game SET rules = 'gone'")
    host.call("run")
    assert "The game is paused" in page.open("?turn=1").words


def test_an_opening_hand_is_tapped_in_one_sitting(host, app):
    host.new("samurai", "Ann", "Ben", figures="random")
    page, tiles = Page(app, link_in(host.tick().to("Ann"))), ("helmet4", "rice4", "ship1", "ship1", "ronin")
    assert "We are waiting for Ben" in page.tap(*tiles).press("play").words
    assert sorted(host.position().state.hands[0]) == sorted(tiles)
