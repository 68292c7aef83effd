"""Define the commands that start a game and move in it."""

import click

from pbem.cli.club.game.shared import describe, open_game
from pbem.cli.club.lookups import warn, warnings_about
from pbem.cli.game_help import CommandWithRules
from pbem.cli.help import examples
from pbem.cli.home import open_worker
from pbem.cli.output import (
    json_option,
)
from pbem.cli.parameters import (
    complete_player_or_bot,
    game_argument,
    options_option,
    player_argument,
    rules_argument,
)
from pbem.club.play.create import start_game
from pbem.club.play.moves import submit_move
from pbem.club.play.queries import (
    seat_held_by,
)
from pbem.club.players.accounts import player_named
from pbem.club.refusal import OrderRefused
from pbem.errors import PbemError
from pbem.games.options import split_pairs
from pbem.games.registry import load_rules
from pbem.parsing.normalize import plain, unpunctuated

_CANNOT_MOVE = {
    "paused": "Game {game} is paused; see pbem game resume {game}.",
    "game_over": "Nothing was played, since game {game} is over for {name}.",
    "not_your_turn": "Nothing was played, since it is not {name}'s turn in game {game}.",
}


@click.command(
    cls=CommandWithRules,
    epilog=examples(
        "pbem game new niya Ann ben@example.com",
        "pbem game new takenoko Ann Ben bot-easy -o pace=3d -o public=yes",
    ),
)
@rules_argument
@click.argument("names", metavar="NAME...", nargs=-1, required=True, shell_complete=complete_player_or_bot)
@options_option
@click.option("--seed", help="Any text; the same text gives the same shuffles.")
@json_option
def new(
    rules: str, names: tuple[str, ...], options: tuple[str, ...], seed: str | None, as_json: bool
) -> None:
    """Start a game, with seats in the order given. The next tick sends the mails."""
    with open_worker() as worker, worker.transaction() as context:
        kind = load_rules(rules)
        given = worker.settings.default_options(kind.name) | split_pairs(options)
        started = start_game(context, kind, names, given, seed)
        warnings = warnings_about(context, (seat.player_id for seat in started.seat_rows))
        shown = describe(context, started, None, as_json)
    warn(warnings)
    click.echo(shown)


@click.command(
    epilog=examples("pbem game move 12 Ann b3", 'pbem game move 12 Ann "irrigate; objective panda"')
)
@game_argument
@player_argument
@click.argument("steps", metavar='"STEP; STEP"')
@json_option
def move(game_id: int, name: str, steps: str, as_json: bool) -> None:
    """Play exactly these steps for a player. The next tick tells them."""
    texts = [unpunctuated(plain(step)) for step in steps.split(";") if step.strip()]
    if not texts:
        raise click.UsageError("Give at least one step.")
    with open_game(game_id) as (context, found):
        seat = seat_held_by(context, found, player_named(context, name))
        try:
            result = submit_move(context, seat, texts, seat.prompt, by="operator")
        except OrderRefused as refused:
            raise PbemError(_CANNOT_MOVE[refused.cause].format(game=game_id, name=name)) from None
        shown = describe(context, found, seat, as_json)
    played = f"Only {'; '.join(result.steps)!r} was played" if result.taken else "Nothing was played"
    if result.refusal:
        raise PbemError(f"{played}, because of {'; '.join(result.refused)!r}. {result.refusal}")
    if result.unplayed:
        raise PbemError(f"{played}, since it calls for a choice; see pbem game show {game_id} --as {name}.")
    click.echo(shown)
