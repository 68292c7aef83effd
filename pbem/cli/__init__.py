"""Define the command line. Each command parses its arguments, calls a lower layer, and prints."""

import os
import pkgutil
import warnings
from pathlib import Path
from typing import Any

import click

from pbem.cli.help import examples
from pbem.cli.output import print_in_any_locale, safe
from pbem.errors import PbemError
from pbem.template_faults import place_in_template

# Each command has the module that defines it, and its line in `pbem --help`.
_COMMANDS = {
    "announce": ("club.correspondence", "Mail a text to all members, or to the players of an event."),
    "backup": ("server.backup", "Copy the whole club into one file."),
    "completion": ("completion", "Print the script that lets a shell complete commands."),
    "db": ("server.backup", "Look after the database."),
    "deliver": ("server.deliver", "Spool one message from standard input, for the next tick."),
    "demo": ("demo", "Play a whole game by mail, with no account and no network."),
    "doctor": ("server.doctor", "Check the settings, the database, both logins and the ticks."),
    "event": ("club.event", "Run round robins, Swiss tournaments and ladders."),
    "game": ("club.game", "Start, look at and play games."),
    "init": ("server.init", "Make the home, or bring its database up to date."),
    "letters": ("club.correspondence", "Show what players have written to the organiser."),
    "log": ("club.mail", "Show mail coming and going."),
    "login": ("server.login", "Sign in to a mailbox at Google or Microsoft, by OAuth2."),
    "mail": ("club.mail", "Look at incoming mail, and run it again."),
    "move": ("server.move", "Move the club to another machine or database."),
    "player": ("club.player", "Add, look up and change players."),
    "publish": ("club.publish", "Write static pages: ratings, results and replays."),
    "restore": ("server.backup", "Replace the club with a backup."),
    "run": ("server.run", "One tick: read mail, play moves, send answers and reminders."),
    "serve": ("server.serve", "Serve the board pages that turn mails link to."),
    "simulate": ("simulate", "Let bots play, and print one record a line."),
    "standings": ("club.standings", "List the ratings, of one kind of game or of all."),
    "status": ("server.status", "Show the queues, the last tick, and who is late or bouncing."),
    "verify": ("simulate", "Replay records, and check every step and outcome."),
}


class _LazyGroup(click.Group):
    """A group that imports a command only when the command line names it.

    Most commands need SQLModel, which is slow to import. So the group holds stand-ins, whose names and
    summaries are enough for `--help` and for completing a command's name.
    """

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Return the real command in place of its stand-in."""
        name, command, rest = super().resolve_command(ctx, args)
        if name in _COMMANDS:
            module, _ = _COMMANDS[name]
            command = pkgutil.resolve_name(f"pbem.cli.{module}:{name}")
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command, and turn any failure into one sentence on standard error."""
        warnings.filterwarnings("ignore", module=r"dns\.|msal\.")  # An operator can do nothing about these.
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if os.environ.get("PBEM_DEBUG"):
                raise
            raise click.ClickException(safe(_describe_failure(error))) from None


def _describe_failure(error: Exception) -> str:
    if isinstance(error, PbemError):
        return str(error)
    if place := place_in_template(error):
        return f"A template failed ({type(error).__name__}{place}: {error})."
    if isinstance(error, OSError) and error.strerror:
        return f"Cannot use {error.filename or 'a file'}: {error.strerror}."
    return f"pbem has a bug ({type(error).__name__}: {error}); set PBEM_DEBUG=1 to see where."


def _keep_home(ctx: click.Context, _parameter: click.Parameter, home: Path | None) -> None:
    """Keep the home as soon as the option is parsed, since completion needs it but runs no command."""
    try:
        ctx.obj = (home or Path(click.get_app_dir("pbem"))).expanduser().absolute()
    except RuntimeError:
        raise click.ClickException(safe(f"{home} is in the home of a user who does not exist.")) from None


@click.group(
    cls=_LazyGroup,
    commands=[click.Command(name, short_help=summary) for name, (_, summary) in _COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples(
        "pbem demo",
        "pbem init --address games@example.org",
        "pbem player import members.csv --welcome",
        "pbem game new niya Ann Ben",
        "pbem run",
    ),
)
@click.option(
    "--home",
    # Click must not check the folder: a usage error would make a mail server bounce a move.
    type=click.Path(path_type=Path, readable=False),
    envvar="PBEM_HOME",
    metavar="DIR",
    callback=_keep_home,
    expose_value=False,
    help="The server's folder. Default: PBEM_HOME, or else your app folder.",
)
@click.version_option(package_name="pbem", prog_name="pbem", message="%(prog)s %(version)s")
def main() -> None:
    """Slow board games by email. Try `pbem demo` first."""
    print_in_any_locale()
