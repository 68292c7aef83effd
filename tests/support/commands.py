"""Helpers for tests of the command line."""

import json

import click


def subcommands(command):
    """Return a group's commands by name, loading those that are lazy. A plain command has none."""
    names = getattr(command, "commands", ())
    return {name: command.resolve_command(click.Context(command), [name])[1] for name in names}


def findings(host, *flags):
    """Run `pbem doctor`, and return each check's verdict and detail by its name."""
    result = host.call("doctor", "--json", *flags)
    found = {each["check"]: (each["verdict"], each["detail"]) for each in json.loads(result.stdout)}
    assert result.exit_code == any(verdict == "failed" for verdict, _ in found.values())
    return found
