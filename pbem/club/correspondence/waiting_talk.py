"""Keep talk for a player who has stopped their mail, until they start it again."""

from collections.abc import Sequence
from datetime import timedelta

from pbem.club.context import Context
from pbem.store.tables import News, Player

_INDEFINITELY = timedelta(days=36500)


def is_waiting_talk(context: Context, news: News) -> bool:
    """Return whether the news is somebody else's talk, for a player who has stopped their mail."""
    if news.item["item"] != "said" or news.player_id in (None, news.item["player"]):
        return False
    return context.session.get_one(Player, news.player_id).stopped_at is not None


def postpone(context: Context, bundle: Sequence[News]) -> list[News]:
    """Put off the talk that must wait, and return the rest of the news."""
    rest = []
    for news in bundle:
        if is_waiting_talk(context, news):
            news.due_at = context.now + _INDEFINITELY
        else:
            rest.append(news)
    return rest


def release(context: Context, player: Player) -> None:
    for news in context.find(News, player_id=player.id):
        news.due_at = min(news.due_at, context.now)
