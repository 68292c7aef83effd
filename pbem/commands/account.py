"""`stop` and `start`."""

from pbem.club.games import running_games
from pbem.commands import confirmations
from pbem.commands.desk import Desk
from pbem.notices import Happened
from pbem.orders.table import Order, Verb


def switch_mail(desk: Desk, verb: Verb, *, among_talk: bool) -> None:
    player = desk.sender.player
    stops = verb is Verb.STOP
    if stops == (player.stopped_at is not None):
        # Already so. One who has stopped has had their last mail.
        if not stops:
            desk.tell(Happened(item="mail_started"), desk.game_id)
    elif not desk.has_authority:
        confirmations.ask(desk, [Order(verb)], None)
    elif stops and among_talk:  # a footer's "Unsubscribe", or "Stop! You are too good"
        confirmations.ask(desk, [Order(verb)], None, "unclear")
    elif stops:
        player.stopped_at, desk.changed = desk.club.now, True
        desk.tell(Happened(item="mail_stopped"), desk.game_id)
    else:
        player.stopped_at, desk.changed = None, True
        desk.tell(Happened(item="mail_started"), desk.game_id)
        for game, seat in running_games(desk.club, player):
            if seat.to_move:
                desk.tell(Happened(item="your_turn"), game.id)
