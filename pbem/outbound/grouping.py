"""Decide which news shares a mail, and which waits for its reader's digest.

A *bundle* is the news that makes one notice: all that a player is to be told of one game.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.club.context import Context
from pbem.club.play.queries import get_game
from pbem.notices import Occasion, traits_of
from pbem.outbound.drafts import unsent_digests
from pbem.store.tables import Mailing, News, Player
from pbem.times.zones import next_time_of_day

_SEVERAL_NEW_GAMES = 3

Bundle = Sequence[News]


class Group(NamedTuple):
    """The bundles that make one combined mail."""

    occasion: Occasion
    bundles: list[Bundle]


def bundle_of(context: Context, first: News) -> Bundle:
    """Return this news and the rest that goes into one notice with it."""
    if _goes_alone(first):
        return [first]
    same = context.find(News, player_id=first.player_id, game_id=first.game_id, address=first.address)
    return [news for news in same if not _goes_alone(news)]


def hold_for_digest(context: Context, player: Player, bundle: Bundle) -> bool:
    """Put the bundle off until the player's digest. Return False if it may not wait, or the digest is due.

    The hour is counted from when the news began to wait, so no change of settings can stall a game.
    """
    digest = context.digest_of(player)
    if not (digest and _is_for_digest(context, player, bundle)):
        return False
    since = min(context.now, *(news.held_at or news.due_at for news in bundle))
    due_at = next_time_of_day(digest, context.zone_of(player), player.quiet, since)
    if due_at <= context.now or unsent_digests(context, player):
        return False  # A digest that has yet to leave is built again, so that it is not out of date.
    for news in bundle:
        news.held_at, news.due_at = since, due_at
    return True


def without_held_news(context: Context, player: Player, bundle: Bundle) -> Bundle:
    """Leave the digest's news out of the answer to an unproven message, or a forger could start a clock."""
    unproven = [news for news in bundle if news.mailing == Mailing.UNPROVEN]
    rest = [news for news in bundle if news.mailing != Mailing.UNPROVEN]
    return unproven if unproven and _is_for_digest(context, player, rest) else bundle


def group_for(context: Context, player: Player, bundle: Bundle) -> Group | None:
    """Return the combined mail that a due bundle belongs in, or None if it makes a mail by itself."""
    if _is_for_digest(context, player, bundle):
        return Group(
            "digest", [each for each in _bundles(context, player) if _is_for_digest(context, player, each)]
        )
    if _is_joint_answer(bundle):
        answers = [each for each in _bundles(context, player) if _is_joint_answer(each)]
        # With two questions about one game, a `yes` for that game would have two meanings.
        asked = [each[0].game_id for each in answers if _goes_alone(each[0])]
        answers = [each for each in answers if not _goes_alone(each[0]) or asked.count(each[0].game_id) == 1]
        return Group("answer", answers) if len(answers) > 1 and bundle in answers else None
    if _opens_game(context, player, bundle):
        opened = [each for each in _bundles(context, player) if _opens_game(context, player, each)]
        return Group("opening", opened) if len(opened) >= _SEVERAL_NEW_GAMES else None
    return None


def waits_for_bot(context: Context, group: Group) -> bool:
    """Return whether a bot is about to move in one of the group's games, which the mail should show."""
    games = (get_game(context, bundle[0].game_id) for bundle in group.bundles if bundle[0].game_id)
    seats = (seat for game in games for seat in game.seat_rows)
    return any(seat.bot_due_at and seat.bot_due_at <= context.now for seat in seats)


def _bundles(context: Context, player: Player) -> list[Bundle]:
    """Return all the player's news in bundles, whether it is due or not."""
    found: dict[tuple[int | None, int | None], list[News]] = {}
    for news in context.find(News, player_id=player.id):
        found.setdefault((news.game_id, news.id if _goes_alone(news) else None), []).append(news)
    return list(found.values())


def _goes_alone(news: News) -> bool:
    return traits_of(news.item["item"]).goes_alone


def _is_for_digest(context: Context, player: Player, bundle: Bundle) -> bool:
    gets_digest = context.digest_of(player) and player.is_member and not player.stopped_at
    return bool(gets_digest) and not any(map(_skips_digest, bundle))


def _skips_digest(news: News) -> bool:
    traits = traits_of(news.item["item"])
    is_urgent_reminder = news.item["item"] == "reminder" and (news.item["last"] or news.item["by_operator"])
    return bool(news.mailing or is_urgent_reminder or traits.skips_digest or traits.goes_alone)


def _is_joint_answer(bundle: Bundle) -> bool:
    """Return whether the bundle answers a reply for several games. A question joins if it is about a game."""
    first = bundle[0]
    if _goes_alone(first) and not (first.item["item"] == "confirm" and first.game_id):
        return False
    return any(news.mailing == Mailing.JOINT_ANSWER for news in bundle) and not _is_apart(bundle)


def _opens_game(context: Context, player: Player, bundle: Bundle) -> bool:
    has_begun = any(news.item["item"] == "started" for news in bundle)
    return has_begun and not (_is_apart(bundle) or _is_for_digest(context, player, bundle))


def _is_apart(bundle: Bundle) -> bool:
    return any(news.mailing == Mailing.APART for news in bundle)
