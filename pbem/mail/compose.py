"""An outgoing mail as bytes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from email import charset, policy
from email.header import Header
from email.message import Message
from email.mime.application import MIMEApplication
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.utils import format_datetime, formataddr
from urllib.parse import quote

from pbem import codes

_UTF8 = charset.Charset("utf-8")
_UTF8.body_encoding = charset.QP
# Folding would turn a long In-Reply-To or List-Unsubscribe into something no client can read.
_POLICY = policy.compat32.clone(max_line_length=998, linesep="\r\n", mangle_from_=False)


@dataclass(frozen=True)
class Outgoing:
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


def compose(mail: Outgoing) -> bytes:
    message = _body(mail)
    message["From"] = formataddr(mail.sender)
    message["To"] = formataddr(mail.recipient)
    subject = " ".join(mail.subject.split())
    message["Subject"] = (
        subject if subject.isascii() else Header(subject, "utf-8", header_name="Subject").encode()
    )
    message["Date"] = format_datetime(mail.date)
    message["Message-ID"] = mail.message_id
    if mail.in_reply_to:
        message["In-Reply-To"] = message["References"] = mail.in_reply_to
    message["Auto-Submitted"] = "auto-replied" if mail.in_reply_to else "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply, RN, NRN"  # not DR or NDR: bounces are wanted
    order = codes.unsubscribe_subject(mail.unsubscribe_code) if mail.unsubscribe_code else "stop"
    message["List-Unsubscribe"] = f"<mailto:{quote(mail.sender[1], safe='@')}?subject={order}>"
    message["X-PBEM-Kind"] = mail.kind
    if mail.game is not None:
        message["X-PBEM-Game"] = str(mail.game)
    return message.as_bytes(policy=_POLICY)


def _body(mail: Outgoing) -> Message:
    body = _part("plain", mail.text)
    if mail.html is not None:
        body = _multipart("alternative", body, _with_pictures(_part("html", mail.html), mail.pictures))
    files = []
    for name, content in mail.attachments.items():
        files.append(MIMEApplication(content.encode(), "json"))
        files[-1].add_header("Content-Disposition", "attachment", filename=name)
    return _multipart("mixed", body, *files) if files else body


def _multipart(subtype: str, *parts: Message) -> Message:
    # Neither quoted-printable nor base64 ever writes "=_", so the boundary cannot occur in a part.
    whole = MIMEMultipart(subtype, boundary=f"=_{subtype}")
    for part in parts:
        del part["MIME-Version"]
        whole.attach(part)
    return whole


def _with_pictures(html: Message, pictures: Mapping[str, bytes]) -> Message:
    """Inside the HTML alternative, so that a text client does not list them as attachments."""
    if not pictures:
        return html
    images = []
    for content_id, png in pictures.items():
        image = MIMEImage(png, "png")
        image["Content-ID"] = f"<{content_id}>"
        image.add_header("Content-Disposition", "inline", filename=f"{content_id.partition('@')[0]}.png")
        images.append(image)
    related = _multipart("related", html, *images)
    related.set_param("type", "text/html")
    return related


def _part(subtype: str, content: str) -> Message:
    part = MIMENonMultipart("text", subtype)
    part.set_payload(content, _UTF8)
    return part
