"""Notice that a player writes in another language than they read."""

from contextlib import suppress
from itertools import takewhile

from pbem.club.players import language_offers
from pbem.inbound.parse import own_lines
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import CannotOpen
from pbem.orders.request import Request
from pbem.parsing.language_files import language_of, pattern
from pbem.parsing.normalize import plain

_MOST_LINES, _MOST_CHARACTERS = 12, 300


def note_language(request: Request, message: ParsedMessage) -> None:
    """Judge by the first lines. A footer does not count, since a phone or an employer has written it."""
    with suppress(CannotOpen):
        lines = [plain(line[:_MOST_CHARACTERS]) for line in own_lines(request, message)[:_MOST_LINES]]
        typed = takewhile(lambda line: not pattern("devices", "footers").search(line), lines)
        language_offers.note_written(request.context, request.player, language_of(typed))
