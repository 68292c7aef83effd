"""Orders that take words of their own, which may hold punctuation. What the words mean is settled later."""

import re
from collections.abc import Collection

from pbem.durations import NUMBER_WORDS
from pbem.orders import words
from pbem.orders.table import SETTINGS, Order, Verb
from pbem.spelling import one_slip

_SET = re.compile(r"set (?:my )?(auto[ -]claim|time[ -]zone|quiet hours|[a-z]+)\b(?: to\b| ?[=:])? ?(.*)")
# Not "vacation was lovely".
_TIME = re.compile(
    r"(?:(?:game )?# ?([0-9]{1,9}):? )?(vacation|extend):? (?:for |by |of )?"
    rf"((?:[0-9]|(?:until|till?|to|through|from|starting|next|this|off|end|over|stop|cancel|an? [hdwm]\w+"
    rf"|{'|'.join(NUMBER_WORDS)})\b).*)"
)
_AWAY = re.compile(
    r"(?:(?:i'm|i am|i'll be|i will be) )?(?:going |away )?on (?:vacation|holiday) (?:for )?"
    r"((?:[0-9]|(?:until|till?|from|an? [dwm]\w+|next)\b).*)"
)
_KEYS = {"autoclaim": "autoclaim", "timezone": "timezone", "quiethours": "quiet"}
_MOST_WORDS = 8
_MARKS = " .,!\"'()*"


def read_with_arguments(clause: str, names: Collection[str]) -> Order | None:
    """`clause` is plain. `names` are the sender's."""
    if "?" in clause:
        return None
    text = words.without_courtesy_first(clause.strip(_MARKS))
    if match := _SET.fullmatch(text):
        key = _KEYS.get(re.sub("[ -]", "", match[1]), match[1])
        is_setting = any(key == known or one_slip(key, known) for known in SETTINGS)  # not "set the table"
        if is_setting and (value := _bare(match[2], names)) is not None:
            return Order(Verb.SET, f"{key} {value}".strip())
    if (match := _TIME.fullmatch(text)) and (value := _bare(match[3], names)):
        return Order(Verb(match[2]), value, int(match[1]) if match[1] else None)
    if (match := _AWAY.fullmatch(text)) and (value := _bare(match[1], names)):
        return Order(Verb.VACATION, value, is_sure=False)
    return None


def _bare(text: str, names: Collection[str]) -> str | None:
    """Less the courtesy after it. None if it is the rest of a sentence that only quotes an order."""
    first, *others = re.split(r"[,.!] ", text)
    kept = [first, *(other for other in others if words.without_courtesy(words.unpunctuated(other), names))]
    bare = words.without_courtesy(" ".join(kept).strip(_MARKS), ()).strip(_MARKS)
    return None if '"' in bare or len(bare.split()) > _MOST_WORDS else bare
