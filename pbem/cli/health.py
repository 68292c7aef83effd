"""status, log and doctor."""

from dataclasses import asdict
from datetime import datetime
from functools import partial
from pathlib import Path

import click

from pbem.cli.completion import complete_game, complete_player
from pbem.cli.home import open_club, open_worker
from pbem.cli.output import exit_with, json_option, print_fields, print_json, print_listing, safe, timestamp
from pbem.cli.parameters import number

_COLOURS = {"ok": "green", "note": "yellow", "failed": "red"}


@click.command()
@click.option(
    "--check", is_flag=True, help="For a monitor: one line, and exit status 1 if anything is amiss."
)
@json_option
def status(check: bool, as_json: bool) -> None:
    """Show the queues, the last tick, and who is late or bouncing."""
    from pbem.operate.status import problems_in, status_of

    with open_worker() as worker, worker.transaction(read_only=True) as context:
        found = status_of(context, worker.settings)
    problems = problems_in(found, context.now)
    fields = {
        key: timestamp(each) if isinstance(each, datetime) else each for key, each in asdict(found).items()
    }
    if as_json:
        print_json(fields | {"problems": problems})
    elif check:
        click.echo(
            f"PROBLEM: {' '.join(problems)}" if problems else f"OK: {found.running_games} games running."
        )
    else:
        print_fields(fields, as_json=False)
        click.echo("\n" + ("\n".join(problems) or "All is well."))
    if check and problems:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("message_id", metavar="[MAIL]", type=number, required=False)
@click.option(
    "--player", "name", metavar="NAME", shell_complete=complete_player, help="Only this player's mail."
)
@click.option(
    "--game", "game_id", metavar="ID", type=number, shell_complete=complete_game, help="Only this game's."
)
@click.option(
    "-n",
    "--lines",
    "most",
    metavar="N",
    type=click.IntRange(1, 10**6),
    default=40,
    help="How many. Default: 40.",
)
@json_option
def log(message_id: int | None, name: str | None, game_id: int | None, most: int, as_json: bool) -> None:
    """Show mail coming and going. Given a MAIL's number, follow it to its answers."""
    from pbem.club.inbox import message_numbered
    from pbem.club.players.accounts import player_named
    from pbem.operate import trail

    with open_club(read_only=True) as context:
        if message_id is None:
            entries = trail.latest(context, most, player_named(context, name).id if name else None, game_id)
        else:
            entries = trail.following(context, message_numbered(context, message_id))
    rows = [asdict(entry) | {"at": timestamp(entry.at)} for entry in entries]
    print_listing(rows, ("at", "mails", "game", "event", "detail"), "No mail.", as_json=as_json)


@click.command()
@click.option("--roundtrip", is_flag=True, help="Also send a mail to the server itself, and wait for it.")
@click.option(
    "--wait",
    "patience",
    metavar="SECONDS",
    type=click.IntRange(1),
    default=120,
    help="For how long. Default: 120.",
)
@json_option
@click.pass_obj
def doctor(home: Path, roundtrip: bool, patience: int, as_json: bool) -> None:
    """Check the settings, the database, both logins and the ticks."""
    from pbem.operate.doctor import Finding, examine, run_check
    from pbem.operate.roundtrip import round_trip
    from pbem.settings import load_settings

    findings: list[Finding] = []

    def show(finding: Finding) -> None:
        findings.append(finding)
        if not as_json:
            verdict = click.style(f"{finding.verdict:7}", fg=_COLOURS[finding.verdict])
            click.echo(f"{verdict}{finding.check:13}{safe(finding.detail)}")

    for finding in examine(home):
        show(finding)
    if roundtrip and len(findings) > 1:
        show(run_check("roundtrip", partial(round_trip, patience=patience), load_settings(home)))
    if as_json:
        print_json([asdict(finding) for finding in findings])
    failed = [finding.check for finding in findings if finding.verdict == "failed"]
    exit_with([f"These checks failed: {', '.join(failed)}."] if failed else [])
