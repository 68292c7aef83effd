"""`pbem mail` and its subcommands, and `pbem log`."""

import sys
from dataclasses import asdict

import click

from pbem import codes
from pbem.cli.home import open_context, open_worker
from pbem.cli.output import exit_with, json_option, print_fields, print_json, print_listing, safe, timestamp
from pbem.cli.parameters import complete_game, complete_player, number
from pbem.club.inbox import all_messages, get_message
from pbem.club.players.accounts import player_named
from pbem.inbound import process
from pbem.inbound.intake import parse_stored
from pbem.mail.incoming import ParsedMessage
from pbem.notices import MARKER
from pbem.operate import mail_log
from pbem.store.tables import Message


@click.group()
def mail() -> None:
    """Look at incoming mail, and run it again."""


@mail.command("list")
@click.option(
    "--status", type=click.Choice(["waiting", "done", "ignored", "quarantined"]), help="Only these."
)
@json_option
def list_mail(status: str | None, as_json: bool) -> None:
    """List incoming mail, and what became of it."""
    with open_context(read_only=True) as context:
        rows = [_described(message) for message in all_messages(context, status)]
    print_listing(rows, ("id", "arrived", "sender", "status", "reason"), "No mail.", as_json=as_json)


@mail.command()
@click.argument("message_id", metavar="ID", type=number)
@click.option("--raw", is_flag=True, help="Print the message as it came, tickets and all.")
@json_option
def show(message_id: int, raw: bool, as_json: bool) -> None:
    """Show one mail, with its sender's own words as we read them."""
    with open_context(read_only=True) as context:
        message = get_message(context, message_id)
        letter = parse_stored(context, message)
    if raw and sys.stdout.isatty():
        click.echo(safe(letter.raw.replace(b"\r\n", b"\n").decode(errors="replace"), keep="\n\t"))
    elif raw:
        click.echo(letter.raw, nl=False)
    elif as_json:
        print_json(_described(message) | {"words": _own_words(letter), "trace": message.trace})
    else:
        print_fields(_described(message), as_json=False)
        for text in filter(None, (_own_words(letter), message.trace)):
            click.echo("\n" + safe(text, keep="\n\t"))


@mail.command()
@click.argument("message_ids", metavar="[ID]...", type=number, nargs=-1)
def retry(message_ids: tuple[int, ...]) -> None:
    """Run quarantined or ignored mail again.

    With no ID, all that is quarantined. The answers leave with the next tick.
    """
    with open_worker() as worker, worker.database.tick_lock(alone=True):
        with worker.transaction(read_only=True) as context:
            wanted = message_ids or [message.id for message in all_messages(context, "quarantined")]
        for message_id in wanted:
            message = process.retry(worker, message_id)
            click.echo(safe(f"Mail {message.id} is {message.status}: {message.reason}."))
    if not wanted:
        click.echo("No mail is quarantined.")
    exit_with(worker.failures)


@click.command()
@click.argument("message_id", metavar="[MAIL]", type=number, required=False)
@click.option(
    "--player", "name", metavar="NAME", shell_complete=complete_player, help="Only this player's mail."
)
@click.option(
    "--game", "game_id", metavar="ID", type=number, shell_complete=complete_game, help="Only this game's."
)
@click.option(
    "-n",
    "--lines",
    "most",
    metavar="N",
    type=click.IntRange(1, 10**6),
    default=40,
    help="How many. Default: 40.",
)
@json_option
def log(message_id: int | None, name: str | None, game_id: int | None, most: int, as_json: bool) -> None:
    """Show mail coming and going. Given a MAIL's number, follow it to its answers."""
    with open_context(read_only=True) as context:
        if message_id is None:
            entries = mail_log.latest(
                context, most, player_named(context, name).id if name else None, game_id
            )
        else:
            entries = mail_log.following(context, get_message(context, message_id))
    rows = [asdict(entry) | {"at": timestamp(entry.at)} for entry in entries]
    print_listing(rows, ("at", "mails", "game", "event", "detail"), "No mail.", as_json=as_json)


def _described(message: Message) -> dict[str, object]:
    return {
        "id": message.id,
        "arrived": timestamp(message.arrived_at),
        "sender": message.sender,
        "subject": message.subject,
        "size": message.size,
        "status": message.status,
        "reason": message.reason,
    }


def _own_words(letter: ParsedMessage) -> str:
    try:
        return codes.masked("\n".join(line.strip() for line in letter.own_lines(MARKER)).strip())
    except Exception:  # it is past a limit, or is the very mail that the reader fails on
        return ""
