"""An incoming message, read: who sent it, which tickets it holds, and the sender's own words."""

import hashlib
import re
from datetime import timedelta
from functools import cached_property
from itertools import groupby

from pbem import codes
from pbem.addresses import addresses_in
from pbem.mail.html_text import html_lines
from pbem.mail.mime import (
    MOST_BYTES,
    MOST_TEXT,
    Headers,
    OverLimit,
    Part,
    leaves,
    split_headers,
    with_line_feeds,
)
from pbem.mail.plain_text import flowed_lines
from pbem.mail.reply_text import own_lines

_MOST_ENCODED = 10 * MOST_TEXT  # past this no transfer encoding leaves it within the limit
_READABLE = ("text/plain", "text/html")
_PASTED_PICTURE = re.compile(r"data:image/[\w+.-]{1,20};base64,[A-Za-z0-9+/=\s]*+")
_STRUCK_OUT = re.compile(r"<(?:s|strike|del)[\s>]|line-through", re.IGNORECASE)
_LOOKS_LIKE_HTML = re.compile(r"\s*+<(?:!doctype html|html|body|div)\b", re.IGNORECASE)
_OFFSET = re.compile(r"\s([+-])(0[0-9]|1[0-4])([0-5][0-9])\b")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


class ParsedMessage:
    """Only the headers are read at first, so a body that is past a limit can still be answered."""

    def __init__(self, raw: bytes, size: int | None = None) -> None:
        """`size` is that of the whole message, if `raw` is only its start."""
        self.raw = with_line_feeds(raw)
        self.size = len(raw) if size is None else size

    @cached_property
    def _head(self) -> tuple[Headers, int]:
        return split_headers(self.raw)

    @property
    def headers(self) -> Headers:
        return self._head[0]

    @property
    def _body(self) -> int:
        return self._head[1]

    @cached_property
    def sender(self) -> str | None:
        """None if `From` names no address, or several."""
        found = {address for value in self.headers.raw("from") for address in addresses_in(value)}
        return found.pop() if len(found) == 1 else None

    @property
    def sender_name(self) -> str:
        return self.headers.text("from").rpartition("<")[0][:100]

    @property
    def recipients(self) -> set[str]:
        values = [value for name in ("to", "cc", "bcc") for value in self.headers.raw(name)]
        return {address for value in values for address in addresses_in(value)}

    @cached_property
    def subject(self) -> str:
        return self.headers.text("subject")[:1000]

    @property
    def message_id(self) -> str | None:
        """Only if it is safe to write into a header of ours."""
        match = _MESSAGE_ID.search(self.headers.first("message-id"))
        return match[0] if match and "=?" not in match[0] else None

    @property
    def utc_offset(self) -> timedelta | None:
        """Where the sender's clock stands. RFC 5322 has -0000 mean that it is not known."""
        match = _OFFSET.search(self.headers.first("date")[:200])
        if match is None or match[0].strip() == "-0000":
            return None
        return timedelta(hours=int(match[2]), minutes=int(match[3])) * int(f"{match[1]}1")

    @property
    def fingerprint(self) -> str:
        """The same for one message delivered twice, by whatever route and with whatever line ends."""
        digest = hashlib.sha256()
        for name in ("from", "message-id", "date", "subject"):
            digest.update(self.headers.first(name).encode() + b"\n")
        if self.size <= MOST_BYTES:
            digest.update(self.raw[self._body :].replace(b"\r", b"").rstrip())
        return digest.hexdigest()

    @cached_property
    def parts(self) -> list[Part]:
        """Raises `OverLimit`."""
        if self.size > MOST_BYTES:
            raise OverLimit("size")
        return leaves(self.raw)

    @property
    def header_tickets(self) -> list[str]:
        replied_to = self.headers.text("in-reply-to")
        return codes.tickets_in_subject(self.subject) + codes.tickets_in_message_ids(replied_to)

    @cached_property
    def tickets(self) -> list[str]:
        """The one that counts comes first: the subject's, then In-Reply-To's, then the body's."""
        found = self.header_tickets + codes.tickets_in_body(self._searchable_text())
        found += codes.tickets_in_message_ids(self.headers.text("references"))
        return list(dict.fromkeys(found))[:500]

    def own_lines(self, marker: str, sent: str = "") -> list[str]:
        """What the sender wrote, without what they quoted of the mail we `sent`. Raises `OverLimit`."""
        lines: list[str] = []
        wrapped = False
        for part, text in self._bodies():
            if part.content_type == "text/html" or _LOOKS_LIKE_HTML.match(text):
                lines += html_lines(text)
            elif part.parameters.get("format", "").lower() == "flowed":
                lines += flowed_lines(text, delete_space=part.parameters.get("delsp", "").lower() == "yes")
            else:
                lines += text.splitlines()
                wrapped = True
            lines.append("")
        return own_lines(lines, marker, sent, wrapped=wrapped)

    def _bodies(self) -> list[tuple[Part, str]]:
        """The parts that a client would show. One with a file's name counts only if there is no other."""
        inline = [part for part in self.parts if part.content_type in _READABLE and not part.is_attachment]
        shown = [part for part in inline if not part.is_named] or inline[:1]
        bodies: list[tuple[Part, str]] = []
        size = 0
        for _, alternatives in groupby(shown, lambda part: part.choice):
            best = _best_of(list(alternatives))
            size += sum(len(text.encode()) for _, text in best)
            if size > MOST_TEXT:
                raise OverLimit("text")
            bodies += best
        return bodies

    def _searchable_text(self) -> str:
        """The text of every part, attached mails and delivery reports too, as far as the limit."""
        try:
            parts = [part for part in self.parts if part.content_type.startswith(("text/", "message/"))]
        except OverLimit:
            return self.raw[self._body : self._body + MOST_TEXT].decode("latin-1")
        texts, room = [], 3 * MOST_TEXT
        for part in parts:
            text = part.text(room)
            texts.append(
                re.sub(r"</?(?:span|b|strong|code|font|wbr)\b[^<>]*+>", "", text).replace("&nbsp;", " ")
            )
            room = max(room - len(part.body), 0)
        return "\n".join(texts)


def _best_of(alternatives: list[Part]) -> list[tuple[Part, str]]:
    """The text, unless it is blank, only points to the HTML, or cannot show what is struck out there."""
    plain = _decoded([part for part in alternatives if part.content_type == "text/plain"])
    pages = [part for part in alternatives if part.content_type == "text/html"]
    text = "".join(text for _, text in plain).strip("\ufeff\u200b\xa0 \t\r\n")
    is_stub = not text or (len(text) < 300 and "HTML" in text)
    if pages and (is_stub or _STRUCK_OUT.search(pages[0].text(MOST_TEXT))):
        return _decoded(pages)
    return plain


def _decoded(parts: list[Part]) -> list[tuple[Part, str]]:
    if sum(len(part.body) for part in parts) > _MOST_ENCODED:
        raise OverLimit("text")
    return [(part, _PASTED_PICTURE.sub("", part.text(_MOST_ENCODED))) for part in parts]
