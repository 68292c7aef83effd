"""A raw message as headers and leaf parts, in time and memory that grow in step with its size.

The standard library's parser holds every line as an object and recurses on nesting, so it
cannot be asked to stop at a limit.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pbem.mail.decoding import decode_header, decode_text, decode_transfer

MOST_BYTES = 40 * 1024 * 1024
MOST_TEXT = 1024 * 1024
MOST_DEPTH = 20
MOST_PARTS = 200
MOST_HEADER_BYTES = 256 * 1024
_LONGEST_VALUE = 16 * 1024

Limit = Literal["size", "text", "depth", "parts"]

_FIELD = re.compile(rb"([!-9;-~]{1,100})[ \t]{0,8}:([^\n]*+(?:\n[ \t][^\n]*+)*+)(?:\n|\Z)")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_PARAMETER = re.compile(r'[;\s]([\w*-]{1,40}) ?= ?(?:"([^"]*)"|([^;\s]*))')


class OverLimit(Exception):
    def __init__(self, limit: Limit) -> None:
        self.limit = limit


class Headers:
    def __init__(self, fields: dict[str, list[bytes]]) -> None:
        self._fields = fields
        self._read: dict[str, list[str]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def raw(self, name: str) -> list[str]:
        """Every value of a field, whose name is given in lower case, unfolded but not decoded."""
        if name not in self._read:
            self._read[name] = [
                " ".join(decode_text(each).split()) for each in self._fields.get(name, [])[:10]
            ]
        return self._read[name]

    def first(self, name: str) -> str:
        return next(iter(self.raw(name)), "")

    def text(self, name: str) -> str:
        return decode_header(self.first(name))

    def parameters(self, name: str) -> tuple[str, dict[str, str]]:
        """The value proper, in lower case, and the parameters after it."""
        value = self.first(name)
        found = {m[1].lower().removesuffix("*0"): m[2] or m[3] or "" for m in _PARAMETER.finditer(value)}
        return re.split(r"[;\s(]", value, maxsplit=1)[0].lower(), found


@dataclass(frozen=True)
class Part:
    headers: Headers
    content_type: str
    parameters: dict[str, str]
    body: memoryview
    choice: int
    """The same for parts that are alternatives to each other, and for no others."""

    @property
    def is_attachment(self) -> bool:
        return self.headers.parameters("content-disposition")[0] == "attachment"

    @property
    def is_named(self) -> bool:
        return any(
            "name" in key for key in self.headers.parameters("content-disposition")[1] | self.parameters
        )

    def text(self, most_bytes: int) -> str:
        encoding = self.headers.parameters("content-transfer-encoding")[0].strip('"')
        data = decode_transfer(bytes(self.body[:most_bytes]), encoding)
        return decode_text(data, self.parameters.get("charset", ""))


def with_line_feeds(raw: bytes) -> bytes:
    """Old Mac software ends its lines with a carriage return alone."""
    return raw if b"\n" in raw[:MOST_HEADER_BYTES].rstrip() else raw.replace(b"\r", b"\n")


def split_headers(raw: bytes, start: int = 0, end: int | None = None) -> tuple[Headers, int]:
    """The headers at `start`, and where their body begins."""
    end = len(raw) if end is None else end
    if raw.startswith((b"\n", b"\r\n"), start):
        return Headers({}), raw.index(b"\n", start) + 1
    stop = min(end, start + (MOST_HEADER_BYTES if start == 0 else _LONGEST_VALUE))
    blank = _BLANK_LINE.search(raw, start, end)
    stop = min(stop, blank.start() + 1) if blank else stop
    fields: dict[str, list[bytes]] = {}
    at = body = start + 3 * raw.startswith(b"\xef\xbb\xbf", start)
    while at < stop:
        if field := _FIELD.match(raw, at, stop):
            fields.setdefault(field[1].decode().lower(), []).append(field[2][:_LONGEST_VALUE])
            at = body = field.end()
        else:  # an mbox's "From " line, or a badly folded one
            at = raw.find(b"\n", at, stop) + 1 or stop
    return Headers(fields), blank.end() if blank and fields else body


def leaves(raw: bytes) -> list[Part]:
    """The parts that hold content, in order. Attached messages stay closed. Raises `OverLimit`."""
    found: list[Part] = []
    seen = 0

    def walk(start: int, end: int, depth: int, choice: int | None) -> None:
        nonlocal seen
        seen += depth > 0
        if seen > MOST_PARTS or depth > MOST_DEPTH:
            raise OverLimit("parts" if seen > MOST_PARTS else "depth")
        headers, body = split_headers(raw, start, end)
        content_type, parameters = headers.parameters("content-type")
        if content_type.startswith("multipart/"):
            before = seen
            inner = start if choice is None and content_type == "multipart/alternative" else choice
            for span in _spans(raw, body, end, parameters.get("boundary", "")):
                walk(*span, depth + 1, inner)
            if seen > before:
                return
        if "/" not in content_type or content_type.startswith("multipart/"):
            content_type = "text/plain"
        found.append(
            Part(
                headers,
                content_type,
                parameters,
                memoryview(raw)[body:end],
                start if choice is None else choice,
            )
        )

    walk(0, len(raw), 0, None)
    return found


def _spans(raw: bytes, start: int, end: int, boundary: str) -> Iterator[tuple[int, int]]:
    """Where each part of a multipart lies. A missing or wrong boundary is taken from the body."""
    mark = b"\n--" + boundary.encode()[:200]
    start = max(start - 1, 0)
    if not boundary or raw.find(mark, start, end) < 0:
        guess = re.search(rb"(\n--\S{1,200})\r?\n(?i:content-)", raw[start : min(end, start + 4096)])
        if not guess:
            return
        mark = guess[1]
    opened = None
    for match in re.compile(re.escape(mark) + rb"(--)?[ \t]{0,80}\r?(?=\n|\Z)").finditer(raw, start, end):
        if opened is not None:
            yield min(opened, match.start()), match.start()
        if match[1]:
            return
        opened = min(match.end() + 1, end)
    if opened is not None:
        yield opened, end
