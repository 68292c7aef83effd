"""Read the orders whose arguments may hold punctuation. Their handlers work out what those mean."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace

from pbem.parsing import normalize
from pbem.parsing.new_game import is_meant, names_a_game, read_new_game
from pbem.parsing.translation.candidates import orders_meant
from pbem.parsing.verbs import SETTINGS, Order, Verb
from pbem.parsing.vocabulary import Vocabulary
from pbem.spelling import one_slip
from pbem.times.durations import NUMBER_WORDS

LONGEST_ARGUMENTS = 400

_SET = re.compile(r"set (?:my )?(auto[ -]claim|time[ -]zone|quiet hours|[a-z]+)\b(?: to\b| ?[=:])? ?(.*)")
# A time must follow, since "vacation was lovely" is talk.
_TIME = re.compile(
    r"(?:(?:game )?# ?([0-9]{1,9}):? )?(vacation|extend):? (?:for |by |of )?"
    rf"((?:[0-9]|(?:until|till?|to|through|from|starting|next|this|off|end|over|stop|cancel|an? [hdwm]\w+"
    rf"|{'|'.join(NUMBER_WORDS)})\b).*)"
)
_AWAY = re.compile(
    r"(?:(?:i'm|i am|i'll be|i will be) )?(?:going |away )?on (?:vacation|holiday) (?:for )?"
    r"((?:[0-9]|(?:until|till?|from|an? [dwm]\w+|next)\b).*)"
)
_NEW_GAME = re.compile(
    r"(?:i )?(?:(\w+) )?(challenge|open|invite):? (?:a game of )?(.+?)"
    r"(?:[,.!]? (?:please|pls|thanks|thank you))*"
)
_NAMED = re.compile(
    r"(?:i )?(signup|sign (?:me )?up(?! (?:today|now|here|free|for|to|online)\b)|accept(?=,? as )"
    r"|set (?:my )?name(?: to| ?=)?)[,:]? (?:as )?([^ ,!]+)(.*)"
)
_ADDRESS = re.compile(
    r"(?:address (add|remove|delete|change)|(add|remove|change) (?:the |my )?(?:e-?mail )?address)"
    r"(?: to)?:? (.+)"
)
# The phrase of `mute` reads all other names, but never sees a dot or an underscore.
_MUTE = re.compile(r"((?:un)?mute) ([^\s._]+[._][^\s,!]+)(?:,? please)?")
_KEYS = {"quiethours": "quiet", "receipt": "receipts", "reminder": "reminders"}
_HAS_ARGUMENTS = re.compile("set|vacation|holiday|extend|challenge|invite|open|sign|accept|address|mute")
_MOST_WORDS = 8
_MARKS = " .,!\"'()*"


def read_with_arguments(clause: str, vocabulary: Vocabulary) -> Order | None:
    """Return the order that the whole of a normalized clause is, if it is one."""
    if "?" in clause:
        return None
    text = normalize.without_courtesy_first(clause.strip(_MARKS))
    translated = orders_meant(normalize.without_courtesy(text, ()).strip(_MARKS), vocabulary)
    orders = filter(None, (_read_english(meant.text, vocabulary) for meant in translated))
    return _read_english(text, vocabulary) or next(
        (o for o in orders if not _lacks_game(o, vocabulary)), None
    )


def _lacks_game(order: Order, vocabulary: Vocabulary) -> bool:
    """Tell a challenge from talk like "wir können Oma einladen"."""
    is_new_game = order.verb in (Verb.CHALLENGE, Verb.OPEN)
    return is_new_game and not names_a_game(read_new_game(order.text, vocabulary.rules), vocabulary.rules)


def _read_english(text: str, vocabulary: Vocabulary) -> Order | None:
    if not _HAS_ARGUMENTS.search(text):
        return None
    return _read_club_order(text, vocabulary) or _read_setting_or_time(text, vocabulary.names)


def with_name_as_written(order: Order, written: str) -> Order:
    """Restore the upper and lower case of the name in an order."""
    key = "name " if order.verb is Verb.SET else "as " if order.verb is Verb.ACCEPT else ""
    if not (order.text.startswith(key) and (key or order.verb is Verb.SIGNUP)):
        return order
    name = re.escape(order.text.removeprefix(key))
    line = " ".join(unicodedata.normalize("NFKC", written).split())
    found = re.search(rf"(?:name|up|as|to|[=:])[ \"“]*({name})", line, re.I)
    found = found or re.search(rf"(?<!\w)({name})(?!\w)", line, re.I)  # The order was in another language.
    return replace(order, text=key + found[1]) if found else order


def _read_club_order(text: str, vocabulary: Vocabulary) -> Order | None:
    if (match := _NEW_GAME.fullmatch(text)) and match[1] in (None, *vocabulary.rules):
        order = Order(
            Verb.OPEN if match[2] == Verb.OPEN else Verb.CHALLENGE, f"{match[1] or ''} {match[3]}".strip()
        )
        wanted = read_new_game(order.text, vocabulary.rules)
        return order if is_meant(wanted, vocabulary.rules, opens=order.verb is Verb.OPEN) else None
    if (match := _NAMED.fullmatch(text)) and '"' not in match[2].strip('"') + match[3]:
        more = normalize.without_courtesy(normalize.unpunctuated(match[3]), ())
        is_signed = match[3][:1] in ",!" or match[2].endswith(".")
        if "sign" in match[1] and not normalize.without_courtesy(
            normalize.unpunctuated(match[2] + match[3]), ()
        ):
            return Order(Verb.SIGNUP)  # "sign me up thanks"
        name = f"{match[2].strip(_MARKS)} {'' if is_signed and more in vocabulary.names else more}".strip()
        verb, key = (Verb.SET, "name ") if "set" in match[1] else (Verb.SIGNUP, "")
        if match[1] == Verb.ACCEPT:
            verb, key = Verb.ACCEPT, "as "
        return Order(verb, key + name) if len(name.split()) <= 3 else None
    if match := _MUTE.fullmatch(text):
        return Order(Verb(match[1]), match[2])
    if (match := _ADDRESS.fullmatch(text)) and (address := _bare(match[3], ())):
        way = (match[1] or match[2]).replace("delete", "remove")
        return Order(Verb.ADDRESS, f"{way} {address}")
    return None


def _read_setting_or_time(text: str, names: Collection[str]) -> Order | None:
    if match := _SET.fullmatch(text):
        key = _KEYS.get(joined := re.sub("[ -]", "", match[1]), joined)
        is_setting = any(key == known or one_slip(key, known) for known in SETTINGS)  # not "set the table"
        if is_setting and (value := _bare(match[2], names)) is not None:
            return Order(Verb.SET, f"{key} {value}".strip())
    if (match := _TIME.fullmatch(text)) and (value := _bare(match[3], names)):
        return Order(Verb(match[2]), value, int(match[1]) if match[1] else None)
    if (match := _AWAY.fullmatch(text)) and (value := _bare(match[1], names)):
        return Order(Verb.VACATION, value, is_sure=False)
    return None


def _bare(text: str, names: Collection[str]) -> str | None:
    """Return the arguments without the courtesy after them, or None if they only quote an order."""
    first, *others = re.split(r"[,.!] ", text)
    kept = [
        first,
        *(other for other in others if normalize.without_courtesy(normalize.unpunctuated(other), names)),
    ]
    bare = normalize.without_courtesy(" ".join(kept).strip(_MARKS), ()).strip(_MARKS)
    return None if '"' in bare or len(bare.split()) > _MOST_WORDS else bare
