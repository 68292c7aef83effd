"""An outgoing mail as bytes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from email import charset, policy
from email.header import Header
from email.message import Message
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
    html: str
    date: datetime
    message_id: str
    kind: str
    game: int | None = None
    in_reply_to: str | None = None
    unsubscribe_code: str | None = None
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """PNGs, by the Content-ID that the HTML knows each by."""


def compose(mail: Outgoing) -> bytes:
    # Quoted-printable never writes "=_", so this boundary cannot occur in a part.
    message = MIMEMultipart("alternative", boundary="=_pbem")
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
    message.attach(_part("plain", mail.text))
    message.attach(_with_pictures(_part("html", mail.html), mail.pictures))
    return message.as_bytes(policy=_POLICY)


def _with_pictures(html: Message, pictures: Mapping[str, bytes]) -> Message:
    """Inside the HTML alternative, so that a text client does not list them as attachments."""
    if not pictures:
        return html
    related = MIMEMultipart("related", boundary="=_pictures", type="text/html")
    related.attach(html)
    for content_id, png in pictures.items():
        image = MIMEImage(png, "png")
        image["Content-ID"] = f"<{content_id}>"
        image.add_header("Content-Disposition", "inline", filename=f"{content_id.partition('@')[0]}.png")
        related.attach(image)
    for part in (related, *related.get_payload()):
        del part["MIME-Version"]
    return related


def _part(subtype: str, content: str) -> Message:
    part = MIMENonMultipart("text", subtype)
    del part["MIME-Version"]
    part.set_payload(content, _UTF8)
    return part
