"""Detect by fixed words that a line doubts, withdraws or runs on into an order. None can cause one."""

import re

from pbem.parsing.language_files import pattern
from pbem.parsing.normalize import plain, unpunctuated
from pbem.parsing.verbs import Verb
from pbem.spelling import one_slip

POSTSCRIPT = re.compile(r"\W*(?:p[. -]{0,2}p?\.? ?[sd]\b|edit\b|nb\b|update\b)", re.IGNORECASE)
_LONGEST_AFTERTHOUGHT = 200


def runs_on(line: str) -> bool:
    """Return whether a line of talk breaks off in mid-doubt, like "I would never play" above "b3"."""
    if not line or pattern("commitments").search(line):
        return False
    return bool(pattern("plans").search(line) or (_ends_in("dangling", line) and _has("hedges", line)))


def dangles(line: str) -> bool:
    """Return whether a line ends in a word like "for", other than in "I will go for"."""
    return _ends_in("dangling", line) and not pattern("commitments").search(line)


def may_go_on(line: str) -> bool:
    """Return whether the last sentence of a line could take a step as its next word."""
    sentence = re.split(r"[.!?] ", line)[-1]
    is_open = sentence.endswith(",") or _ends_in("dangling", sentence) or _ends_in("open_ended", sentence)
    return is_open or _has("hedges", sentence)


def manner_asked(line: str) -> Verb | None:
    """Detect a line like "just a preview, please", next to which no step may simply be played."""
    words = _bare(pattern("past_previews").sub("", line)).split()
    if any(word == "preview" or (word[0] == "p" and one_slip(word, "preview")) for word in words):
        return Verb.PREVIEW
    if _has("previews", line):
        return Verb.PREVIEW
    if words[:1] == [Verb.AUTO] and len(words) <= 3:
        return Verb.AUTO
    return Verb.HOLD if _has("keep_open", line) else None


def retracts(line: str) -> bool:
    """Return whether a line withdraws the order beside it in so many words."""
    return _has("retractions", line)


def corrects(line: str) -> bool:
    """Return whether a line has a word like "oops" or "instead"."""
    return _has("corrections", line) or "*" in line


def is_afterthought(written: str) -> bool:
    """Return whether a line below a signature was likely added by hand, as "PS" and "Oops" show."""
    line = plain(written[:_LONGEST_AFTERTHOUGHT])
    opens_so = POSTSCRIPT.match(line) or pattern("corrections").match(line)
    return bool(opens_so) or (retracts(line) and not pattern("footers").search(line))


def qualifies(line: str) -> bool:
    """Return whether a line has any word that denies, corrects or only supposes. No name has one."""
    return corrects(line) or any(_has(key, line) for key in ("retractions", "reservations", "hedges"))


def _has(key: str, line: str) -> bool:
    return bool(pattern(key).search(_bare(line)))


def _ends_in(key: str, line: str) -> bool:
    words = line.removesuffix(":").split()
    return any(pattern(key).fullmatch(" ".join(words[-count:])) for count in (1, 2))


def _bare(line: str) -> str:
    return unpunctuated(line.replace("?", " "))
