"""Pass talk on to a table, except to those who have muted the speaker."""

from collections.abc import Iterable

from pbem.club.context import Context
from pbem.club.play import lobby
from pbem.club.play.queries import entrants_of, waiting_games
from pbem.notices import Said
from pbem.store.tables import Game, Mute, News, Player, Saying


def pass_on(context: Context, game: Game, speaker: Player, text: str, table: Iterable[int | None]) -> None:
    """Tell the players at the table, and store the words. A bot's place at the table is None."""
    deaf = {each.player_id for each in context.find(Mute, muted_id=speaker.id)}
    hearers = [each for each in table if each and each not in deaf]
    for hearer in hearers:
        context.tell(hearer, Said(player=speaker.id, name=speaker.name, text=text), game.id)
    context.session.add(
        Saying(game_id=game.id, player_id=speaker.id, text=text, heard_by=hearers, said_at=context.now)
    )


def muted_by(context: Context, player_id: int) -> set[int]:
    return {each.muted_id for each in context.find(Mute, player_id=player_id)}


def mute(context: Context, player: Player, other: Player) -> None:
    """Mute the other player, drop their talk that waits to be mailed, and decline their open challenges."""
    context.session.merge(Mute(player_id=player.id, muted_id=other.id))
    for news in context.find(News, player_id=player.id):
        if news.item["item"] == "said" and news.item["player"] == other.id:
            context.delete(news)
    for game, entrant in waiting_games(context, player):
        if not entrant.has_joined and entrants_of(context, game)[0].player_id == other.id:
            lobby.leave(context, game, entrant)


def unmute(context: Context, player: Player, other: Player) -> None:
    if row := context.session.get(Mute, (player.id, other.id)):
        context.delete(row)
