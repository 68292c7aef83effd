"""Look up what a command line names, for commands of several groups."""

from collections.abc import Iterable

import click
from sqlmodel import select

from pbem.cli.output import safe
from pbem.club.context import Context
from pbem.club.players.accounts import addresses_of, get_player, is_blocked, player_named
from pbem.games.registry import load_rules
from pbem.store.tables import Game, Player


def players_named(context: Context, names: Iterable[str]) -> list[Player]:
    """Return each player once, however often and however they are named."""
    return list({(found := player_named(context, name)).id: found for name in names}.values())


def kind_named(context: Context, rules: str) -> str:
    """Return the name of a kind of game. One whose plug-in is gone is known by its stored games."""
    stored = select(Game.rules).where(Game.rules == rules.lower()).limit(1)
    return context.session.exec(stored).first() or load_rules(rules).name


def warnings_about(context: Context, player_ids: Iterable[int | None]) -> list[str]:
    """Return a sentence for each of these players whose registered address is blocked."""
    found = []
    for player in (get_player(context, each) for each in player_ids if each):
        address = addresses_of(context, player)[0]
        if is_blocked(context, address.address):
            found.append(f"{player.name} is blocked, and cannot play by mail; see pbem player unblock.")
    return found


def warn(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        click.echo(safe(f"Warning: {sentence}"), err=True)
