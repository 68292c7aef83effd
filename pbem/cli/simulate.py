"""Define `pbem simulate`, which writes records, and `pbem verify`, which checks them."""

import sys

import click

from pbem.cli.game_help import CommandWithRules
from pbem.cli.help import examples
from pbem.cli.output import exit_with, listing_as_text, print_json
from pbem.cli.parameters import complete_bot, options_option, rules_argument
from pbem.errors import PbemError
from pbem.games import records
from pbem.games.options import split_pairs
from pbem.games.registry import load_rules
from pbem.operate import simulation
from pbem.settings import decode_file


@click.command(cls=CommandWithRules, epilog=examples("pbem simulate niya bot bot-easy --games 100 --rotate"))
@rules_argument
@click.argument("bots", metavar="BOT...", nargs=-1, required=True, shell_complete=complete_bot)
@click.option("--games", metavar="N", type=click.IntRange(1), default=1, help="How many. Default: 1.")
@click.option("--seed", help="Any text; the same text gives the same games.")
@click.option("--rotate", is_flag=True, help="Move the bots on by one seat each game.")
@options_option
def simulate(
    rules: str, bots: tuple[str, ...], games: int, seed: str | None, rotate: bool, options: tuple[str, ...]
) -> None:
    """Let bots play, and print one record a line. A table of wins follows on standard error."""
    played = simulation.simulate(load_rules(rules), bots, split_pairs(options), games, seed, rotate=rotate)
    results = simulation.Results(bots, rotate)
    is_piped = not sys.stderr.isatty()
    with click.progressbar(played, games, show_pos=True, file=sys.stderr, hidden=is_piped) as bar:
        for record in bar:
            if not is_piped and sys.stdout.isatty():
                click.echo("\r\x1b[K", nl=False, err=True)  # Erase the bar, which is on the same line.
            print_json(record.model_dump())
            results.add(record)
    rows = list(results.rows())
    click.echo(listing_as_text(rows, list(rows[0])), err=True)


@click.command(epilog=examples("pbem verify records.jsonl"))
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
def verify(file: str) -> None:
    """Replay records, and check every step and outcome. FILE has one a line."""
    with click.open_file(file, "rb") as stream:
        text = decode_file(stream.read(), file).rstrip()
    # A record that has been through a JSON formatter has its brace on a line of its own.
    lines = [text] if text.partition("\n")[0].strip() == "{" else text.split("\n")
    failures, count = [], 0
    for number, line in enumerate(lines, 1):
        if line.strip():
            count += 1
            try:
                records.verify(records.read_record(line))
            except PbemError as error:
                failures.append(f"Line {number}: {error}")
    exit_with(failures if count else [f"{file} has no record in it."])
    click.echo(f"{count} record{'s hold' if count > 1 else ' holds'}.")
