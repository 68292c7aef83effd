"""Read and retire tickets. A ticket ties a reply to a player, and perhaps to a prompt or a question."""

from collections.abc import Iterable
from datetime import timedelta

from pbem.club.context import Context
from pbem.club.play.queries import seat_of
from pbem.store.tables import Auto, Confirmation, Seat, Ticket

LIFETIME = timedelta(days=30)


def find_ticket(context: Context, code: str | None) -> Ticket | None:
    return context.session.get(Ticket, code) if code else None


def parts_of(context: Context, ticket: Ticket) -> list[Ticket]:
    """Return the tickets of the games that a combined mail showed, unless they are retired."""
    return _unretired(context, ticket.parts)


def tickets_within(context: Context, ticket: Ticket) -> list[Ticket]:
    """Return the tickets of all games that a mail showed or listed. Those that it showed come first."""
    parts = parts_of(context, ticket)
    return [*parts, *(listed for each in (ticket, *parts) for listed in _unretired(context, each.listed))]


def _unretired(context: Context, codes: Iterable[str] | None) -> list[Ticket]:
    found = (find_ticket(context, code) for code in codes or ())
    return [each for each in found if each and not each.retired]


def prompts_of(context: Context, ticket: Ticket) -> dict[int, int]:
    """Return the prompt of each game that the ticket's mail showed, by the game's id."""
    return _prompts([ticket, *parts_of(context, ticket)])


def prompts_proven(context: Context, ticket: Ticket) -> dict[int, int]:
    """Return the prompts that a reply with this ticket answers: also those of the games that were listed."""
    return _prompts([ticket, *tickets_within(context, ticket)])


def _prompts(found: Iterable[Ticket]) -> dict[int, int]:
    return {each.game_id: each.prompt for each in found if each.game_id and each.prompt is not None}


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
    if any(is_live(context, each) for each in tickets_within(context, ticket)):
        return True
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
    """Retire the tickets, and all others that their mails held."""
    for code in codes:
        if ticket := find_ticket(context, code):
            for each in (ticket, *tickets_within(context, ticket)):
                each.retired = True
