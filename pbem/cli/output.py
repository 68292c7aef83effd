"""Print results as text for people, and as JSON for scripts."""

import io
import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import click
from tabulate import tabulate

from pbem.invisible import STEERING
from pbem.spreadsheets import as_csv

_HEADING = re.compile(r"\A.*#\d+: .*|^\w.*:$(?=\n  )|^Turn \d+: .*", re.MULTILINE)
_BRACKETED = re.compile(r"\[[a-z][a-z ]*\]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def print_in_any_locale() -> None:
    """Escape what the terminal's encoding lacks, so that a name cannot fail a command that has worked."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")


def safe(text: str, keep: str = "") -> str:
    """Replace control characters and direction marks, which could drive a terminal, but for `keep`."""
    return STEERING.sub(lambda found: found[0] if found[0] in keep else "\ufffd", text)


def timestamp(moment: datetime | None) -> str | None:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if moment else None


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_csv(rows: Sequence[Mapping[str, object]], keys: Sequence[str]) -> None:
    """Print the rows' `keys` for a spreadsheet, in UTF-8 whatever the locale."""
    click.echo(as_csv(rows, keys).encode(), nl=False)


def check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")


def day(stamp: str | None) -> str | None:
    """Return the date of a `timestamp`, which is enough for a table."""
    return stamp and stamp[:10]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def print_listing(
    rows: Sequence[Mapping[str, object]], keys: Sequence[str], empty: str, *, as_json: bool
) -> None:
    """Print the rows whole as JSON, or their `keys` as a table, or `empty` if there are no rows."""
    if as_json:
        print_json(rows)
    else:
        click.echo(listing_as_text(rows, keys) if rows else empty)


def listing_as_text(rows: Sequence[Mapping[str, object]], keys: Sequence[str]) -> str:
    """Return a table with a column for each key."""
    headings = [key.upper().replace("_", " ") for key in keys]
    return _table([headings, *([_cell(row[key]) for key in keys] for row in rows)])


def highlighted(board: str) -> str:
    """Make a board's headings bold and its bracketed words green. Click strips this if output is piped."""
    if os.environ.get("NO_COLOR"):
        return board
    board = _HEADING.sub(lambda found: click.style(found[0], bold=True), board)
    return _BRACKETED.sub(lambda found: click.style(found[0], fg="green", bold=True), board)


def fields_as_text(fields: Mapping[str, object]) -> str:
    """Return a line for each field, with its name and its value."""
    return _table([[f"{key.replace('_', ' ')}:", _cell(value)] for key, value in fields.items()])


def _table(rows: Sequence[Sequence[str]]) -> str:
    return tabulate(rows, tablefmt="plain", disable_numparse=True)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return safe(str(value)) if value not in (None, "") else "-"


def exit_with(failures: Sequence[str]) -> None:
    """Print any failures on standard error, and exit with status 1 if there are some."""
    for failure in failures:
        click.echo(safe(failure), err=True)
    if failures:
        raise click.exceptions.Exit(1)
