"""Define the arguments and options that several commands share, and how a shell completes them."""

from collections.abc import Callable
from functools import partial

import click
from click.shell_completion import CompletionItem

from pbem.cli.home import open_context
from pbem.club.competitions.queries import all_competitions
from pbem.club.play.queries import all_games
from pbem.club.players.accounts import all_players
from pbem.errors import PbemError
from pbem.games.bots import bots_of
from pbem.games.registry import load_rules, rules_names
from pbem.i18n import languages
from pbem.language_names import language_called


def number(text: str) -> int:
    """Read the number of a game or a mail, with or without the # that a subject gives it."""
    digits = text.removeprefix("#")
    if not (digits.isdecimal() and len(digits) < 10):
        raise ValueError(f"{text!r} is not a number like 12.")
    return int(digits)


def _completer(
    candidates: Callable[[click.Context], list[CompletionItem]],
) -> Callable[[click.Context, click.Parameter, str], list[CompletionItem]]:
    """Make a completion function that offers those candidates which begin with what has been typed."""

    def complete(ctx: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
        try:
            return [item for item in candidates(ctx) if item.value.casefold().startswith(typed.casefold())]
        except (PbemError, OSError):  # An error would be printed in the middle of the command line.
            return []

    return complete


def _players(ctx: click.Context) -> list[CompletionItem]:
    with ctx, open_context(read_only=True) as context:
        return [CompletionItem(player.name) for player in all_players(context)]


def _bots(ctx: click.Context) -> list[CompletionItem]:
    rules = ctx.params.get("rules")
    return [CompletionItem(name) for name in sorted(bots_of(load_rules(rules)))] if rules else []


def _games(ctx: click.Context) -> list[CompletionItem]:
    """List the games that are not over, since a list of all would soon be too long to help."""
    with ctx, open_context(read_only=True) as context:
        found = (game for status in ("active", "paused", "waiting") for game in all_games(context, status))
        return [CompletionItem(str(game.id), help=f"{game.rules}, {game.status}") for game in found]


def _events(ctx: click.Context) -> list[CompletionItem]:
    with ctx, open_context(read_only=True) as context:
        return [CompletionItem(each.name, help=each.status) for each in all_competitions(context)]


complete_event = _completer(_events)
complete_rules = _completer(lambda ctx: [CompletionItem(name) for name in rules_names()])
complete_player = _completer(_players)
complete_bot = _completer(_bots)
complete_player_or_bot = _completer(lambda ctx: _players(ctx) + _bots(ctx))
complete_game = _completer(_games)

player_option = partial(click.option, metavar="NAME", shell_complete=complete_player)
game_argument = click.argument("game_id", metavar="ID", type=number, shell_complete=complete_game)
games_argument = click.argument(
    "game_ids",
    metavar="ID...",
    nargs=-1,
    required=True,
    type=number,
    callback=lambda _c, _p, ids: tuple(dict.fromkeys(ids)),
    shell_complete=complete_game,
)
players_argument = click.argument(
    "names", metavar="NAME...", nargs=-1, required=True, shell_complete=complete_player
)
rules_option = partial(
    click.option, "--rules", "--game", "rules", metavar="RULES", shell_complete=complete_rules
)
event_option = partial(click.option, "--event", "event_name", metavar="EVENT", shell_complete=complete_event)
player_argument = click.argument("name", shell_complete=complete_player)
rules_argument = click.argument("rules", shell_complete=complete_rules)
optional_rules_argument = click.argument("rules", required=False, shell_complete=complete_rules)
options_option = click.option(
    "-o", "--option", "options", multiple=True, metavar="KEY=VALUE", help="Like pace=3d. May be repeated."
)


def language_option(words: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--language", type=_LanguageChoice(languages()), help=words)


class _LanguageChoice(click.Choice[str]):
    """This takes a language's name as well as its code."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(language_called(value) or value, param, ctx)
