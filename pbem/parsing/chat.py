"""Read `say`, `note` and `organiser`. Their words stay as written, even if a client wraps them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from pbem import codes
from pbem.parsing import hedges
from pbem.parsing.language_files import pattern
from pbem.parsing.lines import LONGEST_ORDER, read_line
from pbem.parsing.normalize import plain, unpunctuated
from pbem.parsing.translation.candidates import may_open_speech, with_speech_in_english
from pbem.parsing.verbs import CLEAR, MOST_TALK, SPEECH, Order, Verb
from pbem.parsing.vocabulary import Fault, Found, Vocabulary
from pbem.spelling import QUOTATION

# A signature's "Organiser of the spring fair" is no letter.
_OPENS = re.compile(
    r"(?:^|; ?|[,.!] )(?:# ?([0-9]{1,9}):? )?"
    r"(say|note|organi[sz]er(?! (?:of|at|and|[|&@/]) ))(?:: ?| )(?=\S)",
    re.IGNORECASE,
)
_VERBS = {verb.value: verb for verb in SPEECH}
_NOT_A_NOTE = re.compile(
    r"confidential|privileged|recipient|\b(?:this|the) (?:e-?mail|message|communication)\b", re.I
)


def may_be_speech(line: str) -> bool:
    """Return whether a normalized line is worth giving to `read_speech`."""
    return "say" in line or "note" in line or "organi" in line or may_open_speech(line)


def read_speech(written: str, vocabulary: Vocabulary) -> list[Found] | None:
    """Return the orders of a line that ends in such words, or None for any other line."""
    line = _unquoted(" ".join(written[: 2 * MOST_TALK].split()))
    english = _OPENS.search(line, 0, LONGEST_ORDER)
    if english and pattern("not_speech").match(line[english.start(2) :].lower()):
        return None  # In French, "organiser" is an everyday verb.
    line = with_speech_in_english(line, english.end() + 2 if english else LONGEST_ORDER, vocabulary)
    match = _OPENS.search(line, 0, LONGEST_ORDER)
    if match is None:
        return None
    before = read_line(plain(line[: match.start()]), vocabulary) if match.start() else []
    verb, text = _VERBS.get(match[2].casefold(), Verb.ORGANISER), as_text(_unquoted(line[match.end() :]))
    if before is None or (match.start() and not before) or not text:  # "Thanks. Say hello to Cleo"
        return None
    if verb is Verb.NOTE and (_NOT_A_NOTE.search(text) or pattern("not_notes").search(text.lower())):
        return None
    if verb is Verb.NOTE and unpunctuated(text.lower()) in (CLEAR, "clear please"):
        text = CLEAR
    games = (each.game if isinstance(each, Order) else each for each in reversed(before))
    game = int(match[1]) if match[1] else next((each for each in games if isinstance(each, int)), None)
    return [*(each for each in before if not isinstance(each, int)), Order(verb, text, game)]


def with_speech_whole(
    lines: Iterable[str], read: Callable[[str], list[Found] | None], is_signed: Callable[[str], bool]
) -> Iterator[str | Fault]:
    """Yield the lines, with wrapped speech joined up again. It never runs on into an order.

    A line feed within one of `lines` marks where a client may have wrapped it.
    """
    speech = ""
    for line in lines:
        pieces = line.split("\n")
        for at, piece in enumerate(pieces):
            if not piece and len(pieces) > 1:
                continue
            if speech and at:
                in_sentence = bool(pieces[at - 1])
                orders = [each for each in read(piece) or () if isinstance(each, Order)]
                if _runs_on(speech, piece, orders, read, in_sentence) and (
                    in_sentence or not is_signed(piece)
                ):
                    speech = f"{speech[: 2 * MOST_TALK]} {piece}"
                    continue
                if in_sentence and not _is_plainly_apart(
                    speech, orders, _verb_of(read(speech[:LONGEST_ORDER]))
                ):
                    yield Fault("runs_on", piece)
            if speech:
                yield speech
            speech = piece if _verb_of(read(piece)) in SPEECH else ""
            if not speech:
                yield " ".join(pieces[at:])
                break
    if speech:
        yield speech


def _runs_on(
    speech: str, piece: str, orders: list[Order], read: Callable[[str], list[Found] | None], in_sentence: bool
) -> bool:
    if piece.lower().startswith(("note ", "note:")) or [each.verb for each in orders] == [Verb.NOTE]:
        return False
    if not in_sentence:
        return read(piece) is None
    # "... I have to / say that": whichever way it was meant, the words go to the same people.
    return not orders or (piece.startswith("say ") and _verb_of(read(speech[:LONGEST_ORDER])) is Verb.SAY)


def _is_plainly_apart(speech: str, orders: list[Order], verb: Verb | None) -> bool:
    """Return whether orders below a full line of speech are surely not its last words.

    A move below a `say` is common. But a note often ends in a move, and talk may end in any other order.
    """
    is_move = verb is Verb.SAY and any(order.verb in (Verb.STEP, Verb.IF) for order in orders[:1])
    return is_move and not hedges.may_go_on(plain(speech[-LONGEST_ORDER:]))


def _verb_of(found: list[Found] | None) -> Verb | None:
    return found[-1].verb if found and isinstance(found[-1], Order) else None


def _unquoted(text: str) -> str:
    return text[1:-1].strip() if QUOTATION.fullmatch(text) else text


def as_text(words: str) -> str:
    """Remove tickets, and any marks that could steer a terminal or the direction of writing."""
    shown = "".join(c for c in words if unicodedata.category(c) not in ("Cc", "Cf", "Co", "Cs"))
    return codes.masked(" ".join(shown.split()))
