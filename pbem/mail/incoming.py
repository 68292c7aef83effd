"""Read an incoming message: who sent it, which tickets it holds, and the sender's own words."""

import re
from datetime import timedelta
from email.message import Message
from functools import cached_property
from itertools import groupby

from pbem import codes
from pbem.addresses import addresses_in
from pbem.invisible import lines_of
from pbem.mail.decoding import decode_header
from pbem.mail.fingerprint import fingerprint
from pbem.mail.glued_lines import has_glued_lines, unglued
from pbem.mail.html_text import html_lines
from pbem.mail.mime import (
    MOST_BYTES,
    MOST_HEADER_BYTES,
    MOST_TEXT,
    CannotOpen,
    OverLimit,
    Part,
    closed_as,
    parse_headers,
    parse_message,
    split_message,
    text_parts,
    without_smime,
)
from pbem.mail.plain_text import flowed_lines
from pbem.mail.reply_text import own_lines
from pbem.mail.signed import without_pgp_armor

_MOST_WITH_PICTURES = 10 * MOST_TEXT  # Pictures that are pasted into HTML do not count as text.
_START_OF_PAGE = 40_000  # In bytes. This much holds the sender's own words, and never too many tags.
_PGP_MESSAGE = "-----BEGIN PGP MESSAGE-----"
_READABLE = ("text/plain", "text/html")
_PASTED_PICTURE = re.compile(r"data:image/[\w+.-]{1,20};base64,[A-Za-z0-9+/=\s]*+")
_STRUCK_OUT = re.compile(r"<(?:s|strike|del)[\s>]|line-through", re.IGNORECASE)
_LOOKS_LIKE_HTML = re.compile(r"\s*+<(?:!doctype html|html|body|div)\b", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:span|b|strong|code|font|wbr)\b[^<>]*+>")
_OFFSET = re.compile(r"\s([+-])(0[0-9]|1[0-4])([0-5][0-9])\b")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


class ParsedMessage:
    """A message whose body is parsed only on demand, so that one past a limit can still be answered."""

    def __init__(self, raw: bytes, size: int | None = None) -> None:
        """Give the `size` of the whole message if `raw` is only its start."""
        # Old Mac software ends its lines with a carriage return alone.
        self.raw = raw if b"\n" in raw[:MOST_HEADER_BYTES].rstrip() else raw.replace(b"\r", b"\n")
        self.size = len(raw) if size is None else size
        self._fields, self._body = split_message(self.raw)

    @cached_property
    def headers(self) -> Message:
        return parse_headers(self._fields)

    def header(self, name: str) -> str:
        """Return the first header of that name, with its encoded words still encoded, or an empty string."""
        return self.headers.get(name, "")

    def _addresses(self, *names: str) -> set[str]:
        values = [value for name in names for value in self.headers.get_all(name, [])[:10]]
        return {address for value in values for address in addresses_in(value)}

    @cached_property
    def sender(self) -> str | None:
        """Return the address in `From`, or None if it names none or several."""
        found = self._addresses("from")
        return found.pop() if len(found) == 1 else None

    @property
    def other_writers(self) -> set[str]:
        """Return the addresses that a forwarder or a group may have taken out of `From`. None is proven."""
        return self._addresses("reply-to", "x-original-from", "x-original-sender") - {self.sender}

    @property
    def sender_name(self) -> str:
        return decode_header(self.header("from")).rpartition("<")[0][:100]

    @cached_property
    def recipients(self) -> set[str]:
        return self._addresses("to", "cc", "bcc")

    @cached_property
    def subject(self) -> str:
        return decode_header(self.header("subject"))[:1000]

    @property
    def message_id(self) -> str | None:
        """Return the Message-ID, if it is safe to write into a header of ours."""
        match = _MESSAGE_ID.search(self.header("message-id"))
        return match[0] if match and "=?" not in match[0] else None

    @property
    def references(self) -> list[str]:
        """Return the ids of the message's ancestors, oldest first, that are safe to write into a header."""
        found = _MESSAGE_ID.findall(self.header("references") or self.header("in-reply-to"))
        return [each for each in found if "=?" not in each]

    @property
    def utc_offset(self) -> timedelta | None:
        """Return the offset of the sender's clock. In RFC 5322, -0000 means that it is unknown."""
        match = _OFFSET.search(self.header("date")[:200])
        if match is None or match[0].strip() == "-0000":
            return None
        return timedelta(hours=int(match[2]), minutes=int(match[3])) * int(f"{match[1]}1")

    @property
    def fingerprint(self) -> str:
        return fingerprint(self._fields, self.raw[self._body :] if self.size <= MOST_BYTES else b"")

    @cached_property
    def _content(self) -> Message:
        if self.size > MOST_BYTES:
            raise OverLimit("size")
        return without_smime(parse_message(self._fields, self.raw[self._body :]))

    @cached_property
    def parts(self) -> list[Part]:
        """Return the parts that hold text, or raise `OverLimit`."""
        return list(text_parts(self._content))

    @property
    def header_tickets(self) -> list[str]:
        replied_to = decode_header(self.header("in-reply-to"))
        return codes.tickets_in_subject(self.subject) + codes.tickets_in_message_ids(replied_to)

    @cached_property
    def tickets(self) -> list[str]:
        """Return the tickets by precedence: the subject's, In-Reply-To's, the body's, then References'."""
        found = self.header_tickets + codes.tickets_in_body(self._searchable_text())
        found += codes.tickets_in_message_ids(decode_header(self.header("references")))
        return list(dict.fromkeys(found))[:500]

    def own_lines(self, marker: str, sent: str = "") -> list[str]:
        """Return what the sender wrote, without quotes of the mail we `sent`, or raise `CannotOpen`."""
        lines: list[str] = []
        wrapped = False
        for part, text in self._bodies():
            if part.content_type == "text/html" or _LOOKS_LIKE_HTML.match(text):
                lines += html_lines(text)
            elif part.parameters.get("format", "").lower() == "flowed":
                delete_space = part.parameters.get("delsp", "").lower() == "yes"
                lines += unglued(without_pgp_armor(flowed_lines(text, delete_space=delete_space)))
            else:
                lines += unglued(without_pgp_armor(lines_of(text)))
                wrapped = True
            lines.append("")
        if _PGP_MESSAGE in lines:
            raise CannotOpen("encrypted")
        if not any(map(str.strip, lines)) and (cause := closed_as(self._content)):
            raise CannotOpen(cause)
        return own_lines(lines, marker, sent, wrapped=wrapped)

    def _bodies(self) -> list[tuple[Part, str]]:
        """Return the parts that a client would show. One with a file name counts only if it is alone."""
        inline = [part for part in self.parts if part.content_type in _READABLE and not part.is_attachment]
        shown = [part for part in inline if not part.is_named] or inline[:1]
        bodies: list[tuple[Part, str]] = []
        size = 0
        for _, alternatives in groupby(shown, lambda part: part.choice):
            best = _best_alternative(list(alternatives))
            size += sum(len(text.encode()) for _, text in best)
            if size > MOST_TEXT:
                raise OverLimit("text")
            bodies += best
        return bodies

    def _searchable_text(self) -> str:
        """Return the text in which to look for tickets, including attached mails and delivery reports."""
        try:
            parts = self.parts
        except OverLimit:
            return self.raw[self._body : self._body + MOST_TEXT].decode("latin-1")
        texts, room = [], 3 * MOST_TEXT
        for part in parts:
            texts.append(_INLINE_TAG.sub("", part.text(room)).replace("&nbsp;", " "))
            room = max(room - len(part.data), 0)
        return "\n".join(texts)


def _best_alternative(alternatives: list[Part]) -> list[tuple[Part, str]]:
    """Choose the plain text, unless it is a stub or has glued lines, or the HTML strikes words out."""
    plain = _decoded([part for part in alternatives if part.content_type == "text/plain"])
    pages = [part for part in alternatives if part.content_type == "text/html"]
    text = "".join(text for _, text in plain).strip("\ufeff\u200b\xa0 \t\r\n")
    is_stub = not text or (len(text) < 300 and "HTML" in text)
    if pages and (is_stub or _STRUCK_OUT.search(pages[0].text(MOST_TEXT))):
        return _decoded(pages)
    if pages and has_glued_lines(text[:_START_OF_PAGE], html_lines(pages[0].text(_START_OF_PAGE))):
        return _decoded(pages)
    return plain


def _decoded(parts: list[Part]) -> list[tuple[Part, str]]:
    if sum(len(part.data) for part in parts) > _MOST_WITH_PICTURES:
        raise OverLimit("text")
    return [(part, _PASTED_PICTURE.sub("", part.text(_MOST_WITH_PICTURES))) for part in parts]
