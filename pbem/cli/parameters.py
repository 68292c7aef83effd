"""The arguments and options that several commands share, and how a shell completes them."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import click
from click.shell_completion import CompletionItem

from pbem.cli.home import open_context
from pbem.club.play.queries import all_games
from pbem.club.players.accounts import all_players
from pbem.errors import PbemError
from pbem.games.bots import bots_of
from pbem.games.registry import load_rules, rules_names

Offers = Iterable[tuple[str, str]]
# Each offer is a word, and a note that zsh and fish show beside it.
Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


def number(text: str) -> int:
    """Of a game or a mail, also as a subject writes it."""
    digits = text.removeprefix("#")
    if not (digits.isdecimal() and len(digits) < 10):
        raise ValueError(f"{text!r} is not a number like 12.")
    return int(digits)


def _completer(offers: Callable[[click.Context], Offers]) -> Completer:
    def complete(ctx: click.Context, _parameter: click.Parameter, begun: str) -> list[CompletionItem]:
        with suppress(PbemError, OSError):  # an error would land in the middle of the command line
            fitting = (each for each in offers(ctx) if each[0].casefold().startswith(begun.casefold()))
            return [CompletionItem(word, help=note) for word, note in fitting]
        return []

    return complete


def _rules(ctx: click.Context) -> Offers:
    return [(name, "") for name in rules_names()]


def _players(ctx: click.Context) -> Offers:
    with ctx, open_context(read_only=True) as context:
        return [(player.name, "") for player in all_players(context)]


def _bots(ctx: click.Context) -> Offers:
    kind = ctx.params.get("rules")
    return [(name, "") for name in sorted(bots_of(load_rules(kind)))] if kind else []


def _games(ctx: click.Context) -> Offers:
    """Those that are not over, or the list would soon be too long to help."""
    with ctx, open_context(read_only=True) as context:
        found = (game for status in ("active", "paused", "waiting") for game in all_games(context, status))
        return [(str(game.id), f"{game.rules}, {game.status}") for game in found]


complete_rules = _completer(_rules)
complete_player = _completer(_players)
complete_bot = _completer(_bots)
complete_player_or_bot = _completer(lambda ctx: [*_players(ctx), *_bots(ctx)])
complete_game = _completer(_games)


game_argument = click.argument("game_id", metavar="ID", type=number, shell_complete=complete_game)
player_argument = click.argument("name", shell_complete=complete_player)
rules_argument = click.argument("rules", shell_complete=complete_rules)
optional_rules_argument = click.argument("rules", required=False, shell_complete=complete_rules)
options_option = click.option(
    "-o", "--option", "options", multiple=True, metavar="KEY=VALUE", help="Like pace=3d. May be repeated."
)
