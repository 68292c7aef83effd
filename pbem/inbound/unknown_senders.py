"""Handle messages from an address that is no player's. Few are answered, unless `signup` is "open"."""

from dataclasses import replace

from pbem.club import rate_limits
from pbem.club.context import Context
from pbem.club.play.queries import waiting_games
from pbem.club.players.accounts import add_guest, available_name, name_from, player_at
from pbem.errors import PbemError
from pbem.inbound.verdicts import RATE_LIMITED, Verdict, done, ignored
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import CannotOpen
from pbem.notices import MARKER, Asked, Happened, Invited, Item
from pbem.orders import confirmations
from pbem.orders.handlers.information import help_on
from pbem.orders.registry import vocabulary
from pbem.orders.result import Question, refusal
from pbem.parsing.grammar import Remark, read_orders
from pbem.parsing.language_files import pattern
from pbem.parsing.prose import intents
from pbem.parsing.prose.asides import account_for
from pbem.parsing.prose.signatures import Role
from pbem.parsing.translation.translator import translators
from pbem.parsing.verbs import ANSWERS, RESPONSES, Order, Verb
from pbem.settings import Settings
from pbem.store.tables import Confirmation

_MOST_LINES = 40
_LIKELY = 0.5


def answer_unknown_sender(context: Context, settings: Settings, message: ParsedMessage) -> Verdict:
    if (address := message.sender) is None:
        return ignored("no sender")
    guest = player_at(context, address)
    invitations = waiting_games(context, guest) if guest else ()
    # A guest who answers an invitation without a live ticket gets it again.
    if guest and invitations and (message.tickets or _orders_in(message).keys() & (RESPONSES | ANSWERS)):
        if rate_limits.spend(context, rate_limits.resent_invitations(address), context.arrival) is None:
            return RATE_LIMITED
        for game, _ in invitations:
            context.tell(guest.id, Invited(), game.id, is_reply=True)
        return done("sent an invitation again")
    if settings.signup != "open":
        return ignored("not from a player")
    orders = _orders_in(message)
    if Verb.STOP in orders or (guest and guest.stopped_at):
        return ignored("a stranger who wants no mail")
    if (
        room := rate_limits.spend(context, rate_limits.answers_to_stranger(address), context.arrival)
    ) is None:
        return RATE_LIMITED
    items = _answer(context, address, message.sender_name, orders)
    for item in items:
        context.tell_address(address, item, is_reply=True).is_last_answer = room == 0
    return done("answered a stranger" if items else "asked a stranger to confirm")


def _answer(context: Context, address: str, display_name: str, orders: dict[Verb, Order]) -> list[Item]:
    """Return what to tell the stranger. For a `signup` that is nothing, and a confirmation is queued."""
    greeting = Happened(item="stranger")
    if signup := orders.get(Verb.SIGNUP):
        try:
            name = available_name(context, signup.text or name_from(context, display_name, address))
        except PbemError as error:
            return [
                greeting,
                refusal("unusable", None, Verb.SIGNUP, detail=error.message, values=error.values).item,
            ]
        guest = player_at(context, address) or add_guest(context, address)
        waiting = confirmations.stored([Order(Verb.SIGNUP, name)])
        question = Question(Confirmation(player_id=guest.id, orders=waiting))
        context.tell(guest.id, confirmations.ask(context, question).item, is_reply=True)
        return []
    if (rules := orders.get(Verb.RULES)) and rules.text:
        return [greeting, Asked(item="rules", rules=rules.text)]
    return [greeting, help_on(asked.text).item] if (asked := orders.get(Verb.HELP)) else [greeting]


def _orders_in(message: ParsedMessage) -> dict[Verb, Order]:
    try:
        lines = message.own_lines(MARKER)[:_MOST_LINES]
    except CannotOpen:
        lines = []
    known = replace(vocabulary(languages=translators()), knows=lambda _kind, _name: False)
    subject, body = (read_orders(part, known, mends_typos=True) for part in ([message.subject], lines))
    found = [*subject.orders, *body.orders]
    if not body.orders:
        found += _intended(
            [*subject.remarks[: not message.tickets], *body.remarks], is_asked=bool(message.tickets)
        )
    # Where the subject is a bare "signup", the one that has a name counts.
    return {order.verb: order for order in sorted(found, key=lambda order: bool(order.text))}


def _intended(remarks: list[Remark], *, is_asked: bool) -> list[Order]:
    """Return the order in a stranger's everyday words. Once we have asked for a name, a name is enough."""
    asides = account_for(remarks, 0)
    talk = [each for each in asides if each.role is Role.TALK]
    name = intents.name_in(" ".join(each.text for each in talk))
    greeted = asides[1:2] if asides and pattern("greetings").match(asides[0].text.lower()) else []
    if is_asked and not name and (talk or greeted):
        name = intents.bare_name((talk or greeted)[0].text)
    intent = intents.intent_in(
        talk, {"stop": "stop"} | dict.fromkeys(("signup", "challenge", "yes"), "signup")
    )
    if intent and intent.label == "stop" and intent.likelihood >= (1 if name else _LIKELY):
        return [Order(Verb.STOP)]
    if intent and intent.label == "signup" and intent.likelihood >= _LIKELY:
        return [Order(Verb.SIGNUP, name or "")]
    return [Order(Verb.SIGNUP, name)] if name and is_asked else []
