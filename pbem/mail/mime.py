"""Parse a raw message with the `email` package, within our limits on hostile mail."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from email.parser import BytesFeedParser, BytesHeaderParser
from email.policy import Compat32
from email.utils import collapse_rfc2231_value
from typing import Literal, cast

from pbem.mail.decoding import decode_text
from pbem.mail.signed import smime_content

MOST_BYTES = 40 * 1024 * 1024
MOST_TEXT = 1024 * 1024
MOST_DEPTH = 20
MOST_PARTS = 200
MOST_HEADER_BYTES = 256 * 1024
_MOST_LINES = 1_200_000  # The parser keeps an object for each. 40 MB of base64 has half as many.
_MOST_FIELDS = 10_000  # The parser searches a multipart's fields again for each of its parts.
_LONGEST_VALUE = 16 * 1024
_LONGEST_MIME_VALUE = 1000  # Splitting parameters takes quadratic time.
_CHUNK = 64 * 1024

_SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")

_FIELD = re.compile(rb"^([!-9;-~]{1,100})[ \t]{0,8}:([^\n]*+(?:\n[ \t][^\n]*+)*+)\n?", re.MULTILINE)
_BLANK_LINE = re.compile(rb"\n\r?\n")


class CannotOpen(Exception):
    """We cannot get at the words of a message. `cause` names the refusal that tells its sender why."""

    def __init__(self, cause: Literal["size", "text", "depth", "parts", "encrypted", "winmail"]) -> None:
        self.cause = cause


class OverLimit(CannotOpen):
    """The message is past one of our limits."""


class _PlainHeaders(Compat32):
    """Gives each header as one line of bounded length. `policy.default` raises on some real headers."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        longest = _LONGEST_MIME_VALUE if name.lower().startswith("content-") else _LONGEST_VALUE
        return name, " ".join(decode_text(value[:longest].encode("ascii", "surrogateescape")).split())


@dataclass(frozen=True)
class Part:
    """A part that holds text. An attached message is one part, made of its headers and its text."""

    content_type: str
    parameters: dict[str, str]
    data: bytes
    is_attachment: bool
    is_named: bool
    choice: int
    """Parts have the same number if they are alternatives to each other."""

    def text(self, most_bytes: int) -> str:
        return decode_text(self.data[:most_bytes], self.parameters.get("charset", ""))


def split_message(raw: bytes) -> tuple[list[tuple[bytes, bytes]], int]:
    """Return the header fields, and where the body begins. Stored fingerprints depend on both.

    A broken line among the fields is skipped, where the `email` package would begin the body.
    """
    if raw.startswith((b"\n", b"\r\n")):
        return [], raw.index(b"\n") + 1
    start = 3 if raw.startswith(b"\xef\xbb\xbf") else 0
    blank = _BLANK_LINE.search(raw)
    end = min(blank.start() + 1 if blank else len(raw), MOST_HEADER_BYTES)
    if not (matches := list(_FIELD.finditer(raw[start:end]))):
        return [], start
    fields = [(match[1], match[2][:_LONGEST_VALUE]) for match in matches]
    return fields, blank.end() if blank else start + matches[-1].end()


def parse_headers(fields: list[tuple[bytes, bytes]]) -> Message:
    return BytesHeaderParser(policy=_PlainHeaders()).parsebytes(_header_block(fields))


def _header_block(fields: list[tuple[bytes, bytes]]) -> bytes:
    return b"".join(b"%s: %s\n" % (name, b" ".join(value.split())) for name, value in fields) + b"\n"


def parse_message(fields: list[tuple[bytes, bytes]], body: bytes) -> Message:
    """Parse what `split_message` found. Raise `OverLimit` as soon as the body passes a limit."""
    if body.count(b"\n") + body.count(b"\r") - body.count(b"\r\n") > _MOST_LINES:
        raise OverLimit("text")
    parts: list[Message] = []

    def new_part() -> Message:
        _check_limits(parts)
        parts.append(Message(_PlainHeaders()))
        return parts[-1]

    parser = BytesFeedParser(new_part, policy=_PlainHeaders())
    try:
        parser.feed(_header_block(fields))
        for start in range(0, len(body), _CHUNK):
            parser.feed(body[start : start + _CHUNK])
        message = parser.close()
    except (TypeError, ValueError):  # The library raises these on malformed RFC 2231 parameters.
        return Message()
    _check_limits(parts)
    return message


def without_smime(message: Message) -> Message:
    """Return what a message that is signed with S/MIME holds, and any other message as it is."""
    if first_word(message.get_content_type()) not in _SMIME:
        return message
    if len(data := _content(message)) > MOST_TEXT:
        raise OverLimit("text")
    if (content := smime_content(data)) is None:
        return message
    fields, body = split_message(content)
    return parse_message(fields, content[body:])


def closed_as(message: Message) -> Literal["encrypted", "winmail"] | None:
    """Return the kind of the first part that may hold the sender's words in a form that we cannot open."""
    for part in message.walk():
        content_type = first_word(part.get_content_type())
        if content_type in (*_SMIME, "multipart/encrypted", "application/pgp-encrypted"):
            return "encrypted"
        if content_type.endswith("ms-tnef") or parameters_of(part).get("name", "").lower() == "winmail.dat":
            return "winmail"
    return None


def _check_limits(parts: list[Message]) -> None:
    """Check the parts that the parser has made so far, of which the first is the whole message."""
    if len(parts) - 1 > MOST_PARTS or any(len(part) > _MOST_FIELDS for part in parts if part.is_multipart()):
        raise OverLimit("parts")
    newest, depth = parts[:1], 0
    while newest and (newest := _children(newest[-1])):
        depth += 1
    if depth > MOST_DEPTH:
        raise OverLimit("depth")


def _children(message: Message) -> list[Message]:
    return cast(list[Message], message.get_payload()) if message.is_multipart() else []


def first_word(value: str) -> str:
    """Return a header's value in lower case, without its parameters and comments."""
    return re.split(r"[;\s(]", value, maxsplit=1)[0].lower()


def parameters_of(message: Message, header: str = "content-type") -> dict[str, str]:
    try:
        return {key.lower(): collapse_rfc2231_value(value) for key, value in message.get_params([], header)}
    except (TypeError, ValueError):
        return {}


def text_parts(message: Message, choice: int | None = None) -> Iterator[Part]:
    """Yield the parts that hold text, in order. A multipart without parts counts as plain text."""
    content_type = first_word(message.get_content_type())
    if content_type.startswith("multipart/") and message.is_multipart():
        if choice is None and content_type == "multipart/alternative":
            choice = id(message)
        for child in _children(message):
            yield from text_parts(child, choice)
    elif content_type.startswith(("text/", "message/", "multipart/")):
        parameters = parameters_of(message)
        keys = {*parameters, *parameters_of(message, "content-disposition")}
        yield Part(
            content_type="text/plain" if content_type.startswith("multipart/") else content_type,
            parameters=parameters,
            data=_content(message),
            is_attachment=first_word(message.get("content-disposition", "")) == "attachment",
            is_named="name" in keys or "filename" in keys,
            choice=choice or id(message),
        )


def _content(message: Message) -> bytes:
    """Return a part's decoded body, or the headers and bodies of the parts within it."""
    pieces = [cast(bytes | None, message.get_payload(decode=True)) or b""]
    for child in _children(message):
        pieces += [f"{name}: {value}\n".encode() for name, value in child.items()]
        pieces += [b"\n", _content(child)]
    return b"".join(pieces)
