"""Players who follow a public game. They get the spectator's view, and no talk."""

from collections.abc import Sequence

from sqlmodel import col, select

from pbem.club.club import Club
from pbem.notices import Happened, Item
from pbem.store.tables import Game, Player, Watcher

MOST_WATCHED = 20


def watcher_of(club: Club, game_id: int, player_id: int) -> Watcher | None:
    return club.session.get(Watcher, (game_id, player_id))


def games_watched(club: Club, player: Player) -> Sequence[Game]:
    watched = select(Game).join(Watcher).where(Watcher.player_id == player.id)
    return club.session.all(watched.where(col(Game.ended_at).is_(None)).order_by(col(Game.id)))


def add(club: Club, game: Game, player: Player) -> None:
    club.session.add(Watcher(game_id=game.id, player_id=player.id, steps_shown=game.steps))


def remove(club: Club, game_id: int, player_id: int) -> bool:
    """False if they did not watch it."""
    if watcher := watcher_of(club, game_id, player_id):
        club.session.delete(watcher)
    return watcher is not None


def tell(club: Club, game: Game, item: Item) -> None:
    for watcher in _watchers(club, game):
        club.tell(watcher.player_id, item, game.id)


def rewind(club: Club, game: Game) -> None:
    """After an undo."""
    for watcher in _watchers(club, game):
        watcher.steps_shown = min(watcher.steps_shown, game.steps)
    tell(club, game, Happened(item="watched", about="undo"))


def _watchers(club: Club, game: Game) -> Sequence[Watcher]:
    return club.session.find(Watcher, game_id=game.id) if game.is_public else ()
