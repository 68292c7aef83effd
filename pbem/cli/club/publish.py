"""Define `pbem publish`."""

from pathlib import Path

import click

from pbem.cli.help import examples
from pbem.cli.home import open_worker
from pbem.cli.output import safe
from pbem.operate.publish import publish_pages


@click.command(epilog=examples("pbem publish /var/www/club --quiet"))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--quiet", "-q", is_flag=True, help="Print nothing unless something fails. For cron.")
def publish(folder: Path, quiet: bool) -> None:
    """Write static pages: ratings, results and replays.

    Only public games are shown. Run again, it writes only what has changed.
    """
    with open_worker() as worker:
        done = publish_pages(worker, folder)
    for failure in done.failures:
        click.echo(safe(failure), err=True)
    if not quiet:
        click.echo(f"Replays: {done.replays}. Files written: {done.written}, removed: {done.removed}.")
        click.echo(safe(f"The pages begin at {(folder / 'index.html').absolute().as_uri()}"))
    if done.failures:
        raise click.exceptions.Exit(1)
