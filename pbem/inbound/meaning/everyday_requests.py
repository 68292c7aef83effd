"""Turning a request in everyday words into an order, with the arguments that the words or good sense give."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pbem.club.play.queries import get_game, seats_of
from pbem.club.players.accounts import addresses_of, find_player
from pbem.games.bots import is_bot_name
from pbem.games.registry import rules_names
from pbem.orders.request import Request
from pbem.orders.result import doubt_about
from pbem.parsing.chat import as_text
from pbem.parsing.dates import days_meant
from pbem.parsing.language import meaning_of, unaccented
from pbem.parsing.new_game import read_new_game
from pbem.parsing.normalize import without_courtesy
from pbem.parsing.prose import classifier, intents
from pbem.parsing.prose.asides import Aside
from pbem.parsing.prose.courtesy import clauses_of
from pbem.parsing.prose.signatures import Role
from pbem.parsing.verbs import Order, Verb
from pbem.spelling import one_slip
from pbem.store.tables import Confirmation, Game, Ticket
from pbem.zone_names import zones_called

_LIKELY, _LIKELY_ANSWER, _VERY_LIKELY = 0.35, 0.25, 0.85
_USUAL_VACATION, _USUAL_EXTENSION = 7, 2
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
_MOST_WORDS = 60
_ANYWHERE = "games help rules lobby standings challenge vacation stop delete rename timezone textonly".split()
_ALWAYS_ASKED = ("organiser", "data", "address", "mute", "unmute", "report")
"""These reach a person or move a player's data, so even a fixed phrase for them needs a yes."""
_FIXED = {
    "data": Order(Verb.MY_DATA),
    "yes": Order(Verb.ACCEPT),
    "no": Order(Verb.DECLINE),
    "draw": Order(Verb.OFFER, "draw"),
    "back": Order(Verb.VACATION, "off"),
    "delete": Order(Verb.DELETE, "me"),
    "textonly": Order(Verb.SET, "format text"),
}
"""Any other label without arguments is the verb of its order."""


def orders_intended(
    request: Request, question: Confirmation | None, answered: Ticket | None, talk: Sequence[Aside]
) -> Request | None:
    """Return the request with the order that its talk most likely asks for, if any is likely."""
    whole = " ".join(each.text for each in talk)
    intent = intents.intent_in(talk, _meanings(request, question, answered))
    if request.player.is_member and _rules_in(whole) and (_ADDRESS.search(whole) or intents.bot_in(whole)):
        intent = intents.Intent("challenge", whole, _VERY_LIKELY)
    if intent is None or intent.label == "answer":
        return None
    if intent.likelihood < (_LIKELY_ANSWER if intent.label in ("yes", "no") else _LIKELY):
        return None
    return _with_order(request, intent, whole)


def requests_beside(request: Request, asides: Sequence[Aside]) -> tuple[Request, list[Aside]]:
    """Add a request that stands beside other orders. It must be very likely, since most such talk is chat."""
    verbs = {order.verb for order in request.orders}
    labels = {"vacation": Verb.VACATION, "draw": Verb.OFFER, "stop": Verb.STOP}
    meanings = {label: label for label, verb in labels.items() if verb not in verbs and Verb.STEP in verbs}
    for aside in (each for each in asides if each.role is Role.TALK and meanings):
        intent = intents.intent_in([aside], meanings)
        if intent and (
            intent.likelihood == 1 or classifier.intents_in(intent.text)[intent.label] >= _VERY_LIKELY
        ):
            return _with_order(request, intent._replace(likelihood=_VERY_LIKELY), aside.text), [aside]
    for aside in (each for each in asides if each.role is Role.TALK and request.player.is_member):
        if (label := _not_for_the_table(request, aside)) and Verb(label) not in verbs:
            return _with_order(request, intents.Intent(label, aside.text), aside.text), [aside]
    return request, []


def _not_for_the_table(request: Request, aside: Aside) -> str | None:
    """Return the label of a report, a mute or a new address, which must not be passed on as talk."""
    labels = {meaning_of(without_courtesy(clause, ()), "requests") for clause in clauses_of(aside.text)}
    possible = {
        "report": request.seat_in(request.game_id),
        "mute": "mute" in aside.text.lower(),
        "address": _ADDRESS.search(aside.text),
    }
    return next((label for label, fits in possible.items() if fits and label in labels), None)


def with_wordy_challenge_read(request: Request) -> Request:
    """Read "invite my sister rosa@example.net to Niya" as a request, since "sister" is no player."""
    for order in request.orders_with(Verb.CHALLENGE):
        words = read_new_game(order.text, rules_names()).words
        plain = [word for word in words if word.isalpha() and word != "me" and not is_bot_name(word)]
        is_wordy = any(classifier.is_known(word) and not find_player(request.context, word) for word in plain)
        if (
            is_wordy
            and "=" not in order.text
            and "<" not in order.text
            and (_ADDRESS.search(order.text) or intents.bot_in(order.text))
        ):
            rest = replace(request, orders=[each for each in request.orders if each != order])
            return _with_order(rest, intents.Intent("challenge", order.written, _LIKELY), order.text)
    return request


def _meanings(request: Request, question: Confirmation | None, answered: Ticket | None) -> dict[str, str]:
    """Return the labels that make sense in reply to this mail, each with what it would mean there."""
    player, game, seat = request.player, _game_of(request), request.seat_in(request.game_id)
    labels = ["help", "rules", "stop", "delete"] if player.is_guest else list(_ANYWHERE)
    if player.is_member:
        labels += [label for label in _ALWAYS_ASKED if seat or label != "report"]
    if game and seat and not game.ended_at:
        labels += ["resign", "draw", "undo", "board", "history"]
        labels += ["auto", "hint"] if seat.to_move else ["extend"]
    meanings = {label: label for label in labels}
    if player.is_member and not seat:
        meanings["report"] = "organiser"
    if "extend" in meanings:  # Second thoughts after a move is played can only ask for it back.
        meanings["doubt"] = "undo"
    if game and seat and game.ended_at:
        meanings |= {"rematch": "challenge", "history": "history"}
    if player.away_until:
        meanings |= {"back": "back", "start": "back"}
    if player.stopped_at:
        meanings = {"start": "start", "back": "start", "signup": "start", "stop": "stop", "delete": "delete"}
        meanings |= {"data": "data"} if player.is_member else {}
    if answered and answered.is_invitation:
        meanings |= dict.fromkeys(("yes", "challenge", "rematch", "signup"), "yes") | {"no": "no"}
    elif answered and answered.offer_id:
        meanings |= dict.fromkeys(("yes", "undo", "draw"), "yes") | {"no": "no"}
    elif question:  # A guess at a yes is no use, since we would only have to ask again.
        meanings |= {"yes": "answer", "no": "answer"}
    return meanings


def _with_order(request: Request, intent: intents.Intent, text: str) -> Request:
    if intent.label in _WITH_ARGUMENTS:
        order = _WITH_ARGUMENTS[intent.label](request, text)
    else:
        order = _FIXED.get(intent.label) or Order(Verb(intent.label))
    order = replace(order, is_sure=intent.likelihood == 1 and intent.label not in _ALWAYS_ASKED)
    doubt = doubt_about([intent.text]).changed(is_guess=True)
    return replace(request, orders=[*request.orders, order], doubts={**request.doubts, None: doubt})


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
    game, rules = _game_of(request), _rules_in(text)
    addresses = [each for each in _ADDRESS.findall(text) if each.lower() != request.address]
    names = re.findall(r"[^\W\d_][\w'-]*", _ADDRESS.sub(" ", text))[:_MOST_WORDS]
    found = (
        find_player(request.context, name)
        for name in names
        if name[0].isupper() or not classifier.is_known(name)
    )
    players = [each.name for each in found if each and each is not request.player and not addresses]
    bot = intents.bot_in(text)
    if game and game.ended_at and rules in (None, game.rules) and not (addresses or bot):
        others = {seat.player_id for seat in seats_of(request.context, game)}
        if all((each := find_player(request.context, name)) and each.id in others for name in players):
            return Order(Verb.REMATCH)
    opponents = [*dict.fromkeys([*addresses, *players]), *filter(None, [bot])] or ["bot-easy"]
    return Order(Verb.CHALLENGE, " ".join([rules or (game.rules if game else rules_names()[0]), *opponents]))


def _rename(request: Request, text: str) -> Order:
    name = intents.name_in(text) or next(iter(re.findall(r"\bto ([^\W\d_][\w'-]*)\W*$", text)), None)
    return Order(Verb.SET, f"name {name}" if name else "")


def _time_zone(request: Request, text: str) -> Order:
    places = re.findall(r"(?<!^)(?<![.!?] )\b[A-Z][\w/]{2,}(?: [A-Z]\w+)?", text)[:_MOST_WORDS]
    place = next((each for each in places if len(zones_called(each.lower())) == 1), None)
    return Order(Verb.SET, f"timezone {place}" if place else "")


def _new_address(request: Request, text: str) -> Order:
    """Take the last address in the words that we do not write to yet, or else the one that they came from."""
    current = addresses_of(request.context, request.player)[0].address
    named = [each for each in (request.address, *_ADDRESS.findall(text.lower())) if each and each != current]
    return Order(Verb.ADDRESS, f"change {named[-1]}") if named else Order(Verb.HELP, Verb.ADDRESS)


def _muting(verb: Verb, request: Request, text: str) -> Order:
    """Take the player whom the words name, or else the only opponent. Failing that, a person must help."""
    game, words = _game_of(request), re.findall(r"[^\W\d_][\w-]*", text)[:_MOST_WORDS]
    named = [find_player(request.context, word) for word in words]
    seated = [seat.player for seat in seats_of(request.context, game)] if game else []
    for players in (named, seated):
        if len(names := {each.name for each in players if each and each is not request.player}) == 1:
            return Order(verb, names.pop())
    return _carrying_words(Verb.ORGANISER, request, text)


def _carrying_words(verb: Verb, request: Request, text: str) -> Order:
    return Order(verb, as_text(text))


def _rules(request: Request, text: str) -> Order:
    return Order(Verb.RULES, _rules_in(text) or "")


def _rules_in(text: str) -> str | None:
    words = re.findall(r"\w+", unaccented(_ADDRESS.sub(" ", text).lower()))
    return next(
        (name for word in words for name in rules_names() if word == name or one_slip(word, name)), None
    )


def _game_of(request: Request) -> Game | None:
    return get_game(request.context, request.game_id) if request.game_id else None


_WITH_ARGUMENTS: dict[str, Callable[[Request, str], Order]] = {
    "vacation": _vacation,
    "extend": _extension,
    "challenge": _challenge,
    "rename": _rename,
    "timezone": _time_zone,
    "rules": _rules,
    "address": _new_address,
    "mute": partial(_muting, Verb.MUTE),
    "unmute": partial(_muting, Verb.UNMUTE),
    "organiser": partial(_carrying_words, Verb.ORGANISER),
    "report": partial(_carrying_words, Verb.REPORT),
}
