"""Whose mail this is, and how well that is proven. `From` can be forged, so it is never enough."""

from dataclasses import dataclass
from enum import Enum, auto

from pbem.club import rate_limits
from pbem.club.context import Context
from pbem.club.players.accounts import get_player, player_at
from pbem.club.tickets import asks_new_address, find_ticket, is_live, open_confirmation
from pbem.mail.incoming import ParsedMessage
from pbem.store.tables import Confirmation, Player, Ticket


class Proof(Enum):
    TICKET = auto()
    """A live ticket, from one of its player's addresses. A guest's counts from anywhere."""
    OTHER_ADDRESS = auto()
    """A live ticket, from elsewhere. It can answer the question that it was sent with, and no more."""
    DEAD_TICKET = auto()
    """A player's address, and a ticket that is retired, too old or unknown."""
    ADDRESS = auto()
    """A player's address and nothing else."""


@dataclass(frozen=True)
class Sender:
    player: Player
    proof: Proof
    ticket: Ticket | None = None
    """Always the player's own. A dead one still says which game the mail is about."""
    confirmation: Confirmation | None = None
    """The open question of a live ticket."""

    @property
    def is_proven(self) -> bool:
        """At least so far as to answer its ticket's question."""
        return self.proof is Proof.TICKET or self.confirmation is not None

    @property
    def caps(self) -> list[rate_limits.RateLimit]:
        """Each degree of proof has caps of its own, so that a forger cannot use up a player's."""
        if self.is_proven:
            return rate_limits.answers_with_ticket(self.player.id)
        if self.proof is Proof.OTHER_ADDRESS:
            return rate_limits.answers_to_other_address(self.player.id)
        return rate_limits.answers_without_ticket(self.player.id)


def identify(context: Context, letter: ParsedMessage) -> Sender | None:
    """None for a stranger."""
    known = player_at(context, letter.sender)
    ticket = find_ticket(context, next(iter(letter.tickets), None))
    is_own = ticket is not None and known is not None and ticket.player_id == known.id
    if ticket and is_live(context, ticket):
        player = get_player(context, ticket.player_id)
        is_proof = (is_own or player.is_guest) and not asks_new_address(context, ticket)
        proof = Proof.TICKET if is_proof else Proof.OTHER_ADDRESS
        return Sender(player, proof, ticket, open_confirmation(context, ticket))
    if known is None or known.is_guest:
        return None
    return Sender(known, Proof.DEAD_TICKET if letter.tickets else Proof.ADDRESS, ticket if is_own else None)
