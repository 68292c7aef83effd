"""Identify a message, so that one which is delivered twice is processed once.

Fingerprints are stored, so the result for given bytes must never change.
"""

import codecs
import hashlib

_BYTE_ORDER_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def fingerprint(fields: list[tuple[bytes, bytes]], body: bytes) -> str:
    """Hash four header fields and the body, ignoring what differs between routes and line ends."""
    digest = hashlib.sha256()
    for wanted in (b"from", b"message-id", b"date", b"subject"):
        value = next((value for name, value in fields if name.lower() == wanted), b"")
        digest.update(" ".join(_decode(value).replace("\0", "").split()).encode() + b"\n")
    digest.update(body.replace(b"\r", b"").rstrip())
    return digest.hexdigest()


def _decode(value: bytes) -> str:
    """Decode a header value by the rules under which the stored fingerprints were made."""
    for codec, marks in _BYTE_ORDER_MARKS.items():
        if value.startswith(marks):
            return value.decode(codec, "replace")
    even, odd = value[:200:2].count(0), value[1:200:2].count(0)
    if max(even, odd) > len(value[:200]) // 4:
        return value.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return value.decode("utf-8-sig")
    except UnicodeError:
        return value.decode("cp1252", "replace")
