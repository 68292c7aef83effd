"""Make the order that an everyday request stands for, with arguments from its words or by good sense."""

import re
from collections.abc import Callable
from functools import partial

from pbem.club.competitions import queries
from pbem.club.play.queries import get_game
from pbem.club.players.accounts import addresses_of, find_player
from pbem.games.registry import rules_names
from pbem.language_names import language_called
from pbem.orders.request import Request
from pbem.parsing.chat import as_text
from pbem.parsing.dates import days_meant
from pbem.parsing.language_files import pattern, unaccented
from pbem.parsing.prose import classifier, intents
from pbem.parsing.verbs import Order, Verb
from pbem.spelling import one_slip
from pbem.store.tables import Game
from pbem.times.zone_names import zones_called
from pbem.times.zones import read_time_of_day

_USUAL_VACATION, _USUAL_EXTENSION = 7, 2
ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
_MOST_WORDS = 60
_HOUR = re.compile(r"\b\d{1,2}(?::\d\d)?(?: ?[ap]m)?(?!\d)")
_FIXED = {
    "data": Order(Verb.MY_DATA),
    "yes": Order(Verb.ACCEPT),
    "no": Order(Verb.DECLINE),
    "draw": Order(Verb.OFFER, "draw"),
    "back": Order(Verb.VACATION, "off"),
    "delete": Order(Verb.DELETE, "me"),
    "nodigest": Order(Verb.SET, "digest off"),
    "settings": Order(Verb.SET),
    "textonly": Order(Verb.SET, "format text"),
}
"""Any other label without arguments is the verb of its order."""


def order_for(label: str, request: Request, text: str) -> Order:
    if label in _WITH_ARGUMENTS:
        return _WITH_ARGUMENTS[label](request, text)
    return _FIXED.get(label) or Order(Verb(label))


def _vacation(request: Request, text: str) -> Order:
    if request.player.away_until and not (intents.days_in(text) or intents.days_after_until(text)):
        return _FIXED["back"]
    today = request.context.now.date()
    day = next((words for words in intents.days_after_until(text) if days_meant(words, today)), None)
    return Order(Verb.VACATION, f"until {day}" if day else f"{intents.days_in(text) or _USUAL_VACATION}d")


def _extension(request: Request, text: str) -> Order:
    return Order(Verb.EXTEND, f"{intents.days_in(text) or _USUAL_EXTENSION}d")


def _challenge(request: Request, text: str) -> Order:
    """Take the game and the opponents from the words. Without them, offer a rematch or a practice game."""
    game, rules = game_of(request), rules_in(text)
    addresses = [each for each in ADDRESS.findall(text) if each.lower() != request.address]
    players = [] if addresses else players_in(request, text)
    bot = intents.bot_in(text)
    is_same_table = not (addresses or bot) and set(players) <= set(_opponents(request))
    if game and game.ended_at and rules in (None, game.rules) and is_same_table:
        return Order(Verb.REMATCH)
    opponents = [*dict.fromkeys([*addresses, *players]), *filter(None, [bot])] or ["bot-easy"]
    return Order(Verb.CHALLENGE, " ".join([rules or (game.rules if game else rules_names()[0]), *opponents]))


def _rename(request: Request, text: str) -> Order:
    last = re.findall(r"\bto ([^\W\d_][\w'-]*)\W*$", text)
    unusual = [word for word in _words_in(text)[1:] if word.istitle() and not classifier.is_known(word)]
    name = intents.name_in(text) or next(iter([*last, *unusual]), None)
    return Order(Verb.SET, f"name {name}" if name else "")


def _time_zone(request: Request, text: str) -> Order:
    places = re.findall(r"(?<!^)(?<![.!?] )\b[A-Z][\w/]{2,}(?: [A-Z]\w+)?", text)[:_MOST_WORDS]
    place = next((each for each in places if len(zones_called(each.lower())) == 1), None)
    return Order(Verb.SET, f"timezone {place}" if place else "")


def _new_address(request: Request, text: str) -> Order:
    """Take the last address in the words that we do not write to yet, or else the one that they came from."""
    current = addresses_of(request.context, request.player)[0].address
    named = [each for each in (request.address, *ADDRESS.findall(text.lower())) if each and each != current]
    return Order(Verb.ADDRESS, f"change {named[-1]}") if named else Order(Verb.HELP, Verb.ADDRESS)


def _digest(request: Request, text: str) -> Order:
    hours = (read_time_of_day(each) for each in reversed(_HOUR.findall(text.lower())) if each != "1")
    return Order(Verb.SET, f"digest {next(filter(None, hours), 'on')}")


def _language(request: Request, text: str) -> Order:
    """Take a language that the words name, other than the player's present one. Or else list the settings."""
    named = [code for word in _words_in(text) if len(word) > 3 and (code := language_called(word))]
    others = [code for code in named if code != request.context.language_of(request.player)]
    return Order(Verb.SET, f"language {(others or named)[-1]}" if named else "")


def _event(verb: Verb, request: Request, text: str) -> Order:
    """Take the event that the words name, or else the only one that fits. Failing that, list the events."""
    context, words = request.context, {word.lower() for word in re.findall(r"[\w-]+", text)}
    under_way = queries.under_way(context)
    own = [each for each in under_way if queries.competitor_of(context, each, request.player.id)]
    others = [each for each in under_way if each not in own and queries.takes_entries(each)]
    named = [each for each in under_way if each.name.lower() in words]
    fitting = named or (others if verb is Verb.ENTER else own)
    if len(fitting) == 1:
        return Order(verb, fitting[0].name)
    return Order(Verb.TABLE if verb is Verb.TABLE else Verb.EVENTS)


def _stats(request: Request, text: str) -> Order:
    """Take the player whom the words name. One's record "against Kim" is part of one's own."""
    names = [] if pattern("against").search(text.lower()) else players_in(request, text)
    return Order(Verb.STATS, names[0] if names else "")


def _substitute(request: Request, text: str) -> Order:
    """Take the player whom the words name, and who is not at the table. Without one, explain the order."""
    names = [name for name in players_in(request, text) if name not in _opponents(request)]
    return Order(Verb.SUBSTITUTE, names[0]) if len(names) == 1 else Order(Verb.HELP, Verb.SUBSTITUTE)


def _muting(verb: Verb, request: Request, text: str) -> Order:
    """Take the player whom the words name, or else the only opponent. Failing that, a person must help."""
    for names in (players_in(request, text), _opponents(request)):
        if len(names) == 1:
            return Order(verb, names[0])
    return _carrying_words(Verb.ORGANISER, request, text)


def players_in(request: Request, text: str) -> list[str]:
    """Return the other players whom the words name. An ordinary word names one only with a capital."""
    words = (word.removesuffix("'s") for word in _words_in(text))
    names = (word for word in words if word[0].isupper() or not classifier.is_ordinary(word))
    found = (find_player(request.context, name) for name in names)
    return list(dict.fromkeys(each.name for each in found if each and each is not request.player))


def _opponents(request: Request) -> list[str]:
    game = game_of(request)
    seated = [seat.player for seat in game.seat_rows] if game else []
    return [each.name for each in seated if each and each is not request.player]


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_][\w'-]*", ADDRESS.sub(" ", text.replace("’", "'")))[:_MOST_WORDS]


def _carrying_words(verb: Verb, request: Request, text: str) -> Order:
    return Order(verb, as_text(text))


def _rules(request: Request, text: str) -> Order:
    return Order(Verb.RULES, rules_in(text) or "")


def rules_in(text: str) -> str | None:
    words = re.findall(r"\w+", unaccented(ADDRESS.sub(" ", text).lower()))
    return next(
        (name for word in words for name in rules_names() if word == name or one_slip(word, name)), None
    )


def game_of(request: Request) -> Game | None:
    return get_game(request.context, request.game_id) if request.game_id else None


_WITH_ARGUMENTS: dict[str, Callable[[Request, str], Order]] = {
    "vacation": _vacation,
    "extend": _extension,
    "challenge": _challenge,
    "rename": _rename,
    "timezone": _time_zone,
    "rules": _rules,
    "digest": _digest,
    "language": _language,
    "stats": _stats,
    "substitute": _substitute,
    "enter": partial(_event, Verb.ENTER),
    "withdraw": partial(_event, Verb.WITHDRAW),
    "table": partial(_event, Verb.TABLE),
    "address": _new_address,
    "mute": partial(_muting, Verb.MUTE),
    "unmute": partial(_muting, Verb.UNMUTE),
    "organiser": partial(_carrying_words, Verb.ORGANISER),
    "report": partial(_carrying_words, Verb.REPORT),
}
