"""Adding, removing, replacing and blocking addresses."""

from collections.abc import Sequence

from sqlmodel import select

from pbem import codes
from pbem.club import clocks, lobby, outbox
from pbem.club.club import Club
from pbem.club.erasing import forget
from pbem.club.games import running_games, waiting_games
from pbem.club.players import addresses_of, player_at, player_numbered
from pbem.club.tickets import retire
from pbem.notices import Happened, Invited
from pbem.store.tables import Address, Block, Outbox, OutboxStatus, Player


def add_proven(club: Club, player: Player, address: str) -> None:
    """`address` is free. What was sent to it as to a newcomer now belongs to the player."""
    if (guest := player_at(club, address)) and guest.is_guest:
        for game, entrant in waiting_games(club, guest):
            if all(game is not other for other, _ in waiting_games(club, player)):
                entrant.player_id = player.id
                club.tell(player.id, Invited(), game.id)
        forget(club, guest)
    row = club.session.get(Address, address) or Address(
        address=address, player_id=player.id, registered=False
    )
    row.player_id, row.is_proven = player.id, True
    club.session.add(row)


def successor(club: Club, player: Player) -> Address | None:
    """That which would be registered, were the registered one removed."""
    return next((row for row in addresses_of(club, player)[1:] if row.is_proven), None)


def remove(club: Club, player: Player, row: Address) -> None:
    """The registered one only if it has a successor. No clock starts afresh, or a player could stall so."""
    heir = successor(club, player) if row.registered else None
    club.session.delete(row)
    if heir is None:
        return
    heir.registered, player.unsubscribe_code = True, codes.new_code()
    for entry in _sealed_for(club, player):
        if (
            entry.status == OutboxStatus.WAITING
            and (notice := outbox.notice_in(entry)).address == row.address
        ):
            entry.notice = notice.changed(address=heir.address).model_dump_json()
    for _, seat in running_games(club, player):
        if seat.awaits_player:
            club.tell_seat(seat, Happened(item="your_turn"))


def readdress(club: Club, player: Player, address: str) -> None:
    """Write to `address` from now on. Whatever went to the old one may be in a stranger's hands."""
    add_proven(club, player, address)
    for row in addresses_of(club, player):
        if row.address == address:
            row.registered, row.bouncing_since = True, None
        elif row.registered:
            club.session.delete(row)
    player.unsubscribe_code = codes.new_code()
    for entry in _sealed_for(club, player):
        retire(club, [entry.code, *(each.ticket for each in outbox.notice_in(entry).games if each.ticket)])
        outbox.drop(entry, "the address was changed")
    for game, seat in running_games(club, player):
        if seat.awaits_player:
            clocks.wind(club, game, seat)
            club.tell_seat(seat, Happened(item="your_turn"))


def block(club: Club, address: str) -> None:
    if club.session.get(Block, address) is None:
        club.session.add(Block(address=address, blocked_at=club.now))
    if (row := club.session.get(Address, address)) and row.registered:
        lobby.leave_all(club, player_numbered(club, row.player_id))


def unblock(club: Club, address: str) -> bool:
    """False if it was not blocked."""
    if row := club.session.get(Block, address):
        club.session.delete(row)
    return row is not None


def all_blocks(club: Club) -> Sequence[Block]:
    return club.session.all(select(Block).order_by(Block.address))


def _sealed_for(club: Club, player: Player) -> Sequence[Outbox]:
    return club.session.find(Outbox, player_id=player.id)
