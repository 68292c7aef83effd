"""Define `pbem serve`."""

from pathlib import Path

import click

from pbem.cli.extras import from_web_extra
from pbem.cli.help import examples
from pbem.settings import load_settings


@click.command(epilog=examples("pbem serve --port 8080"))
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H", help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="P", help="The port."
)
@click.pass_obj
def serve(home: Path, host: str, port: int) -> None:
    """Serve the board pages that turn mails link to. Ticks still read and send all mail."""
    settings = load_settings(home)

    def announce(url: str) -> None:
        click.echo(f"The board pages are served at {url}")
        if not settings.web_url:
            click.echo("No mail links to them until web_url is set.", err=True)

    from_web_extra("pbem.web.server:serve_club")(settings, host, port, announce)
