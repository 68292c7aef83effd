"""Keep the players who watch a public game. They get the spectator's view, and no chat."""

from collections.abc import Sequence

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.notices import Happened, Item
from pbem.store.tables import Game, Player, Watcher

MOST_WATCHED = 20


def watcher_of(context: Context, game_id: int, player_id: int) -> Watcher | None:
    return context.session.get(Watcher, (game_id, player_id))


def games_watched(context: Context, player: Player) -> Sequence[Game]:
    watched = select(Game).join(Watcher).where(Watcher.player_id == player.id)
    return context.session.exec(watched.where(col(Game.ended_at).is_(None)).order_by(col(Game.id))).all()


def add(context: Context, game: Game, player: Player) -> None:
    context.add(Watcher(game_id=game.id, player_id=player.id, steps_shown=game.steps))


def remove(context: Context, game_id: int, player_id: int) -> bool:
    """Stop a player watching a game. Return False if they did not watch it."""
    if watcher := watcher_of(context, game_id, player_id):
        context.delete(watcher)
    return watcher is not None


def tell(context: Context, game: Game, item: Item) -> None:
    for watcher in _watchers(context, game):
        context.tell(watcher.player_id, item, game.id)


def rewind(context: Context, game: Game) -> None:
    """Tell the watchers of an undo, and show them the steps from there on again."""
    for watcher in _watchers(context, game):
        watcher.steps_shown = min(watcher.steps_shown, game.steps)
    tell(context, game, Happened(item="watched", about="undo"))


def _watchers(context: Context, game: Game) -> Sequence[Watcher]:
    return context.find(Watcher, game_id=game.id) if game.is_public else ()
