"""Define `pbem login`."""

from contextlib import suppress
from pathlib import Path

import click

from pbem.cli.help import examples
from pbem.cli.home import open_context
from pbem.club import account_pauses
from pbem.errors import PbemError
from pbem.mail.oauth.tokens import Terminal, Way, sign_in
from pbem.mail.transports.imap import open_mailbox
from pbem.mail.transports.smtp import open_smtp
from pbem.settings import FILE_NAME, Server, load_settings


@click.command(epilog=examples("pbem login", "pbem login --browser"))
@click.option("--browser", is_flag=True, help="Sign in with a browser on this machine.")
@click.option("--paste", is_flag=True, help="At Microsoft, paste an address instead of typing a device code.")
@click.pass_obj
def login(home: Path, browser: bool, paste: bool) -> None:
    """Sign in to a mailbox at Google or Microsoft, by OAuth2. This machine needs no browser."""
    if browser and paste:
        raise click.UsageError("Give --browser or --paste, not both.")
    way: Way = "browser" if browser else "paste" if paste else "usual"
    settings = load_settings(home)
    servers = [each for each in (settings.inbox, settings.outbox) if isinstance(each, Server) and each.oauth]
    if not servers:
        raise PbemError(
            f"No mailbox signs in by OAuth2; in {home / FILE_NAME}, set inbox_auth and outbox_auth to "
            '"google" or "microsoft".'
        )
    terminal = Terminal(click.echo, lambda: click.prompt("Paste it here").strip())
    for app, user in dict.fromkeys((each.oauth, each.user) for each in servers if each.oauth):
        sign_in(app, user, way, terminal)
    for server in servers:  # The operator may have signed in to another account, or IMAP may be switched off.
        with open_mailbox(server) if server is settings.inbox else open_smtp(server, settings.address):
            click.echo(f"{server} takes the login of {server.user}.")
    with suppress(PbemError), open_context() as context:  # There may be no database yet.
        account_pauses.end(context, *(server.setting for server in servers))
    click.echo("The sign-in renews itself. If it ever ends, a tick will tell you to run pbem login again.")
