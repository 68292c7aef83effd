"""`watch` and `unwatch`."""

from pbem.club.play import watchers
from pbem.notices import Happened
from pbem.orders.request import Desk, Refuse, number_in
from pbem.parsing.verbs import Order
from pbem.store.tables import Game


def watch(desk: Desk, order: Order) -> None:
    context, player = desk.context, desk.player
    game = context.session.get(Game, number_in(order))
    if game and desk.seat_in(game.id):
        raise Refuse("in_already")
    if game is None or not game.is_public or game.started_at is None:
        raise Refuse("not_public")
    if not (game.ended_at or watchers.watcher_of(context, game.id, player.id)):
        if len(watchers.games_watched(context, player)) >= watchers.MOST_WATCHED:
            raise Refuse("watch_cap", str(watchers.MOST_WATCHED))
        if not desk.may(order):
            return
        watchers.add(context, game, player)
        desk.changed = True
    desk.tell(Happened(item="watching"), game.id)


def unwatch(desk: Desk, order: Order) -> None:
    if watchers.watcher_of(desk.context, number_in(order), desk.player.id) is None:
        raise Refuse("not_in")
    if desk.may(order):
        desk.changed = watchers.remove(desk.context, number_in(order), desk.player.id)
        desk.tell(Happened(item="unwatched", about=f"#{order.game}"))
