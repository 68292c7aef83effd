"""Mail from an address that is no player's. It is answered only under `signup = "open"`."""

from datetime import datetime

from pbem.club import caps
from pbem.club.club import Club
from pbem.club.players import add_guest, free_name, name_from, player_at
from pbem.commands import confirmations
from pbem.commands.desk import Desk
from pbem.commands.questions import asked_for_help
from pbem.commands.sender import Proof, Sender
from pbem.commands.verdicts import CAPPED, Verdict
from pbem.errors import PbemError
from pbem.games.registry import rules_names
from pbem.mail.letter import Letter
from pbem.mail.mime import OverLimit
from pbem.notices import MARKER, Asked, Happened, Item, Refused
from pbem.orders.grammar import read_orders
from pbem.orders.table import Order, Verb
from pbem.orders.vocabulary import Vocabulary
from pbem.settings import Settings
from pbem.store.tables import MessageStatus

_MOST_LINES = 40


def greet_stranger(club: Club, settings: Settings, letter: Letter, arrived_at: datetime) -> Verdict:
    if (address := letter.sender) is None:
        return Verdict(MessageStatus.IGNORED, "no sender")
    if settings.signup != "open":
        return Verdict(MessageStatus.IGNORED, "not from a player")
    guest, orders = player_at(club, address), _orders(letter)
    if Verb.STOP in orders or (guest and guest.stopped_at):
        return Verdict(MessageStatus.IGNORED, "a stranger who wants no mail")
    room = caps.spend(club, caps.for_stranger(address), arrived_at)
    if room is None:
        return CAPPED
    items: list[Item] = [Happened(item="stranger")]
    if signup := orders.get(Verb.SIGNUP):
        try:
            name = (
                free_name(club, signup.text) if signup.text else name_from(club, letter.sender_name, address)
            )
        except PbemError as error:
            items.append(Refused(cause="unusable", words=(Verb.SIGNUP,), detail=str(error)))
        else:
            desk = Desk(
                club, settings, Sender(guest or add_guest(club, address), Proof.ADDRESS), letter, None
            )
            confirmations.ask(desk, [Order(Verb.SIGNUP, name)], None)
            return Verdict(MessageStatus.DONE, "asked a stranger to confirm", desk.player.id)
    elif (rules := orders.get(Verb.RULES)) and rules.text:
        items.append(Asked(item="rules", rules=rules.text))
    elif asked := orders.get(Verb.HELP):
        items.append(asked_for_help(asked.text))
    for item in items:
        club.tell_address(address, item, letter.message_id).is_last_answer = room == 0
    return Verdict(MessageStatus.DONE, "answered a stranger")


def _orders(letter: Letter) -> dict[Verb, Order]:
    try:
        lines = letter.own_lines(MARKER)[:_MOST_LINES]
    except OverLimit:
        lines = []
    vocabulary = Vocabulary(lambda _text: False, rules_names())
    found = [order for part in ([letter.subject], lines) for order in read_orders(part, vocabulary).orders]
    # One with a name counts, where the subject is a bare "signup".
    return {order.verb: order for order in sorted(found, key=lambda order: bool(order.text))}
