"""Mail from an address that is no player's. It is answered only under `signup = "open"`."""

import re
from datetime import datetime

from pbem.club import rate_limits
from pbem.club.context import Context
from pbem.club.play.queries import waiting_games
from pbem.club.players.accounts import add_guest, available_name, name_from, player_at
from pbem.errors import PbemError
from pbem.games.registry import rules_names
from pbem.inbound.verdicts import CAPPED, Verdict
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import OverLimit
from pbem.notices import MARKER, Asked, Happened, Invited, Item, Refused
from pbem.orders import confirmations
from pbem.orders.questions import asked_for_help
from pbem.orders.request import Desk
from pbem.orders.sender import Proof, Sender
from pbem.parsing.grammar import read_orders
from pbem.parsing.verbs import ANSWERS, RESPONSES, Order, Verb
from pbem.parsing.vocabulary import Vocabulary
from pbem.settings import Settings
from pbem.store.tables import MessageStatus

_MOST_LINES = 40
_SIGN_UP = re.compile(r"(?i)^(?:please )?sign (?:me )?up(?:,? please)?[.!]*$")


def greet_stranger(
    context: Context, settings: Settings, letter: ParsedMessage, arrived_at: datetime
) -> Verdict:
    if (address := letter.sender) is None:
        return Verdict(MessageStatus.IGNORED, "no sender")
    guest = player_at(context, address)
    if guest and (invitations := waiting_games(context, guest)) and _answers_invitation(letter):
        if rate_limits.spend(context, rate_limits.resent_invitations(address), arrived_at) is None:
            return CAPPED
        for game, _ in invitations:
            context.tell(guest.id, Invited(), game.id, letter.message_id)
        return Verdict(MessageStatus.DONE, "sent an invitation again")
    if settings.signup != "open":
        return Verdict(MessageStatus.IGNORED, "not from a player")
    orders = _orders(letter)
    if Verb.STOP in orders or (guest and guest.stopped_at):
        return Verdict(MessageStatus.IGNORED, "a stranger who wants no mail")
    if (room := rate_limits.spend(context, rate_limits.answers_to_stranger(address), arrived_at)) is None:
        return CAPPED
    items = _answer(context, settings, letter, address, orders)
    for item in items:
        context.tell_address(address, item, letter.message_id).is_last_answer = room == 0
    return Verdict(MessageStatus.DONE, "answered a stranger" if items else "asked a stranger to confirm")


def _answer(
    context: Context, settings: Settings, letter: ParsedMessage, address: str, orders: dict[Verb, Order]
) -> list[Item]:
    """Nothing, if they are asked to confirm a `signup`."""
    greeting = Happened(item="stranger")
    if signup := orders.get(Verb.SIGNUP):
        try:
            name = (
                available_name(context, signup.text)
                if signup.text
                else name_from(context, letter.sender_name, address)
            )
        except PbemError as error:
            return [greeting, Refused(cause="unusable", words=(Verb.SIGNUP,), detail=str(error))]
        guest = Sender(player_at(context, address) or add_guest(context, address), Proof.ADDRESS)
        confirmations.ask(Desk(context, settings, guest, letter, None), [Order(Verb.SIGNUP, name)], None)
        return []
    if (rules := orders.get(Verb.RULES)) and rules.text:
        return [greeting, Asked(item="rules", rules=rules.text)]
    return [greeting, asked_for_help(asked.text)] if (asked := orders.get(Verb.HELP)) else [greeting]


def _answers_invitation(letter: ParsedMessage) -> bool:
    """But without a ticket that still works."""
    return bool(letter.tickets) or not _orders(letter).keys().isdisjoint(RESPONSES | ANSWERS)


def _orders(letter: ParsedMessage) -> dict[Verb, Order]:
    try:
        lines = letter.own_lines(MARKER)[:_MOST_LINES]
    except OverLimit:
        lines = []
    vocabulary = Vocabulary(lambda _text: False, rules_names())
    parts = ([_SIGN_UP.sub("signup", line) for line in part] for part in ([letter.subject], lines))
    found = [order for part in parts for order in read_orders(part, vocabulary).orders]
    # One with a name counts, where the subject is a bare "signup".
    return {order.verb: order for order in sorted(found, key=lambda order: bool(order.text))}
