"""Define `pbem standings`."""

import click

from pbem.cli.game_help import CommandWithRules
from pbem.cli.help import examples
from pbem.cli.home import open_context
from pbem.cli.output import json_option, print_listing
from pbem.cli.parameters import optional_rules_argument
from pbem.club.players.ratings import ranking
from pbem.games.registry import load_rules, rules_names


@click.command(cls=CommandWithRules, epilog=examples("pbem standings", "pbem standings niya --json"))
@optional_rules_argument
@json_option
def standings(rules: str | None, as_json: bool) -> None:
    """List the ratings, of one kind of game or of all."""
    kinds = [load_rules(rules).name] if rules else rules_names()
    with open_context(read_only=True) as context:
        rows = [
            {"rules": kind, **row.model_dump(exclude={"is_provisional"}), "provisional": row.is_provisional}
            for kind in kinds
            for row in ranking(context, kind)
        ]
    keys = ("rules", "place", "name", "rating", "games", "wins")
    print_listing(rows, keys, "No rated game has been finished yet.", as_json=as_json)
