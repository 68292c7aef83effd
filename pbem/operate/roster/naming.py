"""Derive one-word names from the names in a spreadsheet."""

import re
from collections.abc import Iterator
from itertools import count

from pbem.addresses import display_name
from pbem.club.players import names
from pbem.errors import PbemError
from pbem.operate.roster.sheet import SheetRow

_TITLE = re.compile(r"(?:mr|mrs|ms|miss|mx|dr|prof|sir|rev|herr|frau|mme|mlle|jr|sr|phd|ii|iii)\.?,?", re.I)
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|<.*?>|\S*@\S*")
_NO_NAME = re.compile(r"'?[=#].*|n/a|null|none", re.IGNORECASE)  # A formula, its error, or a blank.
_LONGEST_STEM = 20


def words_of(row: SheetRow) -> list[str]:
    """Return the words of the person's name, beginning with the one that they go by."""
    whole = _words(row.name) or _words(display_name(row.address))
    first = _words(row.first_name)
    # Beside "Vorname" or "Prénom", the column "Name" or "Nom" holds the surname.
    rest = _words(row.last_name) or [word for word in whole if word not in first]
    person = [*first, *rest] if first or not whole else whole
    nickname = "".join(_words(row.nickname))
    return [nickname, *person] if nickname else person


def chosen_name(row: SheetRow) -> str | None:
    """Return the name if the row gives it as one word, and so has the first claim to it."""
    words = words_of(row)
    return words[0] if len(words) == 1 or _words(row.nickname) else None


def candidates(row: SheetRow, address: str) -> Iterator[str]:
    """Yield valid names, the best first: Ann, AnnL, AnnLee, Ann2 and so on, then from the address."""
    if words := words_of(row):
        first, surname = (words[0].replace(".", ""), words[-1]) if len(words) > 1 else (words[0], "")
        is_initial = len(first) == 1 and first.isascii()
        best = [first + surname] if is_initial else [first, first + surname[:1], first + surname]
        yield from filter(_is_valid, dict.fromkeys(best))
        if _is_valid(f"{first[:_LONGEST_STEM]}2"):
            yield from (f"{first[:_LONGEST_STEM]}{number}" for number in count(2))
    yield from filter(_is_valid, names.suggested("", address))


def _words(written: str) -> list[str]:
    """Split a name into its words, the given name first, also in "Lee, Ann" and "DUPONT Marie"."""
    if _NO_NAME.fullmatch(written):
        return []
    words = [
        word.strip("\"'\u201c\u201d\u201e\u00ab\u00bb*+-?!;:") for word in _ASIDE.sub(" ", written).split()
    ]
    surname, _, given = " ".join([w for w in words if not _TITLE.fullmatch(w)] or words).partition(",")
    words = [word for word in f"{given} {surname}".replace(",", " ").split() if word[0].isalnum()]
    return sorted(words, key=lambda word: word.isupper() and len(word) > 2 and "." not in word)


def _is_valid(name: str) -> bool:
    try:
        names.check(name)
    except PbemError:
        return False
    return True
