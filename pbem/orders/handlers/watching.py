"""Handle the orders `watch` and `unwatch`."""

from pbem.club.play import watchers
from pbem.club.refusal import OrderRefused
from pbem.i18n import N_
from pbem.notices import Happened
from pbem.orders.registry import Change, Needs, OrderSpec, Plan
from pbem.orders.request import Request, game_number
from pbem.orders.result import Reply
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Game


@OrderSpec(
    Verb.WATCH,
    "club",
    ("watch 12",),
    N_("%(order)s sends you each turn of a public game."),
    N_("You see what a spectator would, and nobody's hand."),
    Syntax(takes_number=True),
    Needs.NUMBER,
)
def watch(request: Request, order: Order) -> Plan:
    context, player = request.context, request.player
    game = context.session.get(Game, game_number(order))
    if game and request.seat_in(game.id):
        raise OrderRefused("in_already")
    if game is None or not game.is_public or game.started_at is None:
        raise OrderRefused("not_public")
    replies = [Reply(Happened(item="watching"), game.id)]
    if game.ended_at or watchers.watcher_of(context, game.id, player.id):
        return replies
    if len(watchers.games_watched(context, player)) >= watchers.MOST_WATCHED:
        raise OrderRefused("watch_cap", str(watchers.MOST_WATCHED))

    def apply() -> list[Reply]:
        watchers.add(context, game, player)
        return replies

    return Change(apply)


@OrderSpec(
    Verb.UNWATCH,
    "club",
    ("unwatch 12",),
    N_("%(order)s ends that."),
    syntax=Syntax(phrases=(Phrase("stop watching"),), takes_number=True),
    needs=Needs.NUMBER,
)
def unwatch(request: Request, order: Order) -> Plan:
    if watchers.watcher_of(request.context, game_number(order), request.player.id) is None:
        raise OrderRefused("not_in")

    def apply() -> list[Reply]:
        watchers.remove(request.context, game_number(order), request.player.id)
        return [Reply(Happened(item="unwatched", about=f"#{order.game}"))]

    return Change(apply)
