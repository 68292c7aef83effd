"""`join` and `leave`, which are also what `accept` and `decline` mean to an invitation."""

from pbem.club import rate_limits
from pbem.club.play import lobby, watchers
from pbem.club.play.queries import entrant_of, entrants_of, get_game, may_know
from pbem.club.players.accounts import addresses_of, player_at
from pbem.notices import Cause, Happened, Invited, LobbyNews
from pbem.orders import signing_up
from pbem.orders.preferences import change_setting
from pbem.orders.request import Desk, Refuse, number_in
from pbem.orders.watching import unwatch
from pbem.parsing.verbs import Order, Verb
from pbem.store.tables import Entrant, Game, GameStatus


def join(desk: Desk, order: Order) -> None:
    context, player = desk.context, desk.player
    game = _waiting_game(desk, order, "not_open")
    entrant = entrant_of(context, game, player.id)
    if entrant and entrant.has_joined:
        raise Refuse("in_already")
    if player.is_guest and entrant is None:
        raise Refuse("guest")
    if not desk.may(order):
        return
    desk.changed = True
    name = order.text.removeprefix("as ") if order.text.startswith("as ") else ""
    if name and player.is_member:
        change_setting(desk, Order(Verb.SET, f"name {name}"))
    if entrant is None:
        desk.spend(rate_limits.new_games(player.id), "daily_cap", "games")
    elif player.is_guest:
        if _pass_on(desk, game, entrant):
            return
        signing_up.enrol(desk, name, game.id)
    rate_limits.reset(
        context, rate_limits.invitations(entrants_of(context, game)[0].player_id or 0, player.id)
    )
    desk.tell(LobbyNews(event="joined", about=player.name, is_mine=True), game.id)
    lobby.join(context, game, player)


def leave(desk: Desk, order: Order) -> None:
    context, player = desk.context, desk.player
    if order.game and watchers.watcher_of(context, order.game, player.id):
        unwatch(desk, order)
        return
    game = _waiting_game(desk, order, "not_in")
    if (entrant := entrant_of(context, game, player.id)) is None:
        raise Refuse("not_in")
    if desk.may(order):
        if player.is_guest:
            rate_limits.use_up(
                context, rate_limits.unsolicited_mail(addresses_of(context, player)[0].address)
            )
        desk.tell(LobbyNews(event="left" if entrant.has_joined else "declined", is_mine=True), game.id)
        lobby.leave(context, game, entrant)
        desk.changed = True


def _waiting_game(desk: Desk, order: Order, if_unknown: Cause) -> Game:
    if not may_know(desk.context, number_in(order), desk.player.id):
        game = desk.context.session.get(Game, order.game)
        raise Refuse("has_begun" if game and game.is_open else if_unknown)
    game = get_game(desk.context, number_in(order))
    if game.status != GameStatus.WAITING:
        raise Refuse("has_begun" if game.started_at else "not_waiting")
    return game


def _pass_on(desk: Desk, game: Game, entrant: Entrant) -> bool:
    """To a player who answers from the address that we know. `From` proves nothing, so they are asked."""
    writer = player_at(desk.context, desk.letter.sender)
    if writer is None or not writer.is_member or entrant_of(desk.context, game, writer.id):
        return False
    entrant.player_id = writer.id
    for item in (Happened(item="invitation_passed_on", about=entrant.by_address or ""), Invited()):
        desk.context.tell(writer.id, item, game.id, desk.in_reply_to)
    return True
