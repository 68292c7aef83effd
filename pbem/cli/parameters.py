"""The arguments and options that several commands share."""

import click

from pbem.cli.completion import complete_game, complete_player, complete_rules


def number(text: str) -> int:
    """Of a game or a mail, also as a subject writes it."""
    digits = text.removeprefix("#")
    if not (digits.isdecimal() and len(digits) < 10):
        raise ValueError(f"{text!r} is not a number like 12.")
    return int(digits)


game_argument = click.argument("game_id", metavar="ID", type=number, shell_complete=complete_game)
player_argument = click.argument("name", shell_complete=complete_player)
rules_argument = click.argument("rules", shell_complete=complete_rules)
optional_rules_argument = click.argument("rules", required=False, shell_complete=complete_rules)
options_option = click.option(
    "-o", "--option", "options", multiple=True, metavar="KEY=VALUE", help="Like pace=3d. May be repeated."
)
