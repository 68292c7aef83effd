"""Define the commands for people's words: `pbem announce`, `pbem letters` and `pbem game talk`."""

import textwrap
from collections.abc import Sequence
from typing import BinaryIO

import click

from pbem.cli.help import examples
from pbem.cli.home import open_context, open_worker
from pbem.cli.output import counted, json_option, print_json, safe, timestamp
from pbem.cli.parameters import complete_event, game_argument
from pbem.club import outbox
from pbem.club.context import Context
from pbem.club.correspondence import announcements
from pbem.club.correspondence.letters import all_letters
from pbem.club.play.queries import get_game
from pbem.club.players.accounts import addresses_of, get_player
from pbem.errors import PbemError
from pbem.settings import Settings
from pbem.store.tables import Letter, Player, Saying


@click.command(epilog=examples('pbem announce spring.txt --subject "The spring season"'))
@click.argument("file", type=click.File("rb"))
@click.option("--subject", "-s", default="", metavar="S", help="The subject. Default: News from your club.")
@click.option("--event", metavar="EVENT", shell_complete=complete_event, help="Only this event's players.")
@click.option("--dry-run", is_flag=True, help="Show the text and who would get it, and send nothing.")
def announce(file: BinaryIO, subject: str, event: str | None, dry_run: bool) -> None:
    """Mail a text to all members, or to the players of an event.

    FILE is plain text, or - for standard input. Whoever has stopped their mail gets nothing, and whoever
    has a digest reads it there. Turn mails leave first. Replies go to the address in the setting operator.
    """
    text = announcements.read_text(file.read(), getattr(file, "name", "The text"))
    with open_worker() as worker, worker.transaction(read_only=dry_run) as context:
        announcement = announcements.compose(context, text, subject, event)
        audience = announcements.audience_of(context, announcement)
        if not any(audience):
            raise PbemError(
                f"{announcement.event or 'The club'} has no players yet, so nobody would get this."
            )
        notes = _notes_on(context, worker.settings, audience)
        for player in () if dry_run else audience.readers:
            context.tell(player.id, announcement)
    count = counted(len(audience.readers), "player")
    if dry_run:
        click.echo(f"Subject: {announcement.subject}\n\n{text}\n" if announcement.subject else f"{text}\n")
        click.echo(f"Nothing was sent. It would go to {count}: {_names(audience.readers) or 'nobody'}.")
    else:
        click.echo(f"It goes to {count}, from the next tick on.")
    for note in notes:
        click.echo(note)


def _notes_on(context: Context, settings: Settings, audience: announcements.Audience) -> list[str]:
    """Say who gets an announcement late or not at all, and whether the replies can be mailed."""
    with_digest = [each for each in audience.readers if context.digest_of(each)]
    groups = {
        "In their next digest": with_digest,
        "Left out, since they have stopped their mail": audience.stopped,
        "Left out, since they are blocked": audience.blocked,
    }
    notes = [f"{heading}: {_names(players)}." for heading, players in groups.items() if players]
    if limit := settings.daily_mail_limit:
        room = max(outbox.room_for_new_games(context, limit), 0)
        if room < len(audience.readers) - len(with_digest):
            notes.append(f"The daily_mail_limit leaves room for {room} now; the rest follow as it allows.")
    if settings.operator is None:
        notes.append("No operator is set, so replies wait in pbem letters.")
    return notes


def _names(players: Sequence[Player]) -> str:
    return ", ".join(each.name for each in players)


@click.command(epilog=examples("pbem letters --json"))
@json_option
def letters(as_json: bool) -> None:
    """Show what players have written to the organiser.

    Letters are mailed to the address in the setting operator. Without one they wait here.
    """
    with open_context(read_only=True) as context:
        rows = [_letter_fields(context, each) for each in all_letters(context)]
    if as_json:
        print_json(rows)
    else:
        click.echo("\n\n".join(map(_letter_as_text, rows)) or "No player has written to the organiser.")


def _letter_fields(context: Context, letter: Letter) -> dict[str, object]:
    player = get_player(context, letter.player_id)
    return {
        "time": timestamp(letter.written_at),
        "player": player.name,
        "address": addresses_of(context, player)[0].address,
        "kind": "report" if letter.is_report else "letter",
        "game": letter.game_id,
        "waiting": letter.waiting_since is not None,
        "text": letter.text,
    }


def _letter_as_text(row: dict[str, object]) -> str:
    game, waiting = (
        f" on game {row['game']}" if row["game"] else "",
        ", not yet mailed" if row["waiting"] else "",
    )
    heading = f"{row['time']}  A {row['kind']} from {row['player']} <{row['address']}>{game}{waiting}"
    return safe(f"{heading}\n{textwrap.indent(str(row['text']), '  ')}".rstrip(), keep="\n")


@click.command(epilog=examples("pbem game talk 12"))
@game_argument
@json_option
def talk(game_id: int, as_json: bool) -> None:
    """Show what the players of a game have said to each other.

    Talk is kept for keep_days. Private notes are not shown.
    """
    with open_context(read_only=True) as context:
        rows = [
            {
                "time": timestamp(each.said_at),
                "player": get_player(context, each.player_id).name,
                "text": each.text,
            }
            for each in context.find(Saying, game_id=get_game(context, game_id).id)
        ]
    if as_json:
        print_json(rows)
    else:
        lines = [safe(f"{row['time']}  {row['player']}: {row['text']}") for row in rows]
        click.echo("\n".join(lines) or f"No talk of game {game_id} is kept.")
