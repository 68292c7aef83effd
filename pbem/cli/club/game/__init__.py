"""Define `pbem game`, whose subcommands are in the files beside this one."""

import click

from pbem.cli.club import correspondence
from pbem.cli.club.game import disputes, looking, playing, scaffold, steering
from pbem.cli.help import examples


@click.group(
    commands=[
        playing.new,
        playing.move,
        looking.show,
        looking.list_games,
        looking.export,
        correspondence.talk,
        steering.pause,
        steering.resume,
        steering.extend,
        steering.cancel,
        steering.remind,
        steering.replace,
        steering.undo_turn,
        disputes.reopen,
        disputes.void,
        disputes.offer_seat,
        scaffold.scaffold,
    ],
    epilog=examples("pbem game new niya Ann Ben", "pbem game list --player Ann", "pbem game show 12"),
)
def game() -> None:
    """Start, look at and play games."""
