"""Find whose message this is, and what it proves. Anybody can forge `From`, so that is never enough."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from pbem.club import rate_limits, tickets
from pbem.club.context import Context
from pbem.club.play.queries import may_know
from pbem.club.players.accounts import get_player, player_at
from pbem.club.rate_limits import RateLimit
from pbem.mail.automated import ALSO_FORWARDED, machine_kind
from pbem.mail.incoming import ParsedMessage
from pbem.orders.confirmations import orders_of
from pbem.orders.request import Proof, Request
from pbem.parsing.verbs import ANSWERS, Order, Verb
from pbem.settings import Settings
from pbem.store.tables import Confirmation, Player, Ticket

# These show no person. Auto-replies have lines that begin with "Note:" or "Organiser:".
_NO_SIGN = (*ANSWERS, Verb.NOTE, Verb.ORGANISER)


class Credential(Enum):
    TICKET = auto()
    """A live ticket, from one of its player's addresses. A guest's ticket counts from any address."""
    OTHER_ADDRESS = auto()
    """A live ticket, from another address. It can answer the question that it was sent with, and no more."""
    DEAD_TICKET = auto()
    """A player's address, and a ticket that is retired, too old or unknown."""
    ADDRESS = auto()
    """A player's address and nothing else."""


@dataclass(frozen=True)
class Sender:
    player: Player
    credential: Credential
    ticket: Ticket | None = None
    """This is always the player's own. A dead one still says which game the message is about."""
    confirmation: Confirmation | None = None
    """The open question that a live ticket was sent with."""
    is_from_shared: bool = False
    """`From` may be a forwarder's, a group's or a machine's, so it must never become an alias."""
    automated_as: str | None = None
    """The kind of automated mail that the message looks like, if nothing says that it was only forwarded."""

    @property
    def is_proven(self) -> bool:
        """Whether the message comes from somebody who reads the player's mail, as far as we can tell."""
        return self.credential is Credential.TICKET or self.confirmation is not None

    @property
    def rate_limits(self) -> list[RateLimit]:
        """Each kind of credential has limits of its own, so that a forger cannot use up a player's."""
        if self.is_proven:
            return rate_limits.answers_with_ticket(self.player.id)
        if self.credential is Credential.OTHER_ADDRESS:
            return rate_limits.answers_to_other_address(self.player.id)
        return rate_limits.answers_without_ticket(self.player.id)


def authenticate(context: Context, settings: Settings, message: ParsedMessage) -> Sender | None:
    """Return the sender, or None for a stranger."""
    known = player_at(context, message.sender)
    ticket = tickets.find_ticket(context, next(iter(message.tickets), None))
    is_own = ticket is not None and known is not None and ticket.player_id == known.id
    if ticket and tickets.is_live(context, ticket):
        return _holder_of(context, ticket, message, machine_kind(message, settings.address))
    if known is None or known.is_guest:
        return None
    return Sender(
        known, Credential.DEAD_TICKET if message.tickets else Credential.ADDRESS, ticket if is_own else None
    )


def _holder_of(context: Context, ticket: Ticket, message: ParsedMessage, kind: str | None) -> Sender:
    """Return the sender of a message with a live ticket. `kind` is the automated mail that it resembles."""
    player, known = get_player(context, ticket.player_id), player_at(context, message.sender)
    writers = message.other_writers
    is_forwarded = kind in ALSO_FORWARDED and any(player_at(context, each) is player for each in writers)
    automated_as = None if is_forwarded else kind
    is_own = (known is player and not kind) or (player.is_guest and not automated_as)
    is_proof = is_own and not tickets.asks_new_address(context, ticket)
    return Sender(
        player,
        Credential.TICKET if is_proof else Credential.OTHER_ADDRESS,
        ticket,
        tickets.open_confirmation(context, ticket),
        is_from_shared=bool(kind or (writers and not known)),
        automated_as=automated_as,
    )


def unless_only_automated(sender: Sender, orders: Sequence[Order]) -> Sender | None:
    """Return the sender if a message with these orders deserves an answer, or None if it is a machine's.

    A machine sends the same words each time, so we ask about its order once, and never take its yes.
    """
    if sender.automated_as is None:
        return sender
    question = sender.confirmation
    if question and question.new_address:
        return None
    if orders and all(order.verb in ANSWERS for order in orders):
        is_about_sender = question is not None and question.held_ticket is not None
        is_person = is_about_sender and sender.automated_as in ALSO_FORWARDED
        return replace(sender, automated_as=None) if is_person else None
    asked = {(order.verb, order.text) for order in orders_of(question)} if question else set()
    clear = {(order.verb, order.text) for order in orders if order.is_sure and order.verb not in _NO_SIGN}
    is_repeat = clear <= asked or (question is not None and not asked)
    return None if is_repeat else replace(sender, confirmation=None)


def proof_of(context: Context, ticket: Ticket) -> Proof:
    """Return what a live ticket proves when it comes from its player."""
    return Proof(is_player=True, prompts=tickets.prompts_proven(context, ticket), offer_id=ticket.offer_id)


def request_from(context: Context, settings: Settings, sender: Sender, message: ParsedMessage) -> Request:
    """Return the sender's request, as yet without orders."""
    player, ticket = sender.player, sender.ticket
    proof = Proof(has_dead_ticket=sender.credential is Credential.DEAD_TICKET)
    if ticket and sender.credential is Credential.TICKET:
        proof = proof_of(context, ticket)
    # A subject that names another game than the ticket's was changed on purpose, so it comes first.
    named = [
        *map(int, re.findall(r"#([0-9]{1,9})\b", message.subject)[:1]),
        ticket.game_id if ticket else None,
    ]
    game_id = next((each for each in named if may_know(context, each, player.id)), None)
    context = replace(context, sender_id=player.id)
    address = None if sender.is_from_shared else message.sender
    return Request(context, settings, player, proof, game_id, ticket, address, message.sender_name)
