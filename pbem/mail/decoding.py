"""Bytes into text. None of this fails: what is wrongly declared is read as well as it can be."""

import binascii
import codecs
import re

# Clients name the narrow charset and send its superset.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "iso2022_jp": "iso2022_jp_ext",
}
_NOT_CHARSETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape", "undefined", "charmap")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BASE64_LINES = re.compile(rb"(?:\s*+[A-Za-z0-9+/=]++[ \t]*+(?:\r?\n|\Z))*+")
_SPACE = b" \t\r\n"
_QUOTED_PRINTABLE = re.compile(rb"=3D|=C2=A0|=E2=80=|=(?:20|0D|0A)\r?\n")
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,40})\?([bq])\?([^?]*+)\?=(?:\s++(?==\?))?", re.IGNORECASE)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def decode_transfer(data: bytes, encoding: str) -> bytes:
    """A gateway may have changed the encoding and left the header, or added a plain footer to base64."""
    lines = _BASE64_LINES.match(data)
    letters = lines[0].translate(None, _SPACE) if lines else b""
    if encoding == "base64" and (len(letters) >= 24 or letters.endswith(b"=")):
        return _from_base64(letters)
    could_be_base64 = len(letters) >= (4 if encoding == "base64" else 16) and len(letters) % 4 == 0
    # "help" is base64 too, but not of any text.
    if could_be_base64 and len(letters) == len(data.translate(None, _SPACE)):
        decoded = _from_base64(letters)
        if decoded.decode(errors="ignore").encode() == decoded:
            return decoded
    if encoding == "quoted-printable" or _QUOTED_PRINTABLE.search(data):
        return binascii.a2b_qp(data)
    return data


def _from_base64(letters: bytes) -> bytes:
    try:
        return binascii.a2b_base64(letters + b"==")
    except binascii.Error:  # cut off one letter into a group
        return binascii.a2b_base64(letters + b"A==")


def decode_text(data: bytes, charset: str = "") -> str:
    if not charset and data.isascii() and b"\0" not in data:  # nearly every header
        return data.decode()
    return _UNSTORABLE.sub("", _decoded(data, _codec(charset)))


def _codec(charset: str) -> str:
    try:
        name = codecs.lookup(charset.strip("'\" ").lower().removeprefix("x-").removesuffix("-i")).name
        b"a".decode(name, "replace")  # refuses hex, zlib and the like
    except (LookupError, ValueError):
        return "cp1252"
    return "cp1252" if name in _NOT_CHARSETS else _SUPERSETS.get(name, name)


def _decoded(data: bytes, codec: str) -> str:
    for mark, marked in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(marked, "replace")
    even, odd = data[:200:2].count(0), data[1:200:2].count(0)
    if not codec.startswith("utf-32") and max(even, odd) > len(data[:200]) // 4:
        codec = "utf-16-be" if even > odd else "utf-16-le"
    elif codec.startswith(("utf-16", "utf-32")) and b"\0" not in data:
        codec = "utf-8"
    # These are valid UTF-8 too. Other text that is valid UTF-8 nearly always is UTF-8.
    if not codec.startswith(("utf-16", "utf-32", "utf-7", "iso2022", "hz")):
        try:
            return data.decode("utf-8-sig")
        except UnicodeError:
            if codec == "utf-8" and not re.search(rb"[\xc2-\xf4][\x80-\xbf]", data):
                codec = "cp1252"
    try:
        return data.decode(codec, "replace")
    except (UnicodeError, RuntimeError):  # the ISO 2022 codecs raise on some escapes even so
        return data.decode("cp1252", "replace")


def decode_header(value: str) -> str:
    """Undo RFC 2047's encoded words."""

    def word(match: re.Match[str]) -> str:
        data = match[3].encode()
        data = _from_base64(data) if match[2] in "bB" else binascii.a2b_qp(data, True)
        return decode_text(data, match[1].partition("*")[0])

    return " ".join(_ENCODED_WORD.sub(word, value).split())
