"""Turn a request in everyday words into an order."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.club.players.accounts import find_player
from pbem.games.bots import is_bot_name
from pbem.games.registry import rules_names
from pbem.inbound.meaning.request_arguments import ADDRESS, game_of, order_for, players_in, rules_in
from pbem.orders.request import Request
from pbem.orders.result import doubt_about
from pbem.parsing.language_files import meaning_of, pattern
from pbem.parsing.new_game import read_new_game
from pbem.parsing.normalize import without_courtesy
from pbem.parsing.prose import classifier, intents
from pbem.parsing.prose.asides import Aside
from pbem.parsing.prose.courtesy import clauses_of
from pbem.parsing.prose.signatures import Role
from pbem.parsing.verbs import Verb
from pbem.store.tables import Confirmation, Ticket

_LIKELY, _LIKELY_ANSWER, _VERY_LIKELY = 0.3, 0.25, 0.85
_BEATS_OTHER_READING = 0.5
_FOR_GUESTS = ("help", "rules", "stop", "delete", "language")
_ANYWHERE = (
    *_FOR_GUESTS,
    *("games", "next", "lobby", "challenge", "standings", "stats", "events", "table", "enter", "withdraw"),
    *("vacation", "rename", "timezone", "textonly", "digest", "nodigest", "settings"),
)
_ALWAYS_ASKED = ("organiser", "data", "address", "mute", "unmute", "report")
"""These reach a person or move a player's data, so even a fixed phrase for them needs a yes."""


def orders_intended(
    request: Request,
    question: Confirmation | None,
    answered: Ticket | None,
    talk: Sequence[Aside],
    *,
    may_be_move: bool,
) -> Request | None:
    """Return the request with the order that its talk most likely asks for, if any is likely."""
    whole = " ".join(each.text for each in talk)
    meanings = _meanings(request, question, answered)
    intent = intents.intent_in(talk, meanings)
    if request.player.is_member and rules_in(whole) and (ADDRESS.search(whole) or intents.bot_in(whole)):
        intent = intents.Intent("challenge", whole, _VERY_LIKELY)
    is_weak = intent is None or intent.likelihood < _BEATS_OTHER_READING
    if is_weak and meanings.get("yes") == "yes" and (answer := intents.plain_answer(talk, among_talk=True)):
        intent = intents.Intent(answer, whole, _VERY_LIKELY)  # "Go ahead, it happens."
    if intent is None or intent.label == "answer" or (is_weak and may_be_move):
        return None
    if (
        intent.label == "stop"
        and intent.likelihood < 1
        and "mute" in meanings
        and players_in(request, intent.text)
    ):
        intent = intent._replace(label="mute")  # "No more messages from Kim."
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
        "address": ADDRESS.search(aside.text),
    }
    return next((label for label, fits in possible.items() if fits and label in labels), None)


def with_wordy_challenge_read(request: Request) -> Request:
    """Read "invite my sister rosa@example.net to Niya" as a request, since "sister" is no player."""
    for order in request.orders_with(Verb.CHALLENGE):
        words = read_new_game(order.text, rules_names()).words
        plain = [word for word in words if word.isalpha() and word != "me" and not is_bot_name(word)]
        names = [word.title() for word in plain if find_player(request.context, word)]
        others = [word for word in plain if classifier.is_known(word) and word.title() not in names]
        # A single such word beside a player's name may be the name of somebody who is not in the club.
        is_sentence = len(others) > 1 or any(map(pattern("additions").fullmatch, others))
        has_opponent = (names and is_sentence) or ADDRESS.search(order.text) or intents.bot_in(order.text)
        if others and has_opponent and "=" not in order.text and "<" not in order.text:
            rest = replace(request, orders=[each for each in request.orders if each != order])
            intent = intents.Intent("challenge", order.written, _LIKELY)
            return _with_order(rest, intent, " ".join([order.text, *names]))
    return request


def _meanings(request: Request, question: Confirmation | None, answered: Ticket | None) -> dict[str, str]:
    """Return the labels that make sense in reply to this mail, each with what it would mean there."""
    player, game, seat = request.player, game_of(request), request.seat_in(request.game_id)
    labels = list(_FOR_GUESTS if player.is_guest else _ANYWHERE)
    if player.is_member:
        labels += [label for label in _ALWAYS_ASKED if seat or label != "report"]
    if game and seat and not game.ended_at:
        labels += ["resign", "draw", "undo", "board", "history", "record", "substitute"]
        labels += ["auto", "hint"] if seat.to_move else ["extend"]
    meanings = {label: label for label in labels}
    if player.is_member and not player.digest:  # Then any talk of a digest can only ask for one.
        meanings["nodigest"] = "digest"
    if player.is_member and not seat:
        meanings["report"] = "organiser"
    if "extend" in meanings:  # Second thoughts after a move is played can only ask for it back.
        meanings["doubt"] = "undo"
    if game and seat and game.ended_at:
        meanings |= {"rematch": "challenge", "history": "history", "record": "record"}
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
    order = order_for(intent.label, request, text)
    order = replace(order, is_sure=intent.likelihood == 1 and intent.label not in _ALWAYS_ASKED)
    doubt = doubt_about([intent.text]).changed(is_guess=True)
    return replace(request, orders=[*request.orders, order], doubts={**request.doubts, None: doubt})
