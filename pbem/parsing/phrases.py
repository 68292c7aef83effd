"""Orders of several plain words."""

import re

from pbem.parsing import normalize
from pbem.parsing.verbs import RESPONSES, SHOWS_GAME, SPELLINGS, TAKES_NUMBER, Order, Verb
from pbem.parsing.vocabulary import Vocabulary

CLEAR = "clear"

_FIXED = (
    (re.compile(r"(?:offer|propose) (?:you )?(?:a )?draw\??"), Order(Verb.OFFER, "draw")),
    (re.compile(r"(?:a )?draw ?\?"), Order(Verb.OFFER, "draw", is_sure=False)),
    (re.compile(r"stop watching"), Order(Verb.UNWATCH)),
    (re.compile(r"delete (?:me|my account|account)"), Order(Verb.DELETE, "me")),
    (re.compile(r"if (?:clear|off|none)"), Order(Verb.IF, CLEAR)),
    (re.compile(r"(?:clear|delete) (?:my )?notes?|notes clear"), Order(Verb.NOTE, CLEAR)),
)
_RESPONSE = re.compile(
    r"(accept|decline) (?:the |your |a )?(?:(draw|undo)(?: offer)?|offer|challenge|invitation|rematch)"
)
_NUMBERED = re.compile(r"([a-z]+) (?:(?:game|table|([a-z]+)) )?(?:# ?)?([0-9]{1,9})")
_ABOUT = re.compile(r"(help|standings|ratings) (?:(?:on|with|about|for|in|of) )?(\w+(?: \w+)?) ?\??")
_IN_WORDS = re.compile(
    r"if \w+ (?:plays?|takes?) ([\w ]+?) (?=then|i)(?:then )?(?:i(?:'ll| will)? (?:play|take) )?([\w ]+)"
)
_CONDITION = re.compile(r"(?:^| )if ")


def read_phrase(text: str, vocabulary: Vocabulary) -> Order | None:
    """`text` is unpunctuated, and without courtesy."""
    if " " not in text and "?" not in text:
        return None
    bare = normalize.without_lead_in(text, to_step=False)
    if fixed := next((order for phrase, order in _FIXED if phrase.fullmatch(bare)), None):
        return fixed
    if match := _RESPONSE.fullmatch(bare):
        return Order(Verb(match[1]), match[2] or "")
    if (match := _NUMBERED.fullmatch(bare)) and match[2] in (None, *vocabulary.rules):
        verb = SPELLINGS.get(match[1])
        if verb in (*TAKES_NUMBER, *RESPONSES, *SHOWS_GAME, Verb.REMATCH):
            return Order(verb, game=int(match[3]))
    if (match := _ABOUT.fullmatch(bare)) and match[2] != "me":
        return Order(SPELLINGS[match[1]], match[2])
    if (match := _IN_WORDS.fullmatch(text)) and all(map(vocabulary.is_step, match.groups())):
        return Order(Verb.IF, f"{match[1]} then {match[2]}", is_sure=False)
    steps = conditional_steps(text)
    # A second step that is mistyped is refused by name; "if b3 then I am lost" is talk.
    if steps and vocabulary.is_step(steps[0]) and _may_be_step(steps[1], vocabulary):
        return Order(Verb.IF, text.removeprefix("if "))
    return None


def _may_be_step(text: str, vocabulary: Vocabulary) -> bool:
    first, _, rest = text.partition(" ")
    return (
        not rest
        or vocabulary.is_step(text)
        or (vocabulary.is_step(first) and rest.startswith(("and", "else", "or")))
    )


def conditional_steps(text: str) -> list[str]:
    """The steps of "if A then B if C then D", in order; none if it has not that form."""
    if not text.startswith("if ") or "?" in text:
        return []
    pairs = [each.split(" then ") for each in _CONDITION.split(text)[1:]]
    return [step for pair in pairs for step in pair] if all(len(pair) == 2 for pair in pairs) else []
