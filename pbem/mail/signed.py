"""Take the text out of signed mail. No signature is checked, since only a ticket proves who wrote."""

import re
from collections.abc import Iterable

from asn1crypto import cms

_MOST_PIECES = 10_000  # The library takes quadratic time to join the pieces of a streamed content.
_PIECE_TAG = b"\x04"
_BEGIN_TEXT = "-----BEGIN PGP SIGNED MESSAGE-----"
_BEGIN_SIGNATURE = "-----BEGIN PGP SIGNATURE-----"
_END_SIGNATURE = "-----END PGP SIGNATURE-----"
_ARMOR_HEADER = re.compile(r"(?:Hash|Charset): |$")


def smime_content(data: bytes) -> bytes | None:
    """Return the MIME entity inside S/MIME's signed data, or None if it is encrypted or damaged."""
    if data.count(_PIECE_TAG) > _MOST_PIECES:
        return None
    try:
        info = cms.ContentInfo.load(data)
        is_signed = info["content_type"].native == "signed_data"
        content = info["content"]["encap_content_info"]["content"].native if is_signed else None
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return content if isinstance(content, bytes) else None


def without_pgp_armor(lines: Iterable[str]) -> list[str]:
    """Return the lines without the frame and the escapes of a cleartext signature (RFC 9580, section 7)."""
    kept, place = [], "outside"
    for line in lines:
        mark = line.rstrip()
        if mark == _BEGIN_TEXT:
            place = "headers"
        elif mark == _BEGIN_SIGNATURE and place != "outside":
            place = "signature"
        elif place == "signature":
            place = "outside" if mark == _END_SIGNATURE else place
        elif place == "outside":
            kept.append(line)
        elif place == "text" or not _ARMOR_HEADER.match(mark):
            place = "text"
            kept.append(line.removeprefix("- "))
    return kept
