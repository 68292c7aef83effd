"""What we write is what the standard library reads."""

import re
from dataclasses import replace
from email import message_from_bytes, policy
from email.header import decode_header, make_header

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.mail.outgoing import OutgoingMail, compose
from tests.support.host import START

MAIL = OutgoingMail(
    sender=("pbem", "games@example.org"),
    recipient=("Zoë", "zoe@example.com"),
    subject="Niya #1",
    text="text\n",
    html="<p>html</p>",
    date=START,
    message_id="<pbem.1@example.org>",
    kind="turn",
)
TRICKY = st.sampled_from(["\n", "\r", " ", "\t", "=", ".", "\n--=_alternative\n", "From ", "é", "x" * 70])
TEXTS = st.lists(TRICKY | st.text(max_size=5), max_size=30).map("".join)


def read(mail):
    raw = compose(mail)
    assert raw.isascii()
    assert all(len(line) <= 998 and line.splitlines() in ([line], []) for line in raw.split(b"\r\n"))
    message = message_from_bytes(raw, policy=policy.default)
    assert not any(part.defects for part in message.walk())
    return message


@given(TEXTS, TEXTS, st.binary(max_size=200))
@pytest.mark.slow
def test_every_part_comes_back_whole(text, html, png):
    def with_line_feeds(words):
        return words.replace("\r\n", "\n").replace("\r", "\n")

    message = read(
        replace(MAIL, text=text, html=html, pictures={"a@pbem": png}, attachments={"r.json": text})
    )
    plain, page, picture, record = (part for part in message.walk() if not part.is_multipart())
    assert with_line_feeds(plain.get_content()) == with_line_feeds(text)
    assert with_line_feeds(page.get_content()) == with_line_feeds(html)
    assert (picture.get_content(), picture["Content-ID"]) == (png, "<a@pbem>")
    assert (record.get_content(), record.get_filename()) == (text.encode(), "r.json")


@pytest.mark.parametrize("subject", ["a\r\nBcc: eve@example.net", "Zoë " * 80, "word " * 300, "a\x1b[2J"])
def test_a_subject_stays_one_header(subject):
    message = read(replace(MAIL, subject=subject))
    assert (message["Subject"], message["Bcc"]) == (" ".join(subject.split()), None)
    assert message["To"].addresses[0].display_name == "Zoë"


@pytest.mark.parametrize("words", ["Zoë" + "e" * 200, "Жанна " * 20 + "Ж", "山" * 24])
def test_an_encoded_word_has_at_most_75_characters(words):
    mail = replace(
        MAIL, subject=words, sender=(words, "games@example.org"), recipient=(words, "z@example.com")
    )
    assert max(map(len, re.findall(rb"=\?\S+\?=", compose(mail)))) <= 75
    message = message_from_bytes(compose(mail))
    assert str(make_header(decode_header(message["To"]))) == f"{words} <z@example.com>"
    assert read(mail)["Subject"] == words


def test_no_other_header_can_hold_a_line_break():
    with pytest.raises(ValueError, match="control character"):
        compose(replace(MAIL, in_reply_to="<a@example.net>\r\nBcc: eve@example.net"))
