"""pbem completion, and what the shell is offered for each kind of argument."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import click
from click.shell_completion import CompletionItem, get_completion_class

from pbem.cli.home import open_club
from pbem.errors import PbemError

Offers = Iterable[tuple[str, str]]
"""Each a word, and a note that zsh and fish show beside it."""
Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete commands.

    \b
    In ~/.bashrc:    eval "$(pbem completion bash)"
    In ~/.zshrc:     eval "$(pbem completion zsh)"
    In config.fish:  pbem completion fish | source
    """
    if script := get_completion_class(shell):
        click.echo(script(context.find_root().command, {}, "pbem", "_PBEM_COMPLETE").source())


def _completer(offers: Callable[[click.Context], Offers]) -> Completer:
    def complete(context: click.Context, _parameter: click.Parameter, begun: str) -> list[CompletionItem]:
        with suppress(PbemError, OSError):  # an error would land in the middle of the command line
            fitting = (each for each in offers(context) if each[0].casefold().startswith(begun.casefold()))
            return [CompletionItem(word, help=note) for word, note in fitting]
        return []

    return complete


def _rules(context: click.Context) -> Offers:
    from pbem.games.registry import rules_names

    return [(name, "") for name in rules_names()]


def _players(context: click.Context) -> Offers:
    from pbem.club.players.accounts import all_players

    with context, open_club(read_only=True) as club:
        return [(player.name, "") for player in all_players(club)]


def _bots(context: click.Context) -> Offers:
    from pbem.games.bots import bots_of
    from pbem.games.registry import load_rules

    kind = context.params.get("rules")
    return [(name, "") for name in sorted(bots_of(load_rules(kind)))] if kind else []


def _games(context: click.Context) -> Offers:
    """Those that are not over, or the list would soon be too long to help."""
    from pbem.club.play.queries import all_games

    with context, open_club(read_only=True) as club:
        found = (game for status in ("active", "paused", "waiting") for game in all_games(club, status))
        return [(str(game.id), f"{game.rules}, {game.status}") for game in found]


complete_rules = _completer(_rules)
complete_player = _completer(_players)
complete_bot = _completer(_bots)
complete_player_or_bot = _completer(lambda context: [*_players(context), *_bots(context)])
complete_game = _completer(_games)
