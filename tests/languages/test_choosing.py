"""Each player reads their own language, and is offered the one that they write in."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape
from itertools import islice
from urllib.parse import parse_qs, urlsplit

import pytest

from pbem.games.registry import load_rules
from pbem.i18n import _, languages, speaking
from pbem.language_names import language_called
from pbem.notices import MARKER
from pbem.operate.demo import play_demo
from pbem.render.formats import moment_in, number
from pbem.spelling import listed
from pbem.times.durations import describe_duration
from pbem.times.zone_names import zones_called
from tests.support.mails import letter
from tests.support.pages import Page, application, link_in
from tests.support.pseudo import pseudo


@pytest.mark.parametrize(
    ("code", "names"),
    [("de", "de DE Deutsch german allemand de-CH"), ("fr", "français Francais Französisch"), (None, "xx 1")],
)
def test_a_language_has_many_names(code, names):
    assert set(map(language_called, names.split())) == {code}


@pytest.mark.parametrize(
    ("zone", "names"),
    [
        (
            "Europe/Berlin",
            "München;Muenchen;MEZ;Mitteleuropäische Zeit;Allemagne;heure d’Europe centrale",
        ),
        ("Europe/Zurich", "Genève;Genf;Zürich;Zuerich;Schweiz;Genève, Suisse"),
        ("Europe/Vienna", "Wien;Vienne;Österreich;Wien, Österreich"),
        ("Europe/Paris", "heure de Paris;France;Lyon"),
        ("Europe/Brussels", "Bruxelles;Brüssel"),
        ("Asia/Kolkata", "Kalkutta"),
    ],
)
def test_a_zone_has_local_names(zone, names):
    assert {name: zones_called(name) for name in names.split(";")} == {
        name: [zone] for name in names.split(";")
    }


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "a, b or c|2 days 3 hours|Fri 8 Jan, 11:00 (Europe/Vienna)|1.5"),
        ("de", "a, b oder c|2 Tage, 3 Stunden|Fr., 8. Jan., 11:00 (Wien)|1,5"),
        ("fr", "a, b ou c|2\xa0jours 3\xa0heures|ven. 8 janv., 11:00 (Vienne)|1,5"),
    ],
)
def test_lists_lengths_times_and_numbers(language, written):
    now = datetime(2027, 1, 8, 10, tzinfo=UTC)
    with speaking(language):
        length, moment = describe_duration(timedelta(hours=51)), moment_in("Europe/Vienna", now, now)
        assert "|".join([listed("abc", "or"), length, moment, number(1.5)]) == written


def test_a_player_chooses_a_language_and_can_go_back_to_the_clubs(host):
    host.set(default_language="Français")
    assert host.write("Ann", "set language Deutsch").to("Ann").language == "de"
    assert (host.player("Ann")["language"], host.player("Ben")["language"]) == ("de", "fr")
    assert "Deutsch" in host.write("Ann", "set").to("Ann").words
    refusal = host.write("Ann", "set language klingon").to("Ann")
    assert (refusal.kind, refusal.language, "français" in refusal.words) == ("refusal", "de", True)
    assert host.write("Ann", "set language auto").to("Ann").language == "fr"


def test_the_operator_names_only_a_language_that_exists(host):
    host.pbem("player", "add", "Eva", "eva@example.com", "--language", "german", "--welcome")
    assert host.tick().to("Eva").language == "de"
    host.set(default_language="klingon")
    assert "default_language cannot be 'klingon'" in host.fails("player", "list")


def test_each_player_at_a_table_reads_their_own(pseudo_language, host, clock):
    host.pbem("player", "set", "Ben", "language", pseudo_language)
    with application(host) as app:
        host.niya("Ann", "Ben")
        turn = host.tick().to("Ann")
        for step in ("a1", "b1"):
            mails = host.tick(turn.reply(step))
            assert pseudo(MARKER) in mails.to("Ben").text
            assert not re.search(r"[\u0400-\u04ff]", mails.to("Ann").text)
            turn = mails.of("turn")
            page = Page(app, link_in(turn))
            assert page.tree.get("lang") == page.response.headers["Content-Language"] == turn.language
            assert page.post(do="nonsense").tree.get("lang") == turn.language
        asked = app.test_client().get("/s/wrong", headers={"Accept-Language": "ru-RU, en;q=0.5, ru;q=0.9"})
        assert (asked.status_code, asked.headers["Content-Language"]) == (404, pseudo_language)


def test_a_digest_and_its_parts_are_in_the_readers_language(pseudo_language, host, wait):
    for setting in (("language", pseudo_language), ("digest", "8")):
        host.pbem("player", "set", "Ann", *setting)
    host.niya("Ann", "Ben"), host.niya("Ann", "Cleo")
    digest = wait(days=1).of("digest")
    assert digest.language == pseudo_language
    assert " the " not in digest.words


def test_a_guest_is_invited_in_the_challengers_language_and_a_stranger_answered_in_the_clubs(host):
    host.set(signup="open", default_language="fr")
    host.pbem("player", "set", "Ann", "language", "de")
    mails = host.write("Ann", "challenge niya zoe@example.com\nchallenge niya Ben")
    assert (mails.to("Zoe").language, mails.to("Ben").language) == ("de", "fr")
    assert host.tick(mails.to("Zoe").reply("accept")).to("Zoe").language == "de"
    assert host.tick(letter("help", From="yan@example.com")).to("Yan").language == "fr"


def test_a_guest_can_set_their_language_and_nothing_else(host):
    invitation = host.write("Ann", "challenge niya zoe@example.com").to("Zoe")
    assert host.tick(invitation.reply("set format text")).to("Zoe").kind == "refusal"
    answer = host.tick(invitation.reply("set language fr")).to("Zoe")
    assert answer.language == host.tick(answer.reply("accept")).to("Zoe").language == "fr"


@pytest.mark.parametrize("language", languages())
def test_an_unmarked_copy_is_cut_at_the_marker_of_any_language(host, language):
    host.niya("Ann", "Ben")
    with speaking(language):
        words = f"a1\n\n{_(MARKER)}\nresign"
    host.tick(host.tick().to("Ann").reply(words, quote=False))
    assert (host.steps(), host.show()["status"]) == (["a1"], "active")


def offers_in(mail):
    return re.findall(r'href="(mailto:[^"]*body=(?:set%20language|[^"]*(?:Sprache|langue))[^"]*)"', mail.html)


@pytest.mark.parametrize(("words", "language"), [("ich nehme a1, danke", "de"), ("je prends a1", "fr")])
def test_a_reply_in_another_language_gets_one_offer_to_switch(host, words, language):
    host.niya("Ann", "Ben")
    mails = host.tick(host.tick().to("Ann").reply(words))
    (link,) = offers_in(mails.to("Ann"))
    assert (mails.to("Ann").language, offers_in(mails.to("Ben"))) == ("en", [])
    assert offers_in(host.tick(mails.to("Ann").reply(words.replace("a1", "d4"))).to("Ann")) == []
    tapped = parse_qs(urlsplit(unescape(link)).query)
    assert host.tick(letter(tapped["body"][0], Subject=tapped["subject"][0])).to("Ann").language == language


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "a1 merci"),
        ("en", "a1\n\nVon meinem iPhone gesendet\nDas ist nicht für Sie"),
        ("de", "board"),
        ("de", "set language fr\nthanks for the game"),
    ],
)
def test_a_stray_word_a_footer_or_an_english_order_gets_no_offer(host, language, words):
    host.pbem("player", "set", "Ann", "language", language)
    host.niya("Ann", "Ben")
    assert offers_in(host.tick(host.tick().to("Ann").reply(words)).to("Ann")) == []


@pytest.mark.slow
def test_the_demo_plays_in_a_language():
    mails = list(islice(play_demo(load_rules("niya"), "fr"), 8))
    assert {mail.message["Content-Language"] for mail in mails if not mail.typed} == {"fr"}
    assert "aide" in [mail.typed.lower() for mail in mails if mail.typed]
