"""Read and retire tickets. A ticket ties a reply to a player, and perhaps to a prompt or a question."""

from collections.abc import Iterable
from datetime import timedelta

from pbem.club.context import Context
from pbem.club.play.queries import seat_of
from pbem.store.tables import Auto, Confirmation, Seat, Ticket

LIFETIME = timedelta(days=30)


def find_ticket(context: Context, code: str | None) -> Ticket | None:
    return context.session.get(Ticket, code) if code else None


def prompts_of(context: Context, ticket: Ticket) -> dict[int, int]:
    """Return the prompt that the ticket was sent for in each of its games, by the game's id.

    Only this function knows that a ticket has at most one. It is given the context so that it can read more.
    """
    return {} if ticket.game_id is None or ticket.prompt is None else {ticket.game_id: ticket.prompt}


def current_seats(context: Context, ticket: Ticket | None) -> list[Seat]:
    """Return the player's seats that are still at the prompts that the ticket was sent for."""
    if ticket is None:
        return []
    prompts = prompts_of(context, ticket)
    seats = (seat_of(context, game_id, ticket.player_id) for game_id in prompts)
    return [seat for seat in seats if seat and seat.prompt == prompts[seat.game_id]]


def is_live(context: Context, ticket: Ticket) -> bool:
    """Return whether a ticket is still good.

    It expires after `LIFETIME`, unless its move is still due or a caretaker bot keeps its seat.
    """
    if ticket.retired or (asks_new_address(context, ticket) and not open_confirmation(context, ticket)):
        return False
    if context.now - ticket.issued_at <= LIFETIME:
        return True
    if ticket.confirmation_id is not None:
        return False
    seat = seat_of(context, ticket.game_id, ticket.player_id)
    is_kept = seat is not None and seat.auto == Auto.KEPT
    return is_kept or any(each.to_move for each in current_seats(context, ticket))


def open_confirmation(context: Context, ticket: Ticket) -> Confirmation | None:
    """Return the ticket's confirmation, if it has one that is not yet answered."""
    if ticket.confirmation_id is None:
        return None
    confirmation = context.session.get_one(Confirmation, ticket.confirmation_id)
    return None if confirmation.answered else confirmation


def asks_new_address(context: Context, ticket: Ticket) -> bool:
    """Return whether the ticket went to an unproven address. It is then good only for a `yes` or `no`."""
    question = context.session.get(Confirmation, ticket.confirmation_id) if ticket.confirmation_id else None
    return question is not None and question.new_address is not None


def retire(context: Context, codes: Iterable[str]) -> None:
    for code in codes:
        if ticket := find_ticket(context, code):
            ticket.retired = True
