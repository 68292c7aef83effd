"""Read the words after `challenge` and `open`: which game, with whom, and with which options."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from pbem.spelling import one_slip

_MAILTO = re.compile(r"[<\[(]mailto:[^>\])]*[>\])]")
_UNIT = r"(?:minutes?|mins?|hours?|days?|weeks?|months?)\b"
_OPTION = re.compile(rf"(?<![^ ,])\w+ ?= ?[^ ,@]*(?: (?:{_UNIT}|[0-9]+[dhw]\b))*(?![^ ,])")
_GAME_LAST = re.compile(r"(.+) (?:to|for|at|in) (?:a game of |a round of |play )?(\w+)")
_FILLERS = frozenset(("and", "&", "with", "against", "vs", "vs.", "for", "players", "seats"))
_TALK = frozenset("me you yourself is was are were accepted the a it this that of to on not".split())


@dataclass(frozen=True)
class NewGame:
    rules: str
    words: tuple[str, ...]
    """The opponents, or a number of seats. An address keeps its <brackets>, since a name may precede it."""
    options: tuple[str, ...]


def read_new_game(text: str, known: Collection[str]) -> NewGame:
    """Take the text apart. `known` holds the names of the games."""
    text = re.sub(r'"[^"]*" ?(?=<)', "", _MAILTO.sub("", text))
    options = tuple(_OPTION.findall(text))
    rest = " ".join(_OPTION.sub(" ", text).replace(",", " ").replace("<", " <").split())
    if match := _GAME_LAST.fullmatch(rest):
        rest = rest if rest.split()[0] in known else f"{match[2]} {match[1]}"
    tokens = [token.removeprefix("mailto:") for token in rest.split() if token not in _FILLERS]
    rules = next((token for token in tokens if token in known), tokens[0] if tokens else "")
    if rules:
        tokens.remove(rules)
    return NewGame(rules, tuple(tokens), options)


def names_a_game(wanted: NewGame, known: Collection[str]) -> bool:
    return any(wanted.rules == name or one_slip(wanted.rules, name) for name in known)


def is_meant(wanted: NewGame, known: Collection[str], *, opens: bool) -> bool:
    """Tell an order from talk like "challenge me any time". A wrong game or name is refused later."""
    if '"' in "".join((wanted.rules, *wanted.words)):
        return False
    names_game = names_a_game(wanted, known)
    if opens:
        return len(wanted.words) <= 1 and (names_game or wanted.words in (("2",), ("3",), ("4",)))
    if names_game or wanted.options or any("@" in word for word in (wanted.rules, *wanted.words)):
        return len(wanted.words) <= 8
    return len(wanted.words) <= 2 and _TALK.isdisjoint((wanted.rules, *wanted.words))
