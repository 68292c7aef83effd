"""Check and suggest players' names."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product

from pbem.errors import PbemError
from pbem.games.bots import is_bot_name
from pbem.games.registry import rules_names
from pbem.i18n import N_
from pbem.invisible import INVISIBLE, without_steering
from pbem.parsing.verbs import WORDS

_LONGEST_NAME = 24
_RESERVED = {*WORDS, *"unsubscribe yep yeah confirm nope accepted declined takeback ratings settings".split()}
_RESERVED |= set("organizer then me you and with against vs for".split())
_LINK = re.compile(r"^www\.|\.(?:com|net|org|info|biz|io|ru|xyz|top|example)$")
_JOINERS = "-_.'\u2019\u200c\u200d"  # Persian and Indic names are spelt with the last two.
_SPELLING_JOINER = re.compile(
    "(?<=[\u0600-\u0dff])[\u200c\u200d]"
)  # These scripts run from Arabic to Sinhala.


def key_of(name: str) -> str:
    """Return a key that is the same however the name is typed."""
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold()


def _is_word(name: str) -> bool:
    if INVISIBLE.search(_SPELLING_JOINER.sub("", name)):
        return False
    return name[:1].isalnum() and all(unicodedata.category(c)[0] in "LMN" or c in _JOINERS for c in name)


def check(name: str) -> None:
    """Raise `PbemError` if the name is malformed, misleading or reserved."""
    shown = INVISIBLE.sub(lambda found: ascii(found[0])[1:-1], repr(name))
    if not _is_word(name):
        raise PbemError(N_("%(name)s cannot be a name; use one word of letters, digits, - or _."), name=shown)
    if len(name) > _LONGEST_NAME:
        message = N_("%(name)s is too long for a name; use at most %(most)s characters.")
        raise PbemError(message, name=shown, most=str(_LONGEST_NAME))
    key = key_of(name)
    scripts = {unicodedata.name(c, "").partition(" ")[0] for c in key if c.isalpha()}
    if len(scripts & {"LATIN", "CYRILLIC", "GREEK"}) > 1 or _LINK.search(key):
        raise PbemError(N_("%(name)s could pass for another name or for a link; choose another."), name=shown)
    if key in _RESERVED or key in rules_names() or is_bot_name(key):
        message = N_("The name %(name)s is reserved for a game, an order or a bot; choose another.")
        raise PbemError(message, name=name)


def suggested(display_name: str, address: str) -> Iterator[str]:
    """Yield names for a newcomer who has chosen none, the best first. Some may be taken or invalid."""
    first_names = (
        without_steering(display_name).rpartition(",")[2].split()[:1] if "@" not in display_name else []
    )
    mailbox = re.split("[.+]", address.partition("@")[0])[0].capitalize()
    words = (word.strip("\"'()")[: _LONGEST_NAME - 4] for word in (*first_names, mailbox, "Player"))
    for word, number in product(filter(_is_word, words), range(1, 10_000)):
        yield f"{word}{number if number > 1 else ''}"
