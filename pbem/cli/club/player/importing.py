"""Define `pbem player import`."""

import click

from pbem.cli.help import examples
from pbem.cli.home import open_worker
from pbem.cli.output import counted, exit_with, json_option, print_listing
from pbem.errors import PbemError
from pbem.operate import roster
from pbem.operate.roster.sheet import read_rows

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


@click.command(
    "import",
    epilog=examples(
        "pbem player import members.csv --dry-run",
        "pbem player import members.csv --welcome",
        "pbem player import members.csv --encoding cp1252",
    ),
)
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--dry-run", is_flag=True, help="Show the names that they would get, and add nobody.")
@click.option("--welcome", is_flag=True, help="Mail the new players how to play, with the next tick.")
@click.option("--encoding", metavar="E", help="If it is not UTF-8: like cp1252, mac-roman or utf-16-le.")
@json_option
def import_players(file: str, dry_run: bool, welcome: bool, encoding: str | None, as_json: bool) -> None:
    """Add players from a spreadsheet, saved as CSV.

    It needs a header with a column Email, and may have Name (or First name and Last name), Nickname, Time
    zone and Language. If a row has a fault, nobody is added. Those who are members already stay as they
    are, so it can be run again.
    """
    with click.open_file(file, "rb") as stream:
        rows = read_rows(_decode(stream.read(), file, encoding))
    if not rows:
        raise PbemError(f"{file} has nobody below its header.")
    with open_worker() as worker, worker.transaction(read_only=dry_run) as context:
        entries, faults = roster.plan(context, rows, worker.settings.address)
        if not (faults or dry_run):
            roster.carry_out(context, entries, worker.settings.address, welcome=welcome)
    exit_with([*faults, "Nobody was added. Mend the file, and run this again."] if faults else [])
    shown = [
        {"row": each.row.number, "name": each.name, "address": each.address, "status": each.status}
        | {"timezone": None, "language": None, **each.settings, "note": each.note}
        for each in entries
    ]
    print_listing(shown, [key for key in shown[0] if any(row[key] for row in shown)], "", as_json=as_json)
    if not as_json:
        click.echo(f"\n{_summary(entries, dry_run, welcome)}")


def _decode(raw: bytes, file: str, encoding: str | None) -> str:
    if raw.startswith(_WORKBOOKS):
        raise PbemError(f"{file} is a workbook; save it as CSV UTF-8, and import that.")
    try:
        text = raw.decode(encoding or ("utf-16" if raw.startswith(_UTF16_MARKS) else "utf-8"))
    except LookupError:
        raise PbemError(f"There is no encoding called {encoding!r}; try cp1252 or mac-roman.") from None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        raise PbemError(
            f"{file} is not {encoding or 'UTF-8'} text; save it as CSV UTF-8, or name its encoding, "
            "like --encoding cp1252 for Excel on Windows."
        )
    return text.removeprefix("\ufeff")


def _summary(entries: list[roster.Entry], dry_run: bool, welcome: bool) -> str:
    new, known = (sum(each.status == status for each in entries) for status in ("new", "member"))
    said = f"{'Would add' if dry_run else 'Added'} {counted(new, 'player')}"
    said += f"; {known} {'is a member' if known == 1 else 'are members'} already." if known else "."
    if dry_run:
        return f"{said} Nothing has changed."
    return f"{said} The next tick welcomes the new." if welcome and new else said
