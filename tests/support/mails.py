"""Reads the mails that we send, and writes replies to them."""

import html
import re
import uuid
from email import message_from_bytes, policy
from email.message import EmailMessage
from functools import cache
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

from pbem.games.missing import playable_names
from pbem.games.registry import load_rules, rules_names
from pbem.i18n import _, speaking
from pbem.mail.unmarked_quotes import wording
from pbem.notices import MARKER
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import read_orders
from pbem.render.text import columns

SERVER = "games@example.org"
ANY_GAME = vocabulary([load_rules(name) for name in rules_names()])


def _vocabulary(rules):
    """Return the vocabulary with which a reply is read."""
    return vocabulary([load_rules(rules)]) if rules in playable_names() else ANY_GAME


@cache
def _is_order(line, rules):
    return bool(read_orders([line], _vocabulary(rules)).orders)


class Mail:
    def __init__(self, raw):
        self.raw = raw
        self.message = message_from_bytes(raw, policy=policy.default)
        self.kind = self.message["X-PBEM-Kind"]
        self.language = self.message["Content-Language"]
        self.game = int(self.message.get("X-PBEM-Game", 0))
        self.date = self.message["Date"].datetime
        self.subject = str(self.message["Subject"])
        self.address = self.message["To"].addresses[0].addr_spec
        bodies = (self.message.get_body((form,)) for form in ("plain", "html"))
        self.text, self.html = (each.get_content().replace("\r\n", "\n") if each else "" for each in bodies)
        self.files = {
            part.get_filename(): part.get_content().decode()
            for part in self.message.walk()
            if part.get_content_type() == "application/json"
        }
        self.archives = [
            ZipFile(BytesIO(part.get_content()))
            for part in self.message.walk()
            if part.get_content_type() == "application/zip"
        ]
        self.pictures = {
            part["Content-ID"].strip("<>"): part.get_content()
            for part in self.message.walk()
            if part.get_content_type() == "image/png"
        }
        self.words = " ".join(word for word in self.text.split() if word != "|")
        self.ticket = self.message["Message-ID"].split(".")[1].partition("@")[0]

    def __repr__(self):
        return f"<{self.kind} to {self.address}: {self.subject}>"

    @property
    def rules(self):
        return self.subject.partition(" #")[0].lower() if self.game else None

    @property
    def vocabulary(self):
        return _vocabulary(self.rules)

    @property
    def links(self):
        """Return each link's address and subject, keyed by its body."""
        urls = [urlsplit(html.unescape(url)) for url in re.findall(r'href="([^"]*)"', self.html)]
        queries = [(url.path, parse_qs(url.query, keep_blank_values=True)) for url in urls]
        return {query["body"][0]: (path, query["subject"][0]) for path, query in queries}

    @property
    def parts(self):
        """Return what a mail of several games says of each. A mail of one game is its own only part."""
        _, *found = re.split(r"^== (?:\w+ #(\d+)|Other news)", self.text, flags=re.MULTILINE)
        return [
            Part(self, int(game or 0), text) for game, text in zip(found[::2], found[1::2], strict=True)
        ] or [self]

    def reply(self, words, *, quote=True, **headers):
        """Write `words` above our quoted text. A header that is given as None is left out."""
        quoted = "".join(f"> {line}\n" for line in self.text.splitlines())
        body = f"{words}\n\nOn Monday, {SERVER} wrote:\n{quoted}" if quote else words
        return letter(body, **self.reply_headers | headers)

    @property
    def reply_headers(self):
        return {
            "From": self.address,
            "Subject": f"Re: {self.subject}",
            "In_Reply_To": self.message["Message-ID"],
        }


class Part:
    """One game in a mail of several."""

    def __init__(self, mail, game, text):
        self.mail, self.game, self.words = mail, game, " ".join(text.split())
        self.date, self.address = mail.date, mail.address

    def reply(self, words, **options):
        return self.mail.reply(f"#{self.game} {words}" if self.game else words, **options)


class Mails(list):
    def all_to(self, name):
        return [mail for mail in self if mail.address in (name, f"{name.lower()}@example.com")]

    def to(self, name):
        (mail,) = self.all_to(name)
        return mail

    def of(self, kind):
        (mail,) = [mail for mail in self if mail.kind == kind]
        return mail

    @property
    def kinds(self):
        return sorted((mail.address.partition("@")[0], mail.kind) for mail in self)


def letter(body, subtype="plain", **headers):
    message = EmailMessage(policy.default.clone(max_line_length=998))
    defaults = {"From": "ann@example.com", "To": SERVER, "Message_ID": f"<{uuid.uuid4().hex}@example.com>"}
    for name, value in (defaults | headers).items():
        if value is not None:
            message[name.replace("_", "-")] = value
    message.set_content(body, subtype=subtype)
    return message.as_bytes()


def report(mail, status="5.1.1", action="failed", recipient="ann@example.com", words="User unknown"):
    headers = mail.raw.partition(b"\n\n")[0].decode() if mail else "Subject: something else"
    return (
        "From: Mail Delivery System <MAILER-DAEMON@example.com>\nTo: games@example.org\nSubject: A report\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: text/plain\n\nAbout your mail.\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.com\n\n"
        f"Final-Recipient: rfc822; {recipient}\nAction: {action}\nStatus: {status}\n"
        f"Diagnostic-Code: smtp; {words}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{headers}\n--b--\n"
    ).encode()


class _PageText(HTMLParser):
    """Reads our HTML with the standard parser, so that the check shares no blind spot with pbem's reader."""

    INLINE = "a b bdi code em i img small span strong".split()

    def __init__(self):
        super().__init__()
        self.text, self.in_pre = "", False

    def handle_starttag(self, tag, attrs):
        self.text += "" if tag in self.INLINE else "\n"
        self.in_pre |= tag == "pre"

    def handle_endtag(self, tag):
        self.text += "" if tag in self.INLINE else "\n"
        self.in_pre &= tag != "pre"

    def handle_data(self, data):
        self.text += data if self.in_pre else data.replace("\n", " ")


def visible_lines(source):
    page = _PageText()
    page.feed(source[max(source.find("<body"), 0) :])
    page.close()
    return [" ".join(line.split()) for line in page.text.split("\n") if line.strip()]


def check_manners(mail):
    """Check what must hold for every mail we send. Each mail of each test goes through here."""
    assert not any(part.defects for part in mail.message.walk())
    assert mail.raw.isascii()
    assert mail.message["Auto-Submitted"] in ("auto-generated", "auto-replied")
    assert mail.message["List-Unsubscribe"].startswith(f"<mailto:{SERVER}?subject=")
    assert len(mail.html.encode()) < 90_000
    assert not re.search(
        r"<script|<link|url\(|href=\"(?!mailto:|https://games\.example\.org/s/)|src=\"(?!cid:)", mail.html
    )
    assert len(mail.raw) < 300_000 * (1 if mail.game else 3)  # It may have a picture for each of many games.
    assert set(re.findall(r'<img [^>]*src="cid:([^"]+)"[^>]* alt="[^"]', mail.html)) == set(mail.pictures)
    seen = visible_lines(mail.html)
    assert wording("", mail.html) == wording("", html.escape(" ".join(seen)))
    with speaking(mail.language):
        assert {mail.text.splitlines()[0], *seen[:1]} == {" ".join(_(MARKER).split())}
    assert not mail.html or f'<html lang="{mail.language}">' in mail.html
    if mail.subject != "pbem needs attention":  # a traceback is not wrapped
        assert max(map(columns, mail.text.splitlines())) <= 78
        ours = re.sub(r'"[^"]*"|(?:says|said|note): .*', "Words", mail.text)  # not a player's
        assert not re.findall(r".*(?:[a-z0-9)][.,][A-Z]|,[a-z]|[a-z] [.,] ).*", ours)
    for line in (mail.subject, *mail.text.splitlines(), *seen):
        assert not _is_order(line, mail.rules), line
    if "Ticket" in mail.text:
        assert mail.subject.endswith(f" [{mail.ticket}]")
        assert f"Ticket {mail.ticket}" in mail.text
        assert f"Ticket {mail.ticket}" in (mail.html or mail.text)
