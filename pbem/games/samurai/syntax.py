"""Classify the words of a line as tiles, figures, hexes and verbs. This needs no position."""

import re
from functools import lru_cache
from typing import NamedTuple

from pbem.games.samurai.islands import HEXES, TOWNS
from pbem.games.samurai.tiles import EXCHANGE, KINDS, SWAP
from pbem.spelling import one_slip

_FAMILIES = {
    **{name: name for name in (*KINDS, "samurai", "ship", "ronin")},
    **dict.fromkeys(("castle", "helm", "noble"), "helmet"),
    **dict.fromkeys(("boat", "ships"), "ship"),
}
INITIALS = {"h": "helmet", "c": "helmet", "b": "buddha", "r": "rice", "s": "samurai"}
_VERBS = {"keep": "k", "hand": "k", "figure": "f", SWAP: "w", EXCHANGE: "e", "trade": "e", "end": "z"}
_TOWNS = {town.lower(): name for name, town in TOWNS.items()}
_FILLERS = frozenset(
    "on onto at to in into from with for and the my a an".split()
    + "tile tiles figures hex village city put place add lay use".split()
)
_REWRITES = (
    (re.compile(r" (?:end(?: my| the)? turn|done)$"), " end"),
    (re.compile(r"[@=]|(?<=[a-z][0-9])(?=[a-s][0-9])"), " "),
    (re.compile(r"\btile (?:exchange|swap)\b"), SWAP),
    (re.compile(r"\bfigures? (?:exchange|swap)\b|\b(?:exchange|swap) figures\b"), EXCHANGE),
    (re.compile(r"^(?:i'll|i will|i) (?=keep|put|place|swap|exchange)"), ""),
    (re.compile(r"^((?:put|place) (?:a |the |my )?)?([1-4]) ?([a-z]{4,})\b"), r"\3\2"),
    (re.compile(r"\b([a-z]{4,}) ([0-9])\b"), r"\1\2"),
    (re.compile(r"\b([a-z]) ([0-9]{1,2})\b"), r"\1\2"),
    *((re.compile(rf"\b{town} {name}\b|\b{name} {town}\b"), name) for town, name in _TOWNS.items()),
)
_END = re.compile(r"(?:end|finish)(?: of)?(?: my| the)? turn|end|done|pass")
_WORD = re.compile(r"([a-z]+)([0-9]{0,2})")
_COULD_BE_A_STEP = re.compile(r"[0-9]|keep|^figure |swap|exchange|ronin|" + "|".join(_TOWNS))
_FIGURE_LIST = re.compile(r"(?:my )?figures\b(?! (?:exchange|swap))(.*?)((?: and)?(?: then)? auto)?")


class Word(NamedTuple):
    sort: str
    """T is a tile, N a tile or figure without a strength, X a hex, and S either a short tile name or a hex.
    The verbs are k (keep), f (figure), w (swap), e (exchange) and z (end). Anything else is ?."""
    text: str
    strength: str = ""
    meant: str = ""
    """If the word looks like a typo, this is the word that was probably meant."""

    @property
    def written(self) -> str:
        return self.text + self.strength


class FigureList(NamedTuple):
    words: tuple[Word, ...]
    has_auto: bool


def figure_list(text: str) -> FigureList | None:
    """Return what follows the word `figures`, if the text begins with it."""
    match = _FIGURE_LIST.fullmatch(text)
    return FigureList(words_of(match[1]), bool(match[2])) if match else None


def row_l_meant(written: str) -> str:
    """Return the hex of row l that a word like 115 or i15 stands for, or an empty string."""
    meant = f"l{written[1:]}"
    return meant if written[:1] in ("1", "i") and written not in HEXES and meant in HEXES else ""


@lru_cache(maxsize=1024)
def words_of(text: str) -> tuple[Word, ...]:
    if _END.fullmatch(text):
        return (Word("z", "end"),)
    text = text.replace("-", " ")
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return tuple(_classify(word) for word in text.split() if word not in _FILLERS)


def shape_of(words: tuple[Word, ...]) -> str:
    return "".join(word.sort for word in words)


@lru_cache(maxsize=1024)
def _classify(word: str) -> Word:
    match = _WORD.fullmatch(word)
    if match is None:
        return Word("?", word, meant=row_l_meant(word))
    letters, digits = match.groups()
    if len(letters) == 1 and digits:
        return (
            Word("S", letters, digits)
            if letters in INITIALS and digits in "1 2 3 4".split()
            else Word("X", word)
        )
    if word in ("h", "b", "r"):
        return Word("N", INITIALS[word])
    if word in _TOWNS:
        return Word("X", _TOWNS[word])
    if word in _VERBS:
        return Word(_VERBS[word], EXCHANGE if word == "trade" else word)
    if letters in _FAMILIES and len(digits) < 2:
        family = _FAMILIES[letters]
        return Word("T" if digits or family == "ronin" else "N", family, digits)
    near = (known for known in (*_FAMILIES, *_VERBS, *_TOWNS) if len(known) > 3 and one_slip(letters, known))
    return Word("?", letters, digits, meant=next(near, ""))


@lru_cache(maxsize=1024)
def is_step(text: str) -> bool:
    if (listed := figure_list(text)) and listed.has_auto:
        return not listed.words or is_step(" ".join(word.written for word in listed.words))
    if not (_COULD_BE_A_STEP.search(text) or _END.fullmatch(text)):
        return False
    words = words_of(text)
    shape = shape_of(words)
    on_map = any(word.written in HEXES for word in words)
    if shape == "X":  # A lone hex is half a step, unless it is a heading like "Kyoto o12".
        return on_map and len(text) <= 4 and text not in _TOWNS
    if "?" not in shape:
        return bool(on_map or re.search("[TS]|^[wez]$|^fN$|k.", shape))
    if shape.count("?") > 1:
        return False
    odd = words[shape.index("?")]
    if odd.meant in HEXES:  # A number by itself is no step.
        return bool(re.fullmatch(r"f?[TSN]\?|\?T|[we].+|(?:N[XS?])+", shape))
    if odd.meant:  # "nice m8" could be a typo for "rice m8", but it could also be praise.
        return bool(odd.strength or (len(odd.meant) > 4 and on_map) or re.fullmatch(r"k.*|\?[TS]{2,}", shape))
    has_a_tile_shape = bool(odd.strength and on_map and len(odd.text) > 2)
    return bool(re.fullmatch(r"T\?|k[TSwe]+\?[TSwe]*", shape) or (shape == "?X" and has_a_tile_shape))
