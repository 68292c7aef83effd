"""Write the demo's replies the way that people's mail clients do."""

import html
from datetime import datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid

_POLICY = policy.default.clone(max_line_length=998)


def body_of(mail: EmailMessage, subtype: str) -> str:
    part = mail.get_body((subtype,))
    return str(part.get_content()) if part else ""


def _empty_reply(mail: EmailMessage, now: datetime) -> EmailMessage:
    reply = EmailMessage(_POLICY)
    reply["From"], reply["To"] = mail["To"], mail["From"]
    reply["Subject"] = f"Re: {mail['Subject']}"
    reply["Date"] = format_datetime(now)
    reply["Message-ID"] = make_msgid(domain="example.com")
    reply["In-Reply-To"] = mail["Message-ID"]
    return reply


def _quoted(mail: EmailMessage) -> str:
    lines = "".join(f"> {line}\n" for line in body_of(mail, "plain").splitlines())
    return f"On {mail['Date']}, {mail['From']} wrote:\n{lines}"


def above_the_quote(mail: EmailMessage, words: str, now: datetime) -> EmailMessage:
    reply = _empty_reply(mail, now)
    reply.set_content(f"{words}\n\nSent from my phone\n\n{_quoted(mail)}", cte="quoted-printable")
    return reply


def below_the_quote(mail: EmailMessage, words: str, now: datetime) -> EmailMessage:
    reply = _empty_reply(mail, now)
    reply.set_content(f"{_quoted(mail)}\n{words}\n", cte="quoted-printable")
    return reply


def html_above_an_unmarked_copy(mail: EmailMessage, words: str, now: datetime) -> EmailMessage:
    reply = _empty_reply(mail, now)
    names = (("From", "From"), ("Sent", "Date"), ("To", "To"), ("Subject", "Subject"))
    block = "<br>".join(f"<b>{label}:</b> {html.escape(mail[name])}" for label, name in names)
    typed = "<br>".join(map(html.escape, words.splitlines()))
    content = f"<div>{typed}</div><hr><div>{block}</div>{body_of(mail, 'html')}"
    reply.set_content(content, subtype="html", cte="base64")
    return reply


def tapped_link(mail: EmailMessage, words: str, now: datetime) -> EmailMessage:
    reply = _empty_reply(mail, now)
    del reply["In-Reply-To"]
    reply.set_content(words)
    return reply


CLIENTS = (above_the_quote, html_above_an_unmarked_copy, tapped_link, below_the_quote)
