"""Decode bodies and headers into text that a database can store. Bad input never raises."""

import email.errors
import email.header
import re

import webencodings

_ENCODED_WORDS = re.compile(r"=\?[ -~]*\?=")


def decode_text(data: bytes, charset: str = "") -> str:
    """Decode as a browser would, but take UTF-8 for ASCII and for a charset that browsers cannot read."""
    encoding = webencodings.lookup(charset) if charset.isascii() else None
    if encoding is None or encoding.name == "replacement" or "ascii" in charset.lower():
        encoding = webencodings.UTF8
    return webencodings.decode(data, encoding)[0].replace("\0", "")


def decode_header(value: str) -> str:
    """Decode the encoded words of RFC 2047. The library is given only ASCII, since it garbles the rest."""
    return " ".join(_ENCODED_WORDS.sub(_decode_words, value).split())


def _decode_words(match: re.Match[str]) -> str:
    try:
        words = email.header.decode_header(match[0])
    except email.errors.HeaderParseError:
        return match[0]
    return "".join(
        word if isinstance(word, str) else decode_text(word, (charset or "").partition("*")[0])
        for word, charset in words
    )
