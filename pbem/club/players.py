"""Adding players, and finding them by name or address."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from sqlmodel import col, select

from pbem import codes
from pbem.addresses import read_address
from pbem.club import names
from pbem.club.club import Club
from pbem.errors import PbemError
from pbem.spelling import nearest
from pbem.store.tables import Address, Block, Membership, News, Player

_NEIGHBOURS = 200  # in the alphabet, on each side of a mistyped name


def add_player(club: Club, name: str, email: str, server_address: str) -> Player:
    """One who was invited at that address keeps the invitation."""
    name = free_name(club, name)
    address = free_address(club, email, server_address)
    player = proven_owner(club, address) or add_guest(club, address)
    enrol(club, player, name)
    return player


def add_guest(club: Club, address: str) -> Player:
    guest = Player(
        name="",
        name_key=nameless_key(),
        membership=Membership.GUEST,
        unsubscribe_code=codes.new_code(),
        created_at=club.now,
    )
    club.session.put(
        Address(address=address, player_id=club.session.add(guest).id, registered=True, is_proven=True)
    )
    return guest


def nameless_key() -> str:
    return f"#{codes.new_code()}"


def enrol(club: Club, guest: Player, name: str) -> None:
    rename(club, guest, name)
    guest.membership, guest.stopped_at = Membership.MEMBER, None


def rename(club: Club, player: Player, name: str) -> None:
    player.name = free_name(club, name, player)
    player.name_key = names.key_of(player.name)


def free_name(club: Club, name: str, player: Player | None = None) -> str:
    """`name` as it is stored, if it may be a name and is nobody's but perhaps `player`'s."""
    name = unicodedata.normalize("NFC", name.strip())
    names.check(name)
    if (taken := find_player(club, name)) and taken is not player:
        raise PbemError(f"There is a player called {taken.name} already; choose another name.")
    return name


def name_from(club: Club, display_name: str, address: str) -> str:
    """A free name for a newcomer who has chosen none."""
    for name in names.suggested(display_name, address):
        with suppress(PbemError):
            return free_name(club, name)
    raise PbemError("Choose a name.")


def free_address(club: Club, email: str, server_address: str, player: Player | None = None) -> str:
    """The address in `email`, if it is nobody's but perhaps `player`'s or a guest's."""
    address = read_address(email)
    if address == server_address:
        raise PbemError(f"{address} is the server's own address; a player needs another.")
    if (owner := proven_owner(club, address)) and owner is not player and not owner.is_guest:
        raise PbemError(f"{address} belongs to {owner.name} already.")
    if is_blocked(club, address):
        raise PbemError(f"{address} is blocked; see pbem player unblock.")
    return address


def is_blocked(club: Club, address: str | None) -> bool:
    return address is not None and club.session.get(Block, address) is not None


def find_player(club: Club, name: str) -> Player | None:
    storable = name.encode(errors="replace").decode().replace("\0", "?")
    player = club.session.find_first(Player, name_key=names.key_of(storable.strip()))
    return player if player and player.is_member else None


def player_named(club: Club, name: str) -> Player:
    if player := find_player(club, name):
        return player
    raise PbemError(f"There is no player called {name!r}; see pbem player list, or use pbem player add.")


def names_like(club: Club, name: str) -> list[str]:
    """Only those that begin alike, so that a guess is no way to list the club."""
    key = names.key_of(name)
    members = select(Player.name).where(Player.membership == Membership.MEMBER).limit(_NEIGHBOURS)
    before = club.session.all(members.where(Player.name_key < key).order_by(col(Player.name_key).desc()))
    after = club.session.all(members.where(Player.name_key >= key).order_by(Player.name_key))
    return nearest(name, [each for each in (*before, *after) if names.key_of(each).startswith(key[:1])])


def player_numbered(club: Club, player_id: int) -> Player:
    return club.session.get_one(Player, player_id)


def player_at(club: Club, address: str | None) -> Player | None:
    row = club.session.get(Address, address) if address else None
    return player_numbered(club, row.player_id) if row else None


def proven_owner(club: Club, address: str) -> Player | None:
    """Anybody can make any address their alias by forging it, so such a claim gives way to a proven one."""
    row = club.session.get(Address, address)
    return player_numbered(club, row.player_id) if row and row.is_proven else None


def player_with_unsubscribe_code(club: Club, code: str) -> Player | None:
    return club.session.find_first(Player, unsubscribe_code=code)


def all_players(club: Club) -> Sequence[Player]:
    members = select(Player).where(Player.membership == Membership.MEMBER)
    return club.session.all(members.order_by(Player.name_key))


def addresses_of(club: Club, player: Player) -> Sequence[Address]:
    """The registered one first."""
    return sorted(club.session.find(Address, player_id=player.id), key=lambda row: not row.registered)


def add_alias(club: Club, player: Player, address: str) -> bool:
    """False if the address is somebody's already, or blocked."""
    if player_at(club, address) or is_blocked(club, address):
        return False
    club.session.add(Address(address=address, player_id=player.id, registered=False))
    return True


def heard_from(club: Club, player: Player) -> None:
    """In reply to a mail of ours, so they are reached, and awake."""
    for address in addresses_of(club, player):
        address.bouncing_since = None
    player.heard_at = club.now
    if player.quiet:  # or by changing their hours again and again they could put their mail off for ever
        for news in club.session.find(News, player_id=player.id):
            news.due_at = club.now
