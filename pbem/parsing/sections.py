"""Split a reply for several games into each game's lines, so that each can be read by itself."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from pbem.parsing.chat import read_speech
from pbem.parsing.language_files import either
from pbem.parsing.lines import LONGEST_ORDER, read_line
from pbem.parsing.normalize import plain
from pbem.parsing.translation.candidates import may_open_speech
from pbem.parsing.verbs import SPEECH, Order
from pbem.parsing.vocabulary import Vocabulary

_NEXT_NUMBER = re.compile(r"([,;.]? (?:and )?|[,;])(?=# ?[0-9])")
_SAY_OR_NOTE = re.compile(r"\b(?:say|note)\b", re.IGNORECASE)


@dataclass
class Sections:
    head: list[str] = field(default_factory=list)
    """The lines above the first that names a game."""
    games: dict[int, list[str]] = field(default_factory=dict)
    """Each game's lines, from one that names it to the next that names another, without numbers."""
    unnumbered: list[tuple[int, str]] = field(default_factory=list)
    """The lines that name no game in front, each with the game under which it stands."""
    last: int | None = None
    """The game that was named last."""
    tail: list[str] = field(default_factory=list)
    """The lines below the last that names a game. They are among that game's lines too."""


def split_by_game(lines: Iterable[str], vocabulary: Vocabulary) -> Sections:
    kinds = "|".join(map(re.escape, vocabulary.rules))
    game_word = f"(?:game|{either('games')})"
    number = re.compile(
        rf"[\s*•-]*(?:(?:in|for) )?(?:(?:(?:{game_word}|{kinds}) ?)?[#＃] ?|{game_word} )"
        r"([0-9]{1,9})\b[\s*:,.)–—-]*",
        re.IGNORECASE,
    )
    found = Sections()
    typed = (line for each in lines for line in _unjoined(each, number, vocabulary))
    for line in (piece for each in typed for piece in _pieces(each, number, vocabulary)):
        if match := number.match(line):
            found.last, found.tail, line = int(match[1]), [], line[match.end() :]
        elif (game := _game_inside(line, vocabulary)) is not None:
            found.last, found.tail = game, []
        elif found.last is not None:
            found.tail.append(line)
            found.unnumbered.append((found.last, line))
        if found.last is None:
            found.head.append(line)
        else:
            own = found.games.setdefault(found.last, [])
            # A game's number begins a paragraph, or an earlier `say` would run on into its line.
            own += ["", line] if own and match else [line]
    return found


def orders_in(line: str, vocabulary: Vocabulary) -> Sequence[Order]:
    """Return the orders that a line holds when it is read by itself."""
    found = read_speech(line, vocabulary) or read_line(plain(line), vocabulary) or ()
    return [each for each in found if isinstance(each, Order)]


def _unjoined(line: str, number: re.Pattern[str], vocabulary: Vocabulary) -> list[str]:
    """Part a game's line from a long line above, to which it was joined as if a client had wrapped that.

    Below talk it may really be the end of a sentence, so it gets a question mark and is asked about.
    """
    first, *rest = (line.lstrip() if number.match(line) else line).split("\n")
    lines = [first]
    for row in rest:
        if number.match(row) and (above := orders_in(lines[-1], vocabulary)) and above[-1].verb not in SPEECH:
            lines.append(row)
        elif number.match(row) and orders_in(row, vocabulary):
            lines.append(f"{row}?")
        else:
            lines[-1] += f"\n{row}"
    return lines


def _pieces(line: str, number: re.Pattern[str], vocabulary: Vocabulary) -> Iterator[str]:
    """Cut a line like "#1 a1, #2 b3" before each number. Talk that mentions a game stays whole."""
    start = 0
    for joint in _NEXT_NUMBER.finditer(line) if number.match(line) else ():
        piece = line[start : joint.start()]
        if len(piece) > LONGEST_ORDER or _SAY_OR_NOTE.search(piece) or may_open_speech(piece):
            break
        is_listed = joint[1][0] in ",;" and number.match(piece) and not number.fullmatch(piece)
        if is_listed or orders_in(piece, vocabulary):
            yield piece
            start = joint.end()
    yield line[start:]


def _game_inside(line: str, vocabulary: Vocabulary) -> int | None:
    """Return the game of a line like "Hi, #1 a1". An order like `join 12` heads no lines."""
    games = (o.game for o in orders_in(line, vocabulary) if not vocabulary.syntax[o.verb].takes_number)
    return next((game for game in games if game is not None), None)
