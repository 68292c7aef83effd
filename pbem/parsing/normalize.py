"""Remove from a line whatever does not change its meaning: case, punctuation and courtesy."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from pbem.parsing.language_files import either, meaning_of
from pbem.spelling import QUOTATION

_KEYBOARD = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\u2192": "->", "\u2194": "<->"}
    | dict.fromkeys("\u3002\u0964\u06d4", ".")
    | dict.fromkeys("\u3001\u060c", ",")
    | dict.fromkeys("\u061f\u00bf\u2753\u2754\u2049", "?")
)
# A Cyrillic or Greek keyboard has letters that look the same as these on the screen.
_LOOKALIKES = str.maketrans("АаВСсΑΒ", "AaBCcAB")
_LOOKALIKE = re.compile(r"(?<!\w)[АаВСсΑΒ](?= ?\d)")
_DOUBTFUL = "🤔❌❎🚫👎⛔🙅🤷🛑✋⏸🔙↩🤦"
_SMILEY = re.compile(r"(?<!\w)[:;=]-?[()dp]+(?!\w)|(?<=\w)[:;]-?[()]+|(?<!\S)<3(?!\w)")
# "?", ">", "|", "~" and the arrow on our links are not removed, since they keep a line from being an order.
_PUNCTUATION = re.compile(r"""[.,;:!"“”„«»()\[\]{}*_+/&¡•「」]|(?<!\w)['-]+|['-]+(?!\w)""")
_ARROW = re.compile(r"(?<=\w) ?(<)?[-=]{1,2}> ?(?=\w)")
_BULLET = re.compile(r"^\d{1,2}[.)] ")

_COURTESY_FIRST = re.compile(rf"(?:{either('thanks', 'greetings', 'openers')}(?: there| all)?[,.!]?(?: |$))*")
_COURTESY_LAST = re.compile(rf"(?:^| )(?:(?:and )?{either('thanks')}|{either('closings')})$")
_MOST_CLOSINGS = 6
_BY_NAME = re.compile(rf"(?:{either('greetings')}|thanks|thank you|cheers|good luck) (?!not?$|but$)[^\W\d]+")
_GREETED = re.compile(rf"^{either('greetings')} [^\W\d]+ ?[,!:]")
_PRAISE = re.compile(rf"(?:^|(?<=[.!] )){either('praise')} ?[.!]+")
_BEFORE_STEP = re.compile(f"{either('step_lead_ins')} ")
_LAUGHTER = re.compile(rf"(?:,? {either('laughs')}[.!]*){{1,3}}$")
_INTERJECTION = re.compile(rf"^(?:{either('interjections')} ?[,.!:]? ){{1,3}}")
_BEFORE_VERB = re.compile(f"{either('order_lead_ins')} ")


def plain(line: str) -> str:
    """Return the line in lower case, with typographic characters undone, and without smileys."""
    if not line.isascii():
        # It is done in pieces, since normalising a long run of accents takes quadratic time.
        pieces = (line[at : at + 200].translate(_KEYBOARD) for at in range(0, len(line), 200))
        line = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)
        line = _LOOKALIKE.sub(lambda match: match[0].translate(_LOOKALIKES), line)
        line = "".join(map(_plain_character, line))
        line = QUOTATION.sub(lambda match: f'"{match[0][1:-1].strip()}"', line)
    if ">" in line:
        line = _ARROW.sub(lambda match: " with " if match[1] else " to ", line)
    return " ".join(_SMILEY.sub(" ", line.lower()).split())


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    if character.isascii():
        return character
    if character in _DOUBTFUL:
        return "?"
    kind = unicodedata.category(character)
    if kind == "Nd":
        return str(unicodedata.digit(character))
    if kind == "Cf" or character == "\ufe0f":
        return ""
    return " " if kind in ("So", "Sk") and character != "\ufffd" else character


def has_picture_of_doubt(written: str) -> bool:
    return any(each in written for each in _DOUBTFUL)


def without_preamble(line: str) -> str:
    """Remove a list's number, a greeting by name, and praise that is a sentence of its own."""
    return _PRAISE.sub("", _GREETED.sub("", _BULLET.sub("", line)).strip()) if " " in line else line


def unpunctuated(text: str) -> str:
    return " ".join(_PUNCTUATION.sub(" ", text).split())


def without_courtesy_first(text: str) -> str:
    return _COURTESY_FIRST.sub("", text, count=1)


def without_courtesy(text: str, names: Collection[str]) -> str:
    """Remove the courtesy from both ends of unpunctuated text, and the sender's `names` from its end."""
    text = without_courtesy_first(text)
    for _attempt in range(_MOST_CLOSINGS):
        rest, _, last = text.rpartition(" ")
        if last in names:
            text = rest
        elif closing := _COURTESY_LAST.search(text, max(len(text) - 48, 0)):
            text = text[: closing.start()]
        else:
            break
    return text


def without_laughter(line: str) -> str:
    return _LAUGHTER.sub("", line)


def without_interjection(line: str) -> str:
    return _INTERJECTION.sub("", line)


def is_courtesy_by_name(text: str) -> bool:
    """Return whether the text is like "thanks bob"."""
    return bool(_BY_NAME.fullmatch(text))


def verb_meant(text: str) -> str | None:
    """Return the verb that is meant by a phrase like "that was me"."""
    return meaning_of(text, "phrases")


def without_lead_in(text: str, *, to_step: bool) -> str:
    """Remove "I'll take" before a step, or "show me the" before another order."""
    match = (_BEFORE_STEP if to_step else _BEFORE_VERB).match(text)
    return text[match.end() :] if match else text
