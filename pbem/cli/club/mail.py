"""Define `pbem mail` and its subcommands, and `pbem log`."""

import sys
from dataclasses import asdict

import click

from pbem import codes
from pbem.cli.help import examples
from pbem.cli.home import open_context, open_worker
from pbem.cli.output import exit_with, fields_as_text, json_option, print_json, print_listing, safe, timestamp
from pbem.cli.parameters import complete_game, number, player_option
from pbem.club import account_pauses, retries
from pbem.club.inbox import all_messages, get_message
from pbem.club.players.accounts import addresses_of, player_named
from pbem.inbound import process
from pbem.inbound.intake import parse_stored
from pbem.mail.incoming import ParsedMessage
from pbem.notices import MARKER
from pbem.operate import mail_log
from pbem.store.tables import Message, MessageStatus


@click.group(epilog=examples("pbem mail list --status quarantined", "pbem mail show 7"))
def mail() -> None:
    """Look at incoming mail, and run it again."""


@mail.command("list", epilog=examples("pbem mail list --status quarantined", "pbem mail list --player Ann"))
@click.option("--status", type=click.Choice([each.value for each in MessageStatus]), help="Only these.")
@player_option("--player", "name", help="Only this player's.")
@json_option
def list_mail(status: str | None, name: str | None, as_json: bool) -> None:
    """List incoming mail, and what became of it."""
    with open_context(read_only=True) as context:
        messages = all_messages(context, status)
        if name:
            player = player_named(context, name)
            theirs = {row.address for row in addresses_of(context, player)}
            messages = [each for each in messages if each.player_id == player.id or each.sender in theirs]
        rows = [_fields(message) for message in messages]
    print_listing(rows, ("id", "arrived", "sender", "status", "reason"), "No mail.", as_json=as_json)


@mail.command(epilog=examples("pbem mail show 7", "pbem mail show 7 --raw > message.eml"))
@click.argument("message_id", metavar="ID", type=number)
@click.option("--raw", is_flag=True, help="Print the message as it came, tickets and all.")
@json_option
def show(message_id: int, raw: bool, as_json: bool) -> None:
    """Show one mail, with its sender's own words as we read them."""
    with open_context(read_only=True) as context:
        message = get_message(context, message_id)
        parsed = parse_stored(context, message)
    if raw and sys.stdout.isatty():
        click.echo(safe(parsed.raw.replace(b"\r\n", b"\n").decode(errors="replace"), keep="\n\t"))
    elif raw:
        click.echo(parsed.raw, nl=False)
    elif as_json:
        print_json(_fields(message) | {"words": _own_words(parsed), "trace": message.trace})
    else:
        click.echo(fields_as_text(_fields(message)))
        for text in filter(None, (_own_words(parsed), message.trace)):
            click.echo("\n" + safe(text, keep="\n\t"))


@mail.command(epilog=examples("pbem mail retry", "pbem mail retry 7 8"))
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


@mail.command(epilog=examples("pbem mail resend"))
def resend() -> None:
    """Have the next tick try all unsent mail, and a refused login.

    Run it once you have mended what a server complained of.
    """
    with open_context() as context:
        account_pauses.end(context, account_pauses.INBOX, account_pauses.OUTBOX)
        count = retries.release(context)
    click.echo(f"The next tick tries again. Unsent mails: {count}.")


@click.command(epilog=examples("pbem log --player Ann -n 100", "pbem log --game 12", "pbem log 7"))
@click.argument("message_id", metavar="[MAIL]", type=number, required=False)
@player_option("--player", "name", help="Only this player's mail.")
@click.option(
    "--game", "game_id", metavar="ID", type=number, shell_complete=complete_game, help="Only this game's."
)
@click.option(
    "-n", "--lines", metavar="N", type=click.IntRange(1, 10**6), default=40, help="How many. Default: 40."
)
@json_option
def log(message_id: int | None, name: str | None, game_id: int | None, lines: int, as_json: bool) -> None:
    """Show mail coming and going. Given a MAIL's number, follow it to its answers."""
    with open_context(read_only=True) as context:
        if message_id is None:
            player_id = player_named(context, name).id if name else None
            entries = mail_log.latest(context, lines, player_id, game_id)
        else:
            entries = mail_log.following(context, get_message(context, message_id))
    rows = [asdict(entry) | {"at": timestamp(entry.at)} for entry in entries]
    print_listing(rows, ("at", "mails", "game", "event", "detail"), "No mail.", as_json=as_json)


def _fields(message: Message) -> dict[str, object]:
    return {
        "id": message.id,
        "arrived": timestamp(message.arrived_at),
        "sender": message.sender,
        "subject": message.subject,
        "size": message.size,
        "status": message.status,
        "reason": message.reason,
    }


def _own_words(parsed: ParsedMessage) -> str:
    """Return what the sender wrote, without quotes and with any ticket masked."""
    try:
        return codes.masked("\n".join(line.strip() for line in parsed.own_lines(MARKER)).strip())
    except Exception:  # The message is over a limit, or is quarantined because reading it fails.
        return ""
