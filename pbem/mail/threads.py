"""Make the References of our mails, so that a player's mails of one game form one thread.

Our own Message-IDs hold tickets, so none is ever repeated. Every mail of a game refers instead to the same
root, which is the id of no mail and proves nothing.
"""

import re
import zlib
from collections.abc import Sequence

from pbem import codes

_ROOT = re.compile(r"<pbem-game-[0-9]+-[0-9a-f]{8}@")
_LONGEST = 600  # With a game's root, the header then fits on one line.


def ancestry(references: Sequence[str], message_id: str) -> list[str]:
    """Return the ids that an answer to a message descends from: its References, and then its own id.

    If they are too many, the first and the latest are kept, as RFC 5537 advises.
    """
    kept = [each for each in dict.fromkeys(references) if each != message_id and not _has_ticket(each)]
    room, latest = _LONGEST - len(message_id) - len("".join(kept[:1])), [message_id]
    for each in reversed(kept[1:]):
        if (room := room - len(each) - 1) < 0:
            break
        latest.insert(0, each)
    return [*kept[:1], *latest]


def references(ancestors: Sequence[str], game: int | None, server_address: str) -> list[str]:
    """Return the References of a mail. One about a game has that game's root first, and no other game's."""
    ids = [each for each in ancestors if not _has_ticket(each)]
    if game is None:
        return ids
    # Two clubs may share a domain, so the whole address goes into the root.
    club, domain = zlib.crc32(server_address.encode()), server_address.rpartition("@")[2]
    return [f"<pbem-game-{game}-{club:08x}@{domain}>", *(each for each in ids if not _ROOT.match(each))]


def _has_ticket(message_id: str) -> bool:
    return bool(codes.tickets_in_message_ids(message_id))
