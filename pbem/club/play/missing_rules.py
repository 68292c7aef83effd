"""Pause the games whose rules cannot be loaded, so that no clock runs, and resume them when they can."""

from collections.abc import Iterator, Sequence

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.play import admin
from pbem.games.missing import is_missing
from pbem.store.tables import Game, GameStatus


def games_without_rules(context: Context, *statuses: GameStatus) -> list[Game]:
    return [
        game
        for status in statuses
        for name, version in _kinds(context, status)
        if is_missing(name, version)
        for game in context.find(Game, status=status, rules=name, rules_version=version)
    ]


def pause_games_without_rules(context: Context) -> Sequence[Game]:
    games = games_without_rules(context, GameStatus.ACTIVE)
    for game in games:
        admin.pause(context, game, None)
        game.rules_missed_at = context.now
    return games


def resume_games_with_rules(context: Context) -> None:
    """Resume what `pause_games_without_rules` has paused. A pause of the operator's stands."""
    for game in context.session.exec(select(Game).where(col(Game.rules_missed_at).is_not(None))).all():
        if game.status != GameStatus.PAUSED:
            game.rules_missed_at = None
        elif not is_missing(game.rules, game.rules_version):
            admin.resume(context, game)


def _kinds(context: Context, status: GameStatus) -> Iterator[tuple[str, int]]:
    """Yield each kind and version among these games. Unlike DISTINCT, this skips through the index."""
    kinds = select(Game.rules, Game.rules_version).where(Game.status == status)
    first = kinds.order_by(col(Game.rules), col(Game.rules_version)).limit(1)
    kind = context.session.exec(first).first()
    while kind:
        yield kind
        later_version = first.where(Game.rules == kind[0], Game.rules_version > kind[1])
        later_name = first.where(Game.rules > kind[0])
        kind = context.session.exec(later_version).first() or context.session.exec(later_name).first()
