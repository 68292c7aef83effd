"""Accounting for the lines beside the orders: courtesy, signature, footer or talk, and whether harmless."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from pbem.games.registry import rules_names
from pbem.parsing import hedges
from pbem.parsing.grammar import Remark
from pbem.parsing.language import pattern
from pbem.parsing.normalize import plain, unpunctuated
from pbem.parsing.prose import classifier

DOUBT_CUT = 0.3
"""Talk beside a move is plainly harmless only below this probability of doubt."""
LIKELY_DOUBT = 0.6
"""This is the cut for a signature, and beside an order that is easily put right."""

_SENTENCE_END = re.compile(r"(?<=[.!?。！？]) +(?=\S)")
_CLAUSE_END = re.compile(r"[,.!?;:。、！¡¿]+| -+ ")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_CONTACT = re.compile(r"\w@\w|https?://|www\.|\w\.(?:com|org|net)\b| \| |\d(?:[ ()./-]{0,2}\d){6}|\b\d{5}\b")
_STREET = re.compile(r"^\s*\d{1,5}\w? [A-Z][\w.]* [A-Z]")
_MOTTO = re.compile(r'["“«„][^"“”\d]{20,200}["”»“] ?[-–—~(]+ ?[A-Z].{1,50}')
_POSTSCRIPT = re.compile(r"\W*(?:p\.? ?p?\.? ?[sd]\b|edit\b|nb\b|update\b)", re.IGNORECASE)
_LOOSE_END = re.compile(r"[+^?]|\.\.\.|…")
_SHORT_LINE = 6


class Role(Enum):
    COURTESY = auto()
    SIGNATURE = auto()
    FOOTER = auto()
    """A legal notice, a mail program's advertisement, or a signature that its player has confirmed."""
    TALK = auto()


@dataclass(frozen=True)
class Aside:
    remark: Remark
    role: Role
    is_set_apart: bool
    """It stands below the last order, with a blank line or a signature between them."""

    @property
    def text(self) -> str:
        return self.remark.written.strip()

    @property
    def sentences(self) -> list[str]:
        """The sentences that are more than courtesy."""
        if self.role in (Role.COURTESY, Role.FOOTER):
            return []
        return [each for each in _SENTENCE_END.split(self.text) if not _is_formula(each)]

    @property
    def games_named(self) -> set[int]:
        """The games that talk names by number. A number in a signature is part of an address."""
        return games_named(self.text) if self.role is Role.TALK else set()

    @property
    def looks_like_footer(self) -> bool:
        return bool(_CONTACT.search(self.text) or pattern("footers").search(plain(self.text)))

    @property
    def digest(self) -> str:
        return _digest(self.text)


def account_for(remarks: Sequence[Remark], orders: int, confirmed: Collection[str] = ()) -> list[Aside]:
    """Give each remark its role. `confirmed` holds the digests of the player's known signature."""
    asides: list[Aside] = []
    is_set_apart = False
    for at, remark in enumerate(remarks):
        is_below = remark.orders_above == orders and bool(orders or at)
        is_next = (
            asides and not remark.opens_paragraph and remarks[at - 1].orders_above == remark.orders_above
        )
        if is_below and _digest(remark.written) in confirmed:
            role = Role.FOOTER
        else:
            role = _role_of(remark, asides[-1].role if is_next else None, is_below)
        is_set_apart |= is_below and (remark.opens_paragraph or role is Role.SIGNATURE)
        asides.append(Aside(remark, role, is_set_apart))
    return asides


def is_doubtful(aside: Aside, cut: float, *, foreign: bool = True) -> bool:
    """Return whether the line may correct, doubt or continue an order, or is in no language that we know."""
    if aside.role is not Role.FOOTER and hedges.retracts(plain(aside.text)):
        return True
    if aside.role is Role.SIGNATURE:  # The classifier has nothing to say about names and addresses.
        words = _WORD.findall(" ".join(each for each in aside.text.split() if not _CONTACT.search(each)))
        is_sentence = _known_share(words) > 0.6 and (len(words) == 1 or not _is_capitalised(words))
        return is_sentence and len(words[0]) > 1 and classifier.doubt_in(" ".join(words)) >= LIKELY_DOUBT
    return any(
        hedges.retracts(plain(each)) or (foreign if _is_foreign(each) else classifier.doubt_in(each) >= cut)
        for each in aside.sentences
    )


def may_be_signature(aside: Aside) -> bool:
    """Return whether a line that we asked about can be trusted from now on, if the order is confirmed."""
    if not aside.is_set_apart or _POSTSCRIPT.match(aside.text) or hedges.retracts(plain(aside.text)):
        return False
    known = (each for each in aside.sentences if not _is_foreign(each))
    return aside.role is Role.SIGNATURE or all(classifier.doubt_in(each) < LIKELY_DOUBT for each in known)


def games_named(line: str) -> set[int]:
    """Return the numbers in words like "#12" and "game 12", but not in a postal address."""
    if not any(map(str.isdigit, line)) or _STREET.search(line):
        return set()
    lower, kinds = plain(line), "|".join(rules_names())
    found = re.finditer(rf"(?:# ?|\bgame |^(?:{kinds}) (?=[0-9]+(?:[:,]|$)))([0-9]{{1,9}})\b", lower)
    before = (
        (match, unpunctuated(lower[max(match.start() - 20, 0) : match.start()]).split()[-1:])
        for match in found
    )
    return {int(match[1]) for match, word in before if not pattern("addresses").fullmatch("".join(word))}


def clauses_of(text: str) -> list[str]:
    """Return the normalized parts of the text between its commas and stops."""
    return [clause for part in _CLAUSE_END.split(plain(text)) if (clause := unpunctuated(part))]


def is_salute(clause: str) -> bool:
    return bool(pattern("thanks", "greetings", "closings", "salutes", "praise").fullmatch(clause))


def _role_of(remark: Remark, above: Role | None, is_below: bool) -> Role:
    text, lower = remark.written.strip(), plain(remark.written)
    words = _WORD.findall(text)
    if not words:
        is_number = any(map(str.isdigit, lower)) and not _CONTACT.search(text)
        is_talk = is_number or _LOOSE_END.search(lower)
        if above is Role.SIGNATURE or _CONTACT.search(text):
            return Role.SIGNATURE
        return Role.TALK if is_talk else Role.COURTESY
    is_motto = _MOTTO.fullmatch(text) and (remark.opens_paragraph or above in (Role.SIGNATURE, Role.FOOTER))
    if _is_device(lower) or (is_below and (is_motto or _is_legal(lower, len(words), above))):
        return Role.FOOTER
    if remark.is_courtesy or all(map(_is_formula, _SENTENCE_END.split(text))):
        return Role.COURTESY
    if not is_below:
        return (
            Role.COURTESY
            if len(words) <= 2 and text.istitle() and text.endswith(",") and _are_names(words)
            else Role.TALK
        )
    return Role.SIGNATURE if _is_signature(remark, words, above) else Role.TALK


def _is_device(line: str) -> bool:
    return bool(pattern("devices").fullmatch(line.strip(" .*-_()[]"))) and not (
        hedges.retracts(line) or hedges.corrects(line)
    )


def _is_legal(line: str, words: int, above: Role | None) -> bool:
    """Return whether a line is legal boilerplate. A short one must have more than a single such word."""
    marks = len(pattern("footers").findall(line))
    is_personal = _POSTSCRIPT.match(line) or (marks < 2 and pattern("own_moves").search(line))
    return not is_personal and (marks > 1 or (marks == 1 and (words > _SHORT_LINE or above is not None)))


def _is_signature(remark: Remark, words: list[str], above: Role | None) -> bool:
    text = remark.written.strip()
    if _POSTSCRIPT.match(text) or (
        hedges.corrects(plain(text)) and not _CONTACT.search(text) and above is None
    ):
        return False
    if _CONTACT.search(text) and len(words) <= 4 * _SHORT_LINE:
        return True
    if remark.is_signed or above in (Role.SIGNATURE, Role.FOOTER):
        return (len(words) <= _SHORT_LINE and "?" not in text) or _is_capitalised(words)
    if "?" in text or "!" in text:
        return False
    if len(words) > 1:
        return _is_capitalised(words) and (not text.isupper() or above is Role.COURTESY)
    if text[0] in "-~–—":
        return True
    if text.isalpha() and text.lower() == text.upper() and len(text) <= 2:  # A family name in Chinese script.
        return True
    is_name = not words[0].islower() and len(words[0]) <= (12 if words[0].istitle() else 4)
    return (
        is_name and (remark.opens_paragraph or above is not None) and (text[-1].isalpha() or len(text) <= 2)
    )


def _is_capitalised(words: list[str]) -> bool:
    """Return whether the words are written as a name or a title is, like "Head of Sales"."""
    capitals = sum(word[0].isupper() for word in words)
    return capitals > len(words) / 2 and all(word[0].isupper() or len(word) <= 3 for word in words)


def _is_formula(sentence: str) -> bool:
    """Return whether a sentence is only salutes and the names after them, like "Love, Margaret"."""
    parts = [words for part in _CLAUSE_END.split(sentence) if (words := part.split())]
    if len(parts) > _SHORT_LINE or any(map(str.isdigit, sentence)) or not (parts and _is_saluting(parts[0])):
        return False
    return all(_is_saluting(words) or (len(words) <= 2 and _are_names(words)) for words in parts[1:])


def _is_saluting(words: list[str]) -> bool:
    """Return whether the words are a salute, or two with an "and", and then perhaps a name."""
    for count in range(min(len(words), 3)):
        cut = len(words) - count
        salutes = pattern("additions").split(unpunctuated(plain(" ".join(words[:cut]))), maxsplit=1)
        is_whole = is_salute(unpunctuated(plain(" ".join(words[:cut]))))
        if (is_whole or all(is_salute(each.strip()) for each in salutes)) and _are_names(words[cut:]):
            return True
    return False


def _are_names(words: list[str]) -> bool:
    is_hedged = pattern("retractions", "corrections", "reservations", "hedges").search(
        " ".join(words).lower()
    )
    return all(word[0].isupper() or not plain(word) for word in words) and not is_hedged


def _is_foreign(sentence: str) -> bool:
    """Return whether too few of the words are known. Names within the sentence are not counted."""
    first, *others = _WORD.findall(sentence) or [""]
    words = [first, *(word for word in others if not word.istitle())]
    return not first or _known_share(words) <= 0.5 - 0.01 * (len(words) <= 2)


def _known_share(words: list[str]) -> float:
    return sum(map(classifier.is_known, words)) / max(len(words), 1)


def _digest(line: str) -> str:
    return hashlib.sha256(" ".join(line.lower().split()).encode(errors="replace")).hexdigest()[:16]
