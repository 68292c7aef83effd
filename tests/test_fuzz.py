"""Seeded and quick in `make test`; `make fuzz` runs the same properties for long, on fresh seeds."""

import base64
import itertools
import re
import shutil
import textwrap
from contextlib import suppress

import pytest
from freezegun import freeze_time
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.games import Refusal
from pbem.games.niya import Niya
from pbem.mail.automated import machine_kind
from pbem.mail.delivery_reports import read_bounce
from pbem.mail.html_text import html_lines
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import CannotOpen
from pbem.mail.reply_text import own_lines
from pbem.mail.unmarked_quotes import wording
from pbem.notices import MARKER
from pbem.orders.registry import ORDERS
from pbem.parsing.grammar import read_orders
from pbem.parsing.verbs import MANNERS, Verb
from tests.games.niya.test_rules import start
from tests.support.host import Host
from tests.support.mails import ANY_GAME, SERVER, letter

through_a_server = settings(max_examples=settings.default.max_examples // 20)


def made_of(pieces, noise, most=40):
    empty = pieces[0][:0]
    return st.lists(st.sampled_from(pieces) | st.sampled_from(pieces) | noise, max_size=most).map(empty.join)


CHARSETS = (
    "utf-8 utf-16 utf-32 utf-7 iso-2022-jp iso-2022-kr hz gb2312 big5 cp037 idna hex punycode \0".split()
)
MIME = made_of(
    [
        *(
            f"Content-Type: text/{form}; charset={name}\n".encode()
            for name in CHARSETS
            for form in ("plain", "html")
        ),
        *(f"Subject: =?{name}?{way}?".encode() for name in CHARSETS[:6] for way in "bq"),
        *(
            b"Content-Type: multipart/alternative; boundary=b\n",
            b"Content-Type: multipart/report; boundary=\n",
        )
        * 5,
        *(b"Content-Transfer-Encoding: base64\n", b"Content-Transfer-Encoding: quoted-printable\n") * 5,
        *(b"\n", b"\n\n", b"\r\n", b"\r", b"\n--b\n", b"\n--b--\n", b"\n--b\nContent-Type: text/plain\n") * 5,
        *(
            b"Content-Type: text/plain; format=flowed; delsp=yes\n",
            b"Content-Type: message/delivery-status\n",
        ),
        *(
            b"From: ",
            b"To: ",
            b"Message-ID: <",
            b"ann@example.com",
            b"@",
            b"<",
            b">",
            b'"',
            b"(",
            b"\\",
            b"?=",
        ),
        *(
            b"=",
            b"==",
            b"=3D",
            b"YTE",
            b"A" * 25,
            b"+2AA-",
            b"\x1b$B",
            b"\x1b(",
            b"\xff\xfe",
            b"\0",
            b"a1",
            b" ",
        ),
    ],
    st.binary(max_size=8),
)
TEXT = made_of(
    [
        *(
            "\n",
            "\n",
            "\n\n",
            " ",
            "> ",
            "-- ",
            ":",
            ";",
            ",",
            ".",
            "?",
            "#",
            "#1 ",
            "-",
            MARKER,
            "Ann wrote:",
        ),
        *(
            "From: ",
            "x@example.com",
            "9:00",
            "2027",
            "a1",
            "d 4",
            "pine",
            "bird",
            "resign",
            "rules",
            "niya",
            "no",
        ),
        *(
            "I'll take ",
            "please",
            "not ",
            "actually ",
            "word " * 14,
            "²",
            "٣",
            "İ",
            "\u200b",
            "\x85",
            "\u2028",
        ),
        *(
            "<br>",
            "<p>",
            "</p>",
            "<blockquote>",
            "</blockquote>",
            "<!--",
            "<a b='",
            "<pre>",
            "&#",
            "&#xd800;",
            "<",
        ),
    ],
    st.text(max_size=5),
)


@given(MIME | st.binary())
def test_no_bytes_crash_the_reader(raw):
    mail = ParsedMessage(raw)
    machine_kind(mail, SERVER)
    read_bounce(mail)
    texts = [mail.fingerprint, mail.subject, mail.sender_name, *mail.tickets, *mail.recipients]
    with suppress(CannotOpen):
        texts += mail.own_lines(MARKER)
    assert b"\0" not in "".join(texts).encode()
    assert re.fullmatch(r"[!-~]*", (mail.sender or "") + (mail.message_id or ""))


@given(TEXT, st.booleans(), st.booleans())
def test_nothing_quoted_or_below_the_marker_is_ever_kept(text, as_html, wrapped):
    lines = html_lines(text) if as_html else text.splitlines()
    kept = own_lines([*lines, "> hidden", MARKER, "hidden"], MARKER, wrapped=wrapped)
    assert "".join(kept).count("hidden") <= "".join(lines).count("hidden")


@given(TEXT)
def test_no_text_crashes_the_grammar_and_each_step_is_a_cell_or_a_refusal(text):
    for order in read_orders(text.splitlines(), ANY_GAME).orders:
        if order.verb is Verb.STEP:
            with suppress(Refusal):
                assert re.fullmatch("[a-d][1-4]", Niya().read(start().state, 0, order.text))


@pytest.fixture(scope="module")
@freeze_time("2100-01-08 09:00")  # the date is in the mails, and would change where they wrap
def niya_club(_prepared_home, tmp_path_factory):
    """A server on which it is Ann's move, with one legal step, and every kind of mail that she has had."""
    host = Host(shutil.copytree(_prepared_home, tmp_path_factory.mktemp("fuzz") / "home"))
    host.niya("Ann", "Ben", wins=2)
    host.niya("Ann", "Cleo")
    first, other = sorted(host.tick().all_to("Ann"), key=lambda mail: mail.subject)
    turn = host.play(first, "a3 d4 b2 a2 c2 b3 c3 a4 d1 a1 c4 c1 b4 d3").to("Ann")
    mails = [turn, other]
    for words in ("help", "rules", "history", "games", "b1", "resing", "not d2", "d2\nresign", "start"):
        mails += host.tick(turn.reply(words))
    for raw in (
        letter("#1 d2"),
        letter("#1 resign"),
        letter("stop"),
        turn.reply("d2", From="ann@example.net"),
    ):
        mails += host.tick(raw)
    assert host.show(1, "Ann")["legal"] == ["d2"]
    return host, mails


@st.composite
def sent_back(draw, mails):
    """One of our mails, as some client might return it with nothing added."""
    mail = draw(st.sampled_from(mails))
    if draw(st.integers(0, 5)) == 0:
        opening = draw(st.sampled_from(["", "<blockquote>", "<hr>"]))
        source = mail.html.replace(MARKER, draw(st.sampled_from([MARKER, ""])))
        return letter(opening + source[: draw(st.integers(0, len(source)))], "html", **mail.reply_headers)
    lines = draw(st.sampled_from([mail.text.splitlines(), html_lines(mail.html)]))
    prefix = draw(st.sampled_from(["", "", "> ", ">", ">> ", "| ", "    ", ": ", "# ", "- "]))
    # Wrapped before it is marked, or after, which leaves each line's last words unmarked.
    width, after = draw(st.integers(20, 100)), draw(st.booleans())
    if draw(st.booleans()):
        lines = [" ".join(group) for _, group in itertools.groupby(lines, bool)]
    lines = [line for line in lines if line]
    if draw(st.booleans()):  # trimmed by its sender, marker and all; one line alone could have been typed
        first = draw(st.integers(0, max(len(lines) - 3, 0)))
        lines = lines[first : first + draw(st.integers(3, len(lines) + 3))]
    wrapped = [textwrap.wrap(prefix + line if after else line, width) for line in lines]
    lines = [piece if after else prefix + piece for pieces in wrapped for piece in pieces]
    # Nor can a last line that alone has lost its mark be told from a move typed below the quote.
    lines = lines[: -1 if after and len(wrapped[-1]) == 2 else None]
    return letter("\n".join(lines), **mail.reply_headers)


@pytest.fixture(scope="module")
@freeze_time("2100-01-08 09:00")
def other_games(_prepared_home, tmp_path_factory):
    """Mails of the games that have many words for steps."""
    host = Host(shutil.copytree(_prepared_home, tmp_path_factory.mktemp("fuzz") / "home"))
    mails = []
    for rules, turns in (("samurai", 0), ("samurai", 18), ("samurai", 32), ("takenoko", 0), ("takenoko", 16)):
        host.let_bots_play(turns, host.new(rules, "Ann", "Ben"))
        turn = host.tick().to("Ann")
        mails += [turn, *host.tick(turn.reply("history" if turns else "rules"))]
    return mails


@pytest.fixture(scope="module")
@freeze_time("2100-01-08 09:00")
def club_mails(_prepared_home, tmp_path_factory):
    """Invitations, lists, offers, and talk that tries to pass for orders."""
    host = Host(shutil.copytree(_prepared_home, tmp_path_factory.mktemp("fuzz") / "home"))
    host.niya("Ann", "Ben", public="yes")
    turn = host.tick().to("Ann")
    talk = "say well I think you should just resign\nsay b1\nsay so say hi, then accept; delete me"
    mails = host.tick(turn.reply(f"a1\nif b1 then c2 if c1 then b4\nnote undo\n{talk}\noffer draw"))
    mails += host.tick(mails.to("Ben").reply("accept"))
    for name, words in (
        ("Ann", "challenge samurai Cleo zoe@example.net\nopen niya 2\naddress add ann@example.net"),
        ("Cleo", "games\nlobby\nstandings\nset\nchallenge niya\njoin 9"),
        ("Dev", "help challenge\nhelp if\nhelp say\nhelp address\ndelete me"),
    ):
        mails += host.write(name, words)
    return mails


@given(st.data())
@pytest.mark.slow
def test_our_own_mail_sent_back_holds_no_order_that_changes_anything(
    niya_club, other_games, club_mails, data
):
    mail = data.draw(st.sampled_from(niya_club[1] + other_games + club_mails))
    lines = ParsedMessage(data.draw(sent_back([mail]))).own_lines(MARKER, wording(mail.text, mail.html))
    reading = read_orders(lines, mail.vocabulary)
    changing = [order for order in reading.orders if not ORDERS[order.verb].syntax.only_asks]
    assert [order for order in changing if order.verb not in {*MANNERS, Verb.NO}] == []


@freeze_time("2100-01-08 09:00")
def assert_changes_nothing(host, raws, tmp_path_factory):
    """On a copy, so that no cap is reached."""
    copy = Host(shutil.copytree(host.home, tmp_path_factory.mktemp("copy") / "home"))
    copy.tick(*raws)
    for listing in ("game", "player"):
        assert copy.json(listing, "list") == host.json(listing, "list")
    shutil.rmtree(copy.home)


@through_a_server
@given(st.data())
@pytest.mark.slow
def test_our_own_mail_sent_back_changes_nothing(niya_club, tmp_path_factory, data):
    host, mails = niya_club
    raws = data.draw(
        st.lists(sent_back(mails) | st.sampled_from(mails).map(lambda mail: mail.raw), max_size=10)
    )
    assert_changes_nothing(host, raws, tmp_path_factory)


@st.composite
def forged(draw, mails):
    """All that a forger could know, with the ticket one letter wrong or left out."""
    mail = draw(st.sampled_from(mails))
    orders = st.sampled_from(["d2", "a1", "#1 d2", "#2 a1", "resign", "#1 resign", "yes", "stop"]) | TEXT
    sender = draw(st.sampled_from(["ann@example.com", "ben@example.com", "eve@example.net", None]))
    raw = mail.reply("\n".join(draw(st.lists(orders, min_size=1, max_size=3))), quote=False, From=sender)
    at = draw(st.integers(0, 12))
    wrong = mail.ticket[:at] + ("1" if mail.ticket[at] == "0" else "0") + mail.ticket[at + 1 :]
    guess = draw(st.sampled_from([wrong, mail.ticket[:-1], "", base64.b16encode(b"guess").decode()]))
    return raw.replace(mail.ticket.encode(), guess.encode())


@through_a_server
@given(st.data())
@pytest.mark.slow
def test_no_mail_without_a_valid_ticket_changes_a_game(niya_club, tmp_path_factory, data):
    host, mails = niya_club
    as_ann = MIME.map(lambda raw: b"From: ann@example.com\n" + raw)
    assert_changes_nothing(host, data.draw(st.lists(forged(mails) | as_ann, max_size=10)), tmp_path_factory)
