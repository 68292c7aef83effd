"""Define `pbem completion`."""

import click
from click.shell_completion import get_completion_class

from pbem.cli.help import examples


@click.command(epilog=examples("pbem completion bash"))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete commands.

    \b
    In ~/.bashrc:    eval "$(pbem completion bash)"
    In ~/.zshrc:     eval "$(pbem completion zsh)"
    In config.fish:  pbem completion fish | source
    """
    if script := get_completion_class(shell):
        click.echo(script(ctx.find_root().command, {}, "pbem", "_PBEM_COMPLETE").source())
