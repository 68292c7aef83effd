"""Read steps as people write them: as a cell, as a tile's name, or as both."""

import re
from dataclasses import dataclass, field

from pbem.games import Ambiguous, Illegal, Unreadable
from pbem.games.niya.garden import CELLS, PLANTS, SYMBOLS, tile_name
from pbem.games.niya.state import State
from pbem.i18n import N_
from pbem.spelling import one_slip
from pbem.wording import Wording, all_of

_NAMES = {name: letter for letter, name in (PLANTS | SYMBOLS).items()}
_LETTERS = _NAMES | {f"{name}s": letter for name, letter in _NAMES.items()} | {"poem": "f", "tanzaku": "f"}
_FILLERS = frozenset(("the", "and", "with", "tile", "cell", "on", "at", "blossom", "tree", "leaf", "rising"))
_TOKEN = re.compile(r"\b[a-z][ -]?[0-9]{1,2}\b|\b[1-4][ -]?[a-d]\b|[^\s-]+")
_CELL_LIKE = re.compile(r"[a-z][0-9]|[a-d][0-9]{2}")
_COULD_BE_WHOLE = re.compile(r"[0-9 -]")
_FRAGMENT = re.compile(r"^(and|with)\b|\b(and|with|the|on|at)$")
_HOW = N_("A move is a cell, from a1 to d4, or a tile's plant and symbol.")


@dataclass
class _Words:
    cells: list[str] = field(default_factory=list)
    letters: list[str] = field(default_factory=list)
    """These are the initials of plants, in upper case, and of symbols, in lower case."""
    mistyped: bool = False


def _classify_words(text: str) -> _Words | None:
    """Sort the words into cells and initials. Return None if any word has nothing to do with a move."""
    words = _Words()
    for match in _TOKEN.finditer(text):
        token = match[0].replace(" ", "").replace("-", "")
        if token[::-1] in CELLS:
            words.cells.append(token[::-1])
        elif _CELL_LIKE.fullmatch(token):
            words.cells.append(token)
        elif token in _LETTERS:
            words.letters.append(_LETTERS[token])
        elif token not in _FILLERS:
            meant = next((name for name in _NAMES if one_slip(token, name)), None)
            if meant is None:
                return None
            words.letters.append(_NAMES[meant])
            words.mistyped = True
    words.cells, words.letters = list(dict.fromkeys(words.cells)), sorted(set(words.letters))
    return words


def is_step(text: str) -> bool:
    """Return whether `text` is meant as a move. A lone plant is not, since Iris and Cherry are names too."""
    words = _classify_words(text) if _COULD_BE_WHOLE.search(text) else None
    if words is None or _FRAGMENT.search(text):
        return False
    if words.cells:
        return not words.mistyped or len(words.letters) == 2  # "fun b3" is talk, not a typo for "sun b3".
    return len(words.letters) >= 2 and words.letters[0] in PLANTS and words.letters[-1] in SYMBOLS


def read(state: State, text: str) -> str:
    words = _classify_words(text.lower())
    if words is None or not (words.cells or words.letters):
        raise Unreadable(_HOW)
    for cell in words.cells:
        if cell not in CELLS:
            raise Unreadable(
                N_("There is no cell %(cell)s: the columns are a to d and the rows are 1 to 4."), cell=cell
            )
    named = [cell for cell, tile in zip(CELLS, state.tiles, strict=True) if set(words.letters) <= set(tile)]
    if words.mistyped:
        if len(named) != 1:
            raise Unreadable(_HOW)
        raise Unreadable(
            N_("Did you mean %(tile)s on %(cell)s? If so, send that."),
            tile=_tile_on(state, named[0]),
            cell=named[0],
        )
    if len(words.cells) > 1:
        raise Ambiguous(
            N_("A turn takes one tile, but you named %(cells)s in one line."), cells=all_of(words.cells)
        )
    if not named:
        raise Ambiguous(N_("A turn takes one tile, and a tile has one plant and one symbol."))
    if words.cells:
        (cell,) = words.cells
        if cell not in named:
            raise Ambiguous(
                N_("The tile on %(cell)s is %(tile)s, which is not the one you named."),
                cell=cell,
                tile=_tile_on(state, cell),
            )
        return cell
    if len(named) > 1:
        raise Ambiguous(N_("Four tiles show that. Name both the plant and the symbol, or give the cell."))
    return named[0]


def place_of(step: str) -> int:
    if step not in CELLS:
        raise Illegal(_HOW)
    return CELLS.index(step)


def _tile_on(state: State, cell: str) -> Wording:
    return tile_name(state.tiles[CELLS.index(cell)])
