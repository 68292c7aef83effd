"""The tree of commands, for tests that walk it."""

import click


def subcommands(command):
    """Return a group's commands by name, loading those that are lazy. A plain command has none."""
    names = getattr(command, "commands", ())
    return {name: command.resolve_command(click.Context(command), [name])[1] for name in names}
