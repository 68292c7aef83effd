"""Define `pbem status`."""

from dataclasses import asdict
from datetime import datetime

import click

from pbem.cli.help import examples
from pbem.cli.home import open_worker
from pbem.cli.output import fields_as_text, json_option, print_json, safe, timestamp
from pbem.operate.health import is_ticking, problems_in, status_of

_SAID_BELOW = ("inbox_held_up", "outbox_held_up", "outbox_needs_help")


@click.command(epilog=examples("pbem status", "pbem status --check"))
@click.option(
    "--check", is_flag=True, help="For a monitor: one line, and exit status 1 if anything is amiss."
)
@click.option("--alive", is_flag=True, help="As --check, but only a lack of ticks counts. For a container.")
@json_option
def status(check: bool, alive: bool, as_json: bool) -> None:
    """Show the queues, the last tick, and who is late or bouncing."""
    with open_worker() as worker, worker.transaction(read_only=True) as context:
        found = status_of(context, worker.settings)
    problems = problems_in(found, context.now)
    if alive:
        check, problems = True, [] if is_ticking(found, context.now) else problems
    fields = {
        key: timestamp(each) if isinstance(each, datetime) else each for key, each in asdict(found).items()
    }
    if as_json:
        print_json(fields | {"problems": problems})
    elif check and problems:
        click.echo(safe(f"PROBLEM: {' '.join(problems)}"))
    elif check:
        click.echo(f"OK: {found.running_games} games running.")
    else:
        sentences = dict.fromkeys(filter(None, (*problems, found.outbox_held_up))) or ["All is well."]
        table = fields_as_text({key: each for key, each in fields.items() if key not in _SAID_BELOW})
        click.echo(table + "\n\n" + "\n".join(map(safe, sentences)))
    if check and problems:
        raise click.exceptions.Exit(1)
