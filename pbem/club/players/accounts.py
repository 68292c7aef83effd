"""Add players, and find them by name or address."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from sqlmodel import col, select

from pbem import codes
from pbem.addresses import read_address
from pbem.club import retries
from pbem.club.context import Context
from pbem.club.players import names
from pbem.errors import PbemError
from pbem.i18n import N_
from pbem.spelling import nearest
from pbem.store.tables import Address, Block, Membership, News, Player

_NEIGHBOURS = 200  # So many names on each side of a mistyped one are compared with it.


def add_player(context: Context, name: str, email: str, server_address: str) -> Player:
    """Add a member. If the address belongs to a guest, that guest becomes the member, invitations and all."""
    name = available_name(context, name)
    address = available_address(context, email, server_address)
    player = proven_owner(context, address) or add_guest(context, address)
    enrol(context, player, name)
    return player


def add_guest(context: Context, address: str) -> Player:
    """Add a player who has an address but no name yet."""
    guest = Player(
        name="",
        name_key=nameless_key(),
        membership=Membership.GUEST,
        unsubscribe_code=codes.new_code(),
        created_at=context.now,
    )
    context.session.merge(
        Address(address=address, player_id=context.add(guest).id, registered=True, is_proven=True)
    )
    return guest


def nameless_key() -> str:
    """Return a unique `name_key` that no name can have."""
    return f"#{codes.new_code()}"


def enrol(context: Context, guest: Player, name: str) -> None:
    """Make a guest a member."""
    rename(context, guest, name)
    guest.membership, guest.stopped_at = Membership.MEMBER, None


def rename(context: Context, player: Player, name: str) -> None:
    player.name = available_name(context, name, player)
    player.name_key = names.key_of(player.name)


def available_name(context: Context, name: str, player: Player | None = None) -> str:
    """Return a name as it would be stored. Raise `PbemError` if it is invalid or another player's."""
    name = unicodedata.normalize("NFC", name.strip())
    names.check(name)
    if (taken := find_player(context, name)) and taken is not player:
        raise PbemError(
            N_("There is a player called %(name)s already; choose another name."), name=taken.name
        )
    return name


def name_from(context: Context, display_name: str, address: str) -> str:
    """Return an available name for a newcomer who has chosen none."""
    for name in names.suggested(display_name, address):
        with suppress(PbemError):
            return available_name(context, name)
    raise PbemError("Choose a name.")


def available_address(context: Context, email: str, server_address: str, player: Player | None = None) -> str:
    """Return the address in `email`. Raise `PbemError` if it is ours, blocked or another member's."""
    address = read_address(email)
    if address == server_address:
        raise PbemError(f"{address} is the server's own address; a player needs another.")
    if (owner := proven_owner(context, address)) and owner is not player and not owner.is_guest:
        raise PbemError(f"{address} belongs to {owner.name} already.")
    if is_blocked(context, address):
        raise PbemError(f"{address} is blocked; see pbem player unblock.")
    return address


def is_blocked(context: Context, address: str | None) -> bool:
    return address is not None and context.session.get(Block, address) is not None


def find_player(context: Context, name: str) -> Player | None:
    storable = name.encode(errors="replace").decode().replace("\0", "?")
    player = context.find_first(Player, name_key=names.key_of(storable.strip()))
    return player if player and player.is_member else None


def player_named(context: Context, name: str) -> Player:
    """Return the member whom the operator names, by name or by address.

    No order may use this, since it would tell a player whose an address is.
    """
    if "@" in name:
        address = read_address(name)
        if (owner := proven_owner(context, address)) and owner.is_member:
            return owner
        raise PbemError(f"No player has the address {address}; see pbem player list.")
    if player := find_player(context, name):
        return player
    raise PbemError(f"There is no player called {name!r}; see pbem player list, or use pbem player add.")


def names_like(context: Context, name: str) -> list[str]:
    """Return members' names that resemble this one. All begin as it does, so guesses cannot list the club."""
    key = names.key_of(name)
    members = select(Player.name).where(Player.membership == Membership.MEMBER).limit(_NEIGHBOURS)
    before = context.session.exec(
        members.where(Player.name_key < key).order_by(col(Player.name_key).desc())
    ).all()
    after = context.session.exec(members.where(Player.name_key >= key).order_by(Player.name_key)).all()
    return nearest(name, [each for each in (*before, *after) if names.key_of(each).startswith(key[:1])])


def get_player(context: Context, player_id: int) -> Player:
    return context.session.get_one(Player, player_id)


def player_at(context: Context, address: str | None) -> Player | None:
    """Return the player who has this address, whether or not it is proven to be theirs."""
    row = context.session.get(Address, address) if address else None
    return get_player(context, row.player_id) if row else None


def proven_owner(context: Context, address: str) -> Player | None:
    """Return the player who has proven this address. Anybody can claim an alias by forging it."""
    row = context.session.get(Address, address)
    return get_player(context, row.player_id) if row and row.is_proven else None


def player_with_unsubscribe_code(context: Context, code: str) -> Player | None:
    return context.find_first(Player, unsubscribe_code=code)


def all_players(context: Context) -> Sequence[Player]:
    members = select(Player).where(Player.membership == Membership.MEMBER)
    return context.session.exec(members.order_by(Player.name_key)).all()


def addresses_of(context: Context, player: Player) -> Sequence[Address]:
    """Return the player's addresses, the registered one first."""
    return sorted(context.find(Address, player_id=player.id), key=lambda row: not row.registered)


def add_alias(context: Context, player: Player, address: str) -> bool:
    """Add an unproven address. Return False if it is somebody's already, or blocked."""
    if player_at(context, address) or is_blocked(context, address):
        return False
    context.add(Address(address=address, player_id=player.id, registered=False))
    return True


def record_reply(context: Context, player: Player) -> None:
    """Record that the player has answered a mail of ours, so that they are reachable and awake."""
    for address in addresses_of(context, player):
        address.bouncing_since = address.unreached_since = None
    retries.release(context, player_id=player.id, is_refused=True)  # They may have mended the cause.
    player.heard_at = context.now
    # Otherwise they could put their mail off for ever by changing their quiet hours.
    if player.quiet or context.digest_of(player):
        review_held_news(context, player)


def review_held_news(context: Context, player: Player) -> None:
    """Have the player's waiting news looked at again, since their hours for mail may have changed."""
    for news in context.find(News, player_id=player.id):
        news.due_at = context.now
