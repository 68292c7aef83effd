"""Issue and check the links to board pages. A link lets its holder see and play one seat."""

from pbem import codes
from pbem.club import tickets
from pbem.club.context import Context
from pbem.club.play.queries import seat_of
from pbem.club.players.accounts import addresses_of, get_player, is_blocked
from pbem.notices import Notice
from pbem.store.tables import PageLink, Seat, Ticket


def urls_for(context: Context, notice: Notice, web_url: str) -> dict[int, str]:
    """Return a link for each game in which the notice shows its reader's seat, by the game's id."""
    return {
        part.board.game: f"{web_url}/s/{issue(context, part.code, part.board.game).token}"
        for part in notice.told
        if part.board and part.board.seat is not None and not part.is_short and part.kind != "confirmation"
    }


def issue(context: Context, ticket_code: str, game_id: int) -> PageLink:
    """Return the ticket's link to a game, which is made if there is none."""
    found = context.find_first(PageLink, ticket_code=ticket_code, game_id=game_id)
    return found or context.add(PageLink(token=codes.new_token(), ticket_code=ticket_code, game_id=game_id))


def follow(context: Context, token: str) -> tuple[PageLink, Seat] | None:
    """Return the link and its seat, or None if the token is unknown or no longer good."""
    if not codes.is_token(token) or (link := context.session.get(PageLink, token)) is None:
        return None
    ticket = context.session.get_one(Ticket, link.ticket_code)
    seat = seat_of(context, link.game_id, ticket.player_id)
    if seat is None or not tickets.is_live(context, ticket):
        return None
    address = addresses_of(context, get_player(context, ticket.player_id))[0].address
    return None if is_blocked(context, address) else (link, seat)
