"""`join` and `leave`, which are also what `accept` and `decline` mean to an invitation."""

from pbem.club import caps, lobby, watchers
from pbem.club.games import entrant_of, entrants_of, game_numbered, may_know
from pbem.club.players import addresses_of, player_at
from pbem.commands import signing_up
from pbem.commands.desk import Desk, Refuse, number_in
from pbem.commands.preferences import change_setting
from pbem.commands.watching import unwatch
from pbem.notices import Cause, Happened, Invited, LobbyNews
from pbem.orders.table import Order, Verb
from pbem.store.tables import Entrant, Game, GameStatus


def join(desk: Desk, order: Order) -> None:
    club, player = desk.club, desk.player
    game = _waiting_game(desk, order, "not_open")
    entrant = entrant_of(club, game, player.id)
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
        desk.spend(caps.for_new_game(player.id), "daily_cap", "games")
    elif player.is_guest:
        if _pass_on(desk, game, entrant):
            return
        signing_up.enrol(desk, name, game.id)
    caps.reset(club, caps.for_invitation(entrants_of(club, game)[0].player_id or 0, player.id))
    desk.tell(LobbyNews(event="joined", about=player.name, is_mine=True), game.id)
    lobby.join(club, game, player)


def leave(desk: Desk, order: Order) -> None:
    club, player = desk.club, desk.player
    if order.game and watchers.watcher_of(club, order.game, player.id):
        unwatch(desk, order)
        return
    game = _waiting_game(desk, order, "not_in")
    if (entrant := entrant_of(club, game, player.id)) is None:
        raise Refuse("not_in")
    if desk.may(order):
        if player.is_guest:
            caps.use_up(club, caps.for_newcomer(addresses_of(club, player)[0].address))
        desk.tell(LobbyNews(event="left" if entrant.has_joined else "declined", is_mine=True), game.id)
        lobby.leave(club, game, entrant)
        desk.changed = True


def _waiting_game(desk: Desk, order: Order, if_unknown: Cause) -> Game:
    if not may_know(desk.club, number_in(order), desk.player.id):
        game = desk.club.session.get(Game, order.game)
        raise Refuse("has_begun" if game and game.is_open else if_unknown)
    game = game_numbered(desk.club, number_in(order))
    if game.status != GameStatus.WAITING:
        raise Refuse("has_begun" if game.started_at else "not_waiting")
    return game


def _pass_on(desk: Desk, game: Game, entrant: Entrant) -> bool:
    """To a player who answers from the address that we know. `From` proves nothing, so they are asked."""
    writer = player_at(desk.club, desk.letter.sender)
    if writer is None or not writer.is_member or entrant_of(desk.club, game, writer.id):
        return False
    entrant.player_id = writer.id
    for item in (Happened(item="invitation_passed_on", about=entrant.by_address or ""), Invited()):
        desk.club.tell(writer.id, item, game.id, desk.in_reply_to)
    return True
