"""Write an outgoing mail as bytes, with `email.mime`."""

import quopri
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.header import Header
from email.message import Message
from email.mime.application import MIMEApplication
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.policy import compat32
from email.utils import format_datetime, formataddr
from urllib.parse import quote

from pbem import codes

# Clients cannot read a folded In-Reply-To or List-Unsubscribe, so lines are as long as RFC 5322 allows.
_LONGEST_LINE = 998
_POLICY = compat32.clone(linesep="\r\n")


@dataclass(frozen=True)
class OutgoingMail:
    sender: tuple[str, str]
    """The sender and the recipient are each a display name and an address."""
    recipient: tuple[str, str]
    subject: str
    text: str
    html: str | None
    date: datetime
    message_id: str
    kind: str
    language: str = "en"
    game: int | None = None
    in_reply_to: str | None = None
    references: Sequence[str] = ()
    unsubscribe_code: str | None = None
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """Each PNG is keyed by the Content-ID that the HTML refers to."""
    attachments: Mapping[str, str | bytes] = field(default_factory=dict)
    """Each is keyed by its file name, which ends in its type: .json or .zip."""
    reply_to: tuple[str, str] | None = None


def compose(mail: OutgoingMail) -> bytes:
    """Return the mail in ASCII, with CRLF line ends. Raise `ValueError` if a header could inject another."""
    subject = " ".join(mail.subject.split())
    is_plain = subject.isascii() and subject.isprintable()
    order = codes.unsubscribe_subject(mail.unsubscribe_code) if mail.unsubscribe_code else "stop"
    headers = {
        "From": _mailbox(*mail.sender),
        "To": _mailbox(*mail.recipient),
        "Reply-To": mail.reply_to and _mailbox(*mail.reply_to),
        "Date": format_datetime(mail.date),
        "Message-ID": mail.message_id,
        "In-Reply-To": mail.in_reply_to,
        "References": " ".join(mail.references) or None,
        "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # DR and NDR are left out: we want bounces.
        "x-ms-reactions": "disallow",  # Outlook would otherwise mail us each emoji that its user taps.
        "List-Unsubscribe": f"<mailto:{quote(mail.sender[1], safe='@')}?subject={order}>",
        "Content-Language": mail.language,
        "X-PBEM-Kind": mail.kind,
        "X-PBEM-Game": None if mail.game is None else str(mail.game),
    }
    message = _body(mail)
    message["Subject"] = subject if is_plain else _encoded(subject, "Subject")
    for name, value in headers.items():
        if value is not None:
            if not value.replace("\n ", " ").isprintable():
                raise ValueError("A header holds a control character.")
            message[name] = value
    return message.as_string(maxheaderlen=_LONGEST_LINE, policy=_POLICY).encode("ascii")


def _encoded(words: str, header: str) -> str:
    """Return encoded words on folded lines. RFC 2047 allows such a line 76 characters, and a word 75."""
    return Header(words, "utf-8", maxlinelen=76, header_name=header).encode()


def _mailbox(name: str, address: str) -> str:
    # `formataddr` would make one encoded word of a name, however long.
    return formataddr((name, address)) if name.isascii() else f"{_encoded(name, 'From')}\n <{address}>"


def _body(mail: OutgoingMail) -> Message:
    body = _text("plain", mail.text)
    if mail.html is not None:
        html = _text("html", mail.html)
        # Pictures go inside the HTML alternative, so that a text client does not list them as attachments.
        if pictures := [_picture(content_id, png) for content_id, png in mail.pictures.items()]:
            html = _multipart("related", html, *pictures)
            html.set_param("type", "text/html")
        body = _multipart("alternative", body, html)
    files = [_attachment(name, content) for name, content in mail.attachments.items()]
    return _multipart("mixed", body, *files) if files else body


def _multipart(subtype: str, *parts: Message) -> Message:
    # Neither quoted-printable nor base64 ever writes "=_", so the boundary cannot occur in a part.
    return MIMEMultipart(subtype, f"=_{subtype}", parts)


def _text(subtype: str, content: str) -> Message:
    part = MIMENonMultipart("text", subtype, charset="utf-8")
    part["Content-Transfer-Encoding"] = "quoted-printable"
    # `quopri` is several times faster than the encoder that `MIMEText` uses.
    part.set_payload(quopri.encodestring(content.replace("\r\n", "\n").replace("\r", "\n").encode()).decode())
    return part


def _picture(content_id: str, png: bytes) -> Message:
    part = MIMEImage(png, "png")
    part.add_header("Content-Disposition", "inline", filename=f"{content_id.partition('@')[0]}.png")
    part["Content-ID"] = f"<{content_id}>"
    return part


def _attachment(name: str, content: str | bytes) -> Message:
    part = MIMEApplication(content.encode() if isinstance(content, str) else content, name.rpartition(".")[2])
    part.add_header("Content-Disposition", "attachment", filename=name)
    return part
