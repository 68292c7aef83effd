"""Retire a player who has left the club. Unlike a deletion, that erases nothing and can be taken back."""

from pbem.club.competitions.organise import withdraw_from_all
from pbem.club.context import Context
from pbem.club.correspondence import waiting_talk
from pbem.club.play import lobby, moves, watchers
from pbem.club.play.queries import running_games
from pbem.errors import PbemError
from pbem.notices import ClubNews, Happened
from pbem.store.tables import Game, Player


def retire(context: Context, player: Player) -> list[Game]:
    """Take the player out of all games, events and standings, and stop their mail. Return the games."""
    if player.retired_at:
        raise PbemError(f"{player.name} is retired already.")
    playing = running_games(context, player)
    for game, seat in playing:
        moves.resign(context, game, seat)
    withdraw_from_all(context, player, "operator")
    for game in watchers.games_watched(context, player):
        watchers.remove(context, game.id, player.id)
    if not player.stopped_at:
        context.tell(player.id, ClubNews(item="retired"))
    lobby.stop_mail(context, player)
    player.retired_at = context.now
    return [game for game, _ in playing]


def bring_back(context: Context, player: Player) -> None:
    if not player.retired_at:
        raise PbemError(f"{player.name} is not retired.")
    player.retired_at = player.stopped_at = None
    waiting_talk.release(context, player)
    context.tell(player.id, Happened(item="mail_started"))
