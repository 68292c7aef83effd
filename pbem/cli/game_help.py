"""List the installed games, with their options and bots, in the help of a command that takes one."""

from contextlib import suppress
from typing import Literal, get_args, get_origin

import click

from pbem.errors import PbemError
from pbem.games.bots import bots_of
from pbem.games.options import DEFAULT_PACE
from pbem.games.registry import load_rules, rules_names
from pbem.games.rules import AnyRules

_COMMON_OPTIONS = (
    ("pace", f"The time for a turn, like 3d or 36h, or none. Default: {DEFAULT_PACE}."),
    ("reserve", "Each player's extra time for the whole game, like 2d, or none."),
    ("timeout", "forfeit, caretaker (a bot plays the turn) or wait."),
    ("rated", "yes or no."),
    ("public", "yes or no: whether others may watch."),
)


class CommandWithRules(click.Command):
    """A command that takes a kind of game. The games are loaded only if its help is asked for."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        has_options = any(each.name == "options" for each in self.params)
        games = []
        for name in rules_names():
            with suppress(PbemError):  # A broken plug-in is for pbem doctor to report.
                games.append((name, _describe(load_rules(name), with_options=has_options)))
        with formatter.section("RULES is one of"):
            formatter.write_dl(games)
        if has_options:
            with formatter.section("Every game takes with -o"):
                formatter.write_dl(_COMMON_OPTIONS)
        super().format_epilog(ctx, formatter)


def _describe(rules: AnyRules, *, with_options: bool) -> str:
    fewest, most = rules.seats[0], rules.seats[-1]
    said = f"For {fewest} players." if fewest == most else f"For {fewest} to {most} players."
    if not with_options:
        return said
    fields = rules.options_type.model_fields
    options = [
        f"{key}={'|'.join(values)}" if (values := _values(each.annotation)) else key
        for key, each in fields.items()
    ]
    return f"{said} Bots: {', '.join(sorted(bots_of(rules)))}. Options: {', '.join(options) or 'none'}."


def _values(annotation: object) -> list[str]:
    """Return the values of an option that has only a few."""
    if annotation is bool:
        return ["yes", "no"]
    return [str(each) for each in get_args(annotation)] if get_origin(annotation) is Literal else []
