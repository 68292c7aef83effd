"""Read the orders that are written in several plain words."""

import re
from dataclasses import replace

from pbem.parsing import normalize
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Vocabulary

_NUMBERED = re.compile(r"([a-z]+) (?:(?:game|table|([a-z]+)) )?(?:# ?)?([0-9]{1,9})")
_IN_WORDS = re.compile(
    r"if \w+ (?:plays?|takes?) ([\w ]+?) (?=then|i)(?:then )?(?:i(?:'ll| will)? (?:play|take) )?([\w ]+)"
)
_CONDITION = re.compile(r"(?:^| )if ")


def read_phrase(text: str, vocabulary: Vocabulary) -> Order | None:
    """Return the order that the text is, if any. It has no punctuation or courtesy left."""
    if " " not in text and "?" not in text:
        return None
    bare = normalize.without_lead_in(text, to_step=False)
    for pattern, order, named in vocabulary.phrases:
        if (match := pattern.fullmatch(bare)) and (not named or vocabulary.knows(named, match[1].split()[0])):
            return replace(order, text=match[1]) if match.lastindex else order
    if (match := _NUMBERED.fullmatch(bare)) and match[2] in (None, *vocabulary.rules):
        verb = vocabulary.spellings.get(match[1])
        if verb and vocabulary.syntax[verb].takes_number:
            return Order(verb, game=int(match[3]))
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
    """Return the steps of "if A then B if C then D" in order, or none if the text has another form."""
    if not text.startswith("if ") or "?" in text:
        return []
    pairs = [each.split(" then ") for each in _CONDITION.split(text)[1:]]
    return [step for pair in pairs for step in pair] if all(len(pair) == 2 for pair in pairs) else []
