"""Define `pbem game`, whose subcommands are in the files beside this one."""

import click

from pbem.cli.club import messages
from pbem.cli.club.game import disputes, looking, playing, steering


@click.group(
    commands=[
        playing.new,
        playing.move,
        looking.show,
        looking.list_games,
        looking.export,
        messages.talk,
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
    ]
)
def game() -> None:
    """Start, look at and play games."""
