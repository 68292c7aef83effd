"""An outgoing mail as bytes.

The standard library's generator costs ten times as much, and folds a long In-Reply-To or
List-Unsubscribe into something that no client can read.
"""

import binascii
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from email.header import Header
from email.utils import format_datetime, formataddr
from functools import lru_cache, partial
from urllib.parse import quote

from pbem import codes

_BASE64_LINE = 76
_LONGEST_SUBJECT = 900  # a line of mail may have 998 characters


@dataclass(frozen=True)
class OutgoingMail:
    sender: tuple[str, str]
    """A display name and an address."""
    recipient: tuple[str, str]
    subject: str
    text: str
    html: str | None
    date: datetime
    message_id: str
    kind: str
    game: int | None = None
    in_reply_to: str | None = None
    unsubscribe_code: str | None = None
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """PNGs, by the Content-ID that the HTML knows each by."""
    attachments: Mapping[str, str] = field(default_factory=dict)
    """JSON, by its file's name."""


def compose(mail: OutgoingMail) -> bytes:
    order = codes.unsubscribe_subject(mail.unsubscribe_code) if mail.unsubscribe_code else "stop"
    headers = _headers(
        {
            "From": formataddr(mail.sender),
            "To": formataddr(mail.recipient),
            "Date": format_datetime(mail.date),
            "Message-ID": mail.message_id,
            "In-Reply-To": mail.in_reply_to,
            "References": mail.in_reply_to,
            "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
            "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # not DR or NDR: bounces are wanted
            "List-Unsubscribe": f"<mailto:{quote(mail.sender[1], safe='@')}?subject={order}>",
            "X-PBEM-Kind": mail.kind,
            "X-PBEM-Game": None if mail.game is None else str(mail.game),
            "MIME-Version": "1.0",
        }
    )
    return _subject(mail.subject) + headers + _body(mail)


def _headers(values: Mapping[str, str | None]) -> bytes:
    lines = [f"{name}: {value}" for name, value in values.items() if value is not None]
    if not "".join(lines).isprintable():
        raise ValueError("A header holds a control character.")
    return "\r\n".join([*lines, ""]).encode("ascii")


def _subject(words: str) -> bytes:
    line = " ".join(words.split())
    if not (line.isascii() and line.isprintable()) or len(line) > _LONGEST_SUBJECT:
        line = Header(line, "utf-8", header_name="Subject").encode(linesep="\r\n")
    return f"Subject: {line}\r\n".encode("ascii")


def _body(mail: OutgoingMail) -> bytes:
    body = _text("plain", mail.text)
    if mail.html is not None:
        html = _text("html", mail.html)
        # Inside the HTML alternative, so that a text client does not list them as attachments.
        if images := [_picture(content_id, png) for content_id, png in mail.pictures.items()]:
            html = _multipart("related", html, *images, parameters='; type="text/html"')
        body = _multipart("alternative", body, html)
    files = [
        _file("application/json", content.encode(), f'attachment; filename="{name}"')
        for name, content in mail.attachments.items()
    ]
    return _multipart("mixed", body, *files) if files else body


def _multipart(subtype: str, *parts: bytes, parameters: str = "") -> bytes:
    # Neither quoted-printable nor base64 ever writes "=_", so the boundary cannot occur in a part.
    header = _headers({"Content-Type": f'multipart/{subtype}; boundary="=_{subtype}"{parameters}'})
    delimiter = f"\r\n--=_{subtype}".encode()
    return (delimiter + b"\r\n").join([header, *parts]) + delimiter + b"--\r\n"


def _text(subtype: str, content: str) -> bytes:
    headers = {
        "Content-Type": f'text/{subtype}; charset="utf-8"',
        "Content-Transfer-Encoding": "quoted-printable",
    }
    encoded = binascii.b2a_qp(content.encode().replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    return _headers(headers) + b"\r\n" + encoded.replace(b"\n", b"\r\n")


@lru_cache(maxsize=16)  # a receipt and a turn mail show the same board
def _picture(content_id: str, png: bytes) -> bytes:
    return _file(
        "image/png", png, f'inline; filename="{content_id.partition("@")[0]}.png"', f"<{content_id}>"
    )


def _file(content_type: str, content: bytes, disposition: str, content_id: str | None = None) -> bytes:
    headers = {
        "Content-Type": content_type,
        "Content-Transfer-Encoding": "base64",
        "Content-Disposition": disposition,
        "Content-ID": content_id,
    }
    letters = io.BytesIO(binascii.b2a_base64(content, newline=False))
    lines = iter(partial(letters.read, _BASE64_LINE), b"")
    return b"\r\n".join([_headers(headers), *lines, b""])
