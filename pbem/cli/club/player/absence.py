"""Define the commands for a player who is away for a while, or has left."""

from datetime import timedelta

import click

from pbem.cli.club.lookups import players_named
from pbem.cli.help import examples
from pbem.cli.home import open_context
from pbem.cli.parameters import player_argument, players_argument
from pbem.club.clocks import vacations
from pbem.club.disputes import retirement
from pbem.club.players.accounts import player_named
from pbem.errors import PbemError
from pbem.notices import ClubNews
from pbem.spelling import listed
from pbem.times.durations import read_duration


@click.command(epilog=examples("pbem player vacation Ann 14d", "pbem player vacation Ann off"))
@player_argument
@click.argument("length", metavar="DURATION|off", nargs=-1, required=True)
def vacation(name: str, length: tuple[str, ...]) -> None:
    """Stop all a player's clocks from now on, without using up their own days."""
    written = " ".join(length)
    lasting = None if written.lower() == "off" else read_duration(written)
    if lasting is not None and not timedelta(hours=1) <= lasting <= timedelta(days=365):
        raise PbemError("A vacation is from an hour to 365 days.")
    with open_context() as context:
        found = player_named(context, name)
        if lasting:
            vacations.begin(context, found, context.now + lasting, is_granted=True)
        elif found.away_until:
            vacations.end(context, found)
        else:
            raise PbemError(f"{found.name} is not on vacation.")
        context.tell(found.id, ClubNews(item="excused", when=found.away_until))
    until = found.away_until
    click.echo(
        f"{found.name} is away until {until:%Y-%m-%d %H:%M} UTC." if until else f"{found.name} is back."
    )


@click.command(epilog=examples("pbem player retire Ann Ben", "pbem player retire Ann --undo"))
@players_argument
@click.option("--undo", is_flag=True, help="Take them back. Their games and events stay given up.")
def retire(names: tuple[str, ...], undo: bool) -> None:
    """Resign a player's games, take them out of events and standings, and stop their mail.

    Nothing is erased, and they can come back by writing start.
    """
    done = []
    with open_context() as context:
        for found in players_named(context, names):
            if undo:
                retirement.bring_back(context, found)
                done.append(f"{found.name} is back in the club.")
            else:
                games = listed(f"#{game.id}" for game in retirement.retire(context, found))
                done.append(f"{found.name} is retired, and has resigned {games or 'no game'}.")
    click.echo("\n".join(done))
