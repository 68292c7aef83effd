"""The command line: parse, call, print.

Commands import what they need when they run, so that `--help` and `deliver` do not load SQLModel.
"""

import os
from pathlib import Path
from typing import Any

import click

from pbem.cli import accounts, completion, game_admin, health, mail, players, server, tools, upkeep
from pbem.cli.output import print_in_any_locale, safe
from pbem.errors import PbemError


class _Program(click.Group):
    """Turns every failure into one sentence on standard error."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if os.environ.get("PBEM_DEBUG"):
                raise
            raise click.ClickException(safe(_sentence(error))) from None


def _sentence(error: Exception) -> str:
    if isinstance(error, PbemError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"Cannot use {error.filename or 'a file'}: {error.strerror}."
    return f"pbem has a bug ({type(error).__name__}: {error}); set PBEM_DEBUG=1 to see where."


def _keep_home(context: click.Context, _parameter: click.Parameter, home: Path | None) -> None:
    """While the option is parsed, since shell completion needs the home but runs no command."""
    try:
        context.obj = (home or Path(click.get_app_dir("pbem"))).expanduser().absolute()
    except RuntimeError:
        raise click.ClickException(safe(f"{home} is in the home of a user who does not exist.")) from None


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home",
    type=click.Path(path_type=Path, readable=False),  # a usage error would make a mail server bounce a move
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


for _command in (
    *(
        server.init,
        server.run,
        server.deliver,
        accounts.player,
        game_admin.game,
        mail.mail,
        players.standings,
    ),
    *(health.status, health.log, health.doctor, upkeep.backup, upkeep.restore, upkeep.db),
    *(tools.demo, tools.simulate, tools.verify, completion.completion),
):
    main.add_command(_command)
