"""Tell the operator what to expect of a new event."""

from typing import Any

import click

from pbem.cli.output import (
    counted,
    print_json,
)
from pbem.club.competitions.forecast import forecast
from pbem.store.tables import Competition, Format
from pbem.times.durations import describe_duration

_EXAMPLE_PLAYERS = 8


def print_forecast(
    competition: Competition, described: dict[str, Any], limit: int | None, as_json: bool
) -> None:
    """Say what happens next, and what to expect. A bot plays sample games for it, so hold no transaction."""
    name, players = competition.name, described["players"] or _EXAMPLE_PLAYERS
    expected = forecast(competition, players)
    if as_json:
        counts = {
            "players": players,
            "games": expected.games,
            "mails": expected.mails,
            "weeks": expected.weeks,
        }
        print_json(described | {"expected": counts})
        return
    if competition.started_at:
        click.echo(f"The event {name} starts at the next tick.")
    else:
        click.echo(
            f'The event {name} is open: players write "enter {name}" until you run pbem event start {name}.'
        )
    games, weeks = counted(expected.games, "game"), counted(expected.weeks, "week")
    click.echo(
        f"With {players} players, expect {games}, about {expected.mails} mails and about {weeks}"
        f"{' for each to play once' if competition.format == Format.LADDER else ''}, "
        f"if a turn takes {describe_duration(expected.turn)}."
    )
    if limit and expected.mails_a_day > limit:
        click.echo(
            f"That is {expected.mails_a_day} mails a day, so your daily_mail_limit will make it take longer."
        )
