"""Tell courtesy, signatures and footers from talk, by a line's shape and its place in the message."""

import re
from enum import Enum, auto

from pbem.parsing import hedges
from pbem.parsing.grammar import Remark
from pbem.parsing.language_files import pattern
from pbem.parsing.normalize import is_courtesy_by_name, plain, unpunctuated
from pbem.parsing.prose import classifier
from pbem.parsing.prose.courtesy import WORD, is_address_to_somebody, is_formula, sentences_of, without_kisses

CONTACT = re.compile(r"\w@\w|https?://|www\.|\w\.(?:com|org|net)\b| \| |\d(?:[ ()./-]{0,2}\d){6}|\b\d{5}\b")

_MOTTO = re.compile(r'["“«„][^"“”\d]{20,200}["”»“] ?[-–—~(]+ ?[A-Z].{1,50}')
RULE = re.compile(r"[-_=*~]{8,}")
_HEADING = re.compile(r"-{4,} ?\w+(?: \w+){0,2} ?-{4,}")
_LOOSE_END = re.compile(r"[+^?]|(?<!\[)\.\.\.(?!\])")
DASHES = "-~–—"
_FULL_NAME, _SHORT_LINE, _LONG_LINE = 3, 6, 18
"""These are counted in words."""
_INITIALS, _USUAL_NAME, _LONG_NAME = 4, 9, 12
"""These are counted in letters."""
_EVEN = 0.5


class Role(Enum):
    COURTESY = auto()
    SIGNATURE = auto()
    FOOTER = auto()
    """A legal notice, a mail program's advertisement, or a signature that its player has confirmed."""
    TALK = auto()


def role_of(remark: Remark, above: Role | None, is_below: bool) -> Role:
    """Return what a line is. `above` is the role of the line before it in its paragraph.

    Only a line that `is_below` all orders can be a signature.
    """
    text, lower = remark.written.strip(), plain(remark.written)
    if not (words := WORD.findall(text)):
        if CONTACT.search(text) or (above is Role.SIGNATURE and not _LOOSE_END.search(lower)):
            return Role.SIGNATURE
        return Role.TALK if any(map(str.isdigit, lower)) or _LOOSE_END.search(lower) else Role.COURTESY
    is_signed = above in (Role.SIGNATURE, Role.FOOTER)
    is_motto = _MOTTO.fullmatch(text) and (remark.opens_paragraph or is_signed)
    is_heading = _HEADING.fullmatch(text) and not hedges.corrects(lower) and not hedges.retracts(lower)
    if _is_device(lower) or (
        is_below and (is_motto or is_heading or _is_legal(lower, len(words), is_signed))
    ):
        return Role.FOOTER
    if pattern("additions").fullmatch(unpunctuated(lower)):
        return Role.TALK
    if _is_courtesy(remark):
        return Role.COURTESY
    if not is_below:
        return Role.COURTESY if is_address_to_somebody(text) else Role.TALK
    return Role.SIGNATURE if _is_signature(remark, above) else Role.TALK


def fits_under_rule(line: str) -> bool:
    """Return whether a line below a row of dashes is short and plain enough to be part of a signature."""
    is_personal = "?" in line or hedges.POSTSCRIPT.match(line) or hedges.corrects(plain(line))
    return len(line.split()) <= _SHORT_LINE and not is_personal


def is_like_full_name(line: str) -> bool:
    """Return whether a line is like "Mark Baker", which is a name if an address follows it."""
    words = line.split()
    is_bare = all(word.isalpha() and word.istitle() for word in words)
    return 1 < len(words) <= _FULL_NAME and is_bare and not hedges.corrects(plain(line))


def words_beside_contacts(line: str) -> list[str]:
    return WORD.findall(" ".join(each for each in line.split() if not CONTACT.search(each)))


def is_capitalised(words: list[str]) -> bool:
    """Return whether the words are written as a name or a title is, like "Head of Sales"."""
    capitals = sum(word[0].isupper() for word in words)
    return capitals > len(words) / 2 and all(word[0].isupper() or len(word) <= 4 for word in words)


def _is_device(line: str) -> bool:
    """Return whether a line is like "Sent from my phone", and not like "sent from my phone by accident"."""
    if not pattern("devices").fullmatch(line.strip(" .*-_()[]")) or hedges.retracts(line):
        return False
    return len(line.split()) <= 4 or classifier.doubt_in_signature(line) < _EVEN


def _is_legal(line: str, words: int, is_signed: bool) -> bool:
    """Return whether a line is legal boilerplate. A single word of that kind is not enough by itself."""
    marks = len(pattern("footers").findall(line))
    if not marks or hedges.POSTSCRIPT.match(line) or (marks < 3 and pattern("own_moves").search(line)):
        return False
    return (
        marks > 1
        or words >= _LONG_LINE
        or (is_signed and words > 2)
        or classifier.doubt_in_signature(line) < _EVEN
    )


def _is_signature(remark: Remark, above: Role | None) -> bool:
    text = without_kisses(remark.written.strip())
    words, lower = WORD.findall(text), plain(text)
    if not words or hedges.POSTSCRIPT.match(text):
        return False
    if CONTACT.search(text):
        return len(words_beside_contacts(text)) <= _SHORT_LINE or " | " in text or is_capitalised(words)
    if (hedges.corrects(lower) or pattern("negations").match(lower)) and not any(map(str.isdigit, text)):
        return False
    if remark.is_signed or above in (Role.SIGNATURE, Role.FOOTER):
        is_brief = len(words) <= _SHORT_LINE and "?" not in text and not text[0].islower()
        return is_brief or is_capitalised(words) or _is_part_of_address(lower)
    if "?" in text or "!" in text:
        return False
    if len(words) == 1 and text.islower() and text[0].isalpha():  # It is as likely slang or a typo.
        return above is Role.COURTESY and text.isalpha() and _is_like_name(text)
    if len(words) == 1:
        return _is_first_name(text, words[0], is_expected=remark.opens_paragraph or above is not None)
    if above is Role.COURTESY or (text[0] in DASHES and remark.opens_paragraph):
        return is_capitalised(words)
    # Where nothing announces a signature, ordinary words are talk even with capitals.
    ordinary = sum(map(classifier.is_ordinary, words)) / len(words)
    return is_capitalised(words) and not text.isupper() and ordinary < (1 if remark.opens_paragraph else 0.5)


def _is_part_of_address(line: str) -> bool:
    """Return whether a line is like "ext. 4471" or "room 12"."""
    label, _, number = unpunctuated(line).partition(" ")
    return number.isdigit() and bool(pattern("addresses").fullmatch(label))


def _is_first_name(text: str, word: str, *, is_expected: bool) -> bool:
    """Return whether a line of one word is a name or initials.

    Right below an order, where no name is expected, it must not be an ordinary word.
    """
    if text[0] in DASHES or (text == word and word.lower() == word.upper() and len(word) <= 2):
        return True  # The second kind is a family name in a script without capitals.
    if len(word) > _LONG_NAME or not (text[-1].isalpha() or len(text) <= 2):
        return False
    if is_expected and (word.istitle() or len(word) <= _INITIALS):
        return True
    return text == word and _is_like_name(word)


def _is_like_name(word: str) -> bool:
    is_ordinary = pattern("no_names").match(word.lower()) or classifier.is_ordinary(word)
    return 1 < len(word) <= _USUAL_NAME and not is_ordinary


def _is_courtesy(remark: Remark) -> bool:
    """Return whether a line is only courtesy. The parser takes any word after "thanks" for a name."""
    if all(map(is_formula, sentences_of(remark.written.strip()))):
        return True
    bare = unpunctuated(plain(remark.written))
    if remark.is_courtesy and is_courtesy_by_name(bare):
        return classifier.doubt_in_signature(bare.split()[-1]) < _EVEN
    return remark.is_courtesy
