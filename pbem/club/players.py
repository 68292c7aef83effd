"""Players, their names and their addresses."""

import unicodedata
from collections.abc import Sequence

from sqlmodel import col, select, update

from pbem import codes
from pbem.addresses import read_address
from pbem.club.club import Club
from pbem.errors import PbemError
from pbem.games.bots import is_bot_name
from pbem.games.registry import rules_names
from pbem.orders.table import RESERVED_NAMES
from pbem.store.tables import Address, News, Player

_LONGEST_NAME = 24
_JOINERS = "-_.'\u2019\u200c\u200d"  # the last two are part of the spelling of Persian and Indic names


def _key(name: str) -> str:
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold()


def _check_name(name: str) -> None:
    is_word = all(unicodedata.category(c)[0] in "LMN" or c in _JOINERS for c in name)
    if not (is_word and name[:1].isalnum()):
        raise PbemError(f"{name!r} cannot be a name; use one word of letters, digits, - or _.")
    if len(name) > _LONGEST_NAME:
        raise PbemError(f"{name!r} is too long for a name; use at most {_LONGEST_NAME} characters.")
    key = _key(name)
    if key in RESERVED_NAMES or key in rules_names() or is_bot_name(key):
        raise PbemError(f"The name {name} is reserved for a game, an order or a bot; choose another.")


def add_player(club: Club, name: str, email: str, server_address: str) -> Player:
    name = unicodedata.normalize("NFC", name.strip())
    _check_name(name)
    if taken := _named(club, name):
        raise PbemError(f"There is a player called {taken.name} already; choose another name.")
    address = free_address(club, email, server_address)
    player = Player(name=name, name_key=_key(name), unsubscribe_code=codes.new_code(), created_at=club.now)
    club.add(Address(address=address, player_id=club.add(player).id, registered=True))
    return player


def free_address(club: Club, email: str, server_address: str, player: Player | None = None) -> str:
    """The address in `email`, if it is nobody's but perhaps `player`'s."""
    address = read_address(email)
    if address == server_address:
        raise PbemError(f"{address} is the server's own address; a player needs another.")
    if (owner := player_at(club, address)) and owner is not player:
        raise PbemError(f"{address} belongs to {owner.name} already.")
    return address


def _named(club: Club, name: str) -> Player | None:
    storable = name.encode(errors="replace").decode()
    return club.session.exec(select(Player).where(Player.name_key == _key(storable.strip()))).first()


def player_named(club: Club, name: str) -> Player:
    if player := _named(club, name):
        return player
    raise PbemError(f"There is no player called {name!r}; see pbem player list, or use pbem player add.")


def player_numbered(club: Club, player_id: int) -> Player:
    return club.session.get_one(Player, player_id)


def player_at(club: Club, address: str | None) -> Player | None:
    row = club.session.get(Address, address) if address else None
    return player_numbered(club, row.player_id) if row else None


def player_with_unsubscribe_code(club: Club, code: str) -> Player | None:
    return club.session.exec(select(Player).where(Player.unsubscribe_code == code)).first()


def all_players(club: Club) -> Sequence[Player]:
    return club.session.exec(select(Player).order_by(Player.name_key)).all()


def addresses_of(club: Club, player: Player) -> Sequence[Address]:
    """The registered one first."""
    rows = select(Address).where(Address.player_id == player.id)
    return club.session.exec(rows.order_by(col(Address.registered).desc(), Address.address)).all()


def add_alias(club: Club, player: Player, address: str) -> bool:
    """False if the address is somebody's already."""
    if player_at(club, address):
        return False
    club.add(Address(address=address, player_id=player.id, registered=False))
    return True


def heard_from(club: Club, player: Player) -> None:
    for address in addresses_of(club, player):
        address.bouncing_since = None
    player.heard_at = club.now
    if player.quiet:  # or by changing their hours again and again they could put their mail off for ever
        club.session.exec(update(News).where(col(News.player_id) == player.id).values(due_at=club.now))
