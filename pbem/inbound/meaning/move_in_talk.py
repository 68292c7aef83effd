"""Find a clear move that shares its line with harmless talk, so that it is played without a question."""

from pbem.inbound.meaning.weigh_moves import reader_for
from pbem.inbound.parse import in_our_words, read_lines, vocabulary_for
from pbem.orders.request import Request
from pbem.parsing.grammar import Reading
from pbem.parsing.prose.asides import account_for
from pbem.parsing.prose.shared_lines import split_at_steps
from pbem.parsing.verbs import Verb

_FIRST_LINES = 6


def with_move_set_apart(request: Request, reading: Reading) -> Reading:
    """Return the message as if its move had a line to itself, but only if it would then be played at once.

    In any other case the reading stays as it is, and a move in it can only be guessed.
    """
    if reading.orders or reading.fault or request.game_id is None:
        return reading
    vocabulary = vocabulary_for(request)
    talk = {each.written for each in reading.remarks if not (each.is_courtesy or each.is_signed)}
    for at, line in enumerate(reading.lines[:_FIRST_LINES]):
        parts = split_at_steps(line, vocabulary) if line in talk else None
        if parts and not in_our_words(request, [line]):
            apart = read_lines(request, [*reading.lines[:at], *parts, *reading.lines[at + 1 :]])
            return apart if _is_clear_move(request, apart) else reading
    return reading


def _is_clear_move(request: Request, reading: Reading) -> bool:
    reader = reader_for(request, request.game_id)
    if reader is None or not all(each.verb is Verb.STEP and each.game is None for each in reading.orders):
        return False
    asides = account_for(reading.remarks, len(reading.orders), request.player.signature or ())
    return reader.is_clear([each.text for each in reading.orders], asides)
