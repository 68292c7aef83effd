"""Define the commands that add, change and delete a player."""

import click

from pbem.cli.club.lookups import players_named
from pbem.cli.help import examples
from pbem.cli.home import open_context, open_worker
from pbem.cli.parameters import language_option, player_argument, players_argument
from pbem.club.correspondence.announcements import welcome_text
from pbem.club.players import preferences
from pbem.club.players.accounts import (
    add_player,
    addresses_of,
    player_named,
)
from pbem.club.players.deletion import delete_player
from pbem.errors import PbemError
from pbem.notices import Happened
from pbem.parsing.verbs import SETTINGS
from pbem.spelling import listed


@click.command(
    epilog=examples(
        "pbem player add Ann ann@example.com --welcome",
        'pbem player add Zoë "Zoë Ünal <zoe@example.com>" --language fr',
    )
)
@click.argument("name")
@click.argument("email")
@click.option("--welcome", is_flag=True, help="Mail them how to play, with the next tick.")
@language_option("The language that they read, if not the club's.")
def add(name: str, email: str, welcome: bool, language: str | None) -> None:
    """Add a player. NAME is one word."""
    with open_worker() as worker, worker.transaction() as context:
        added = add_player(context, name, email, worker.settings.address)
        added.language = language or added.language
        address = addresses_of(context, added)[0].address
        if welcome:
            welcome_text(worker.settings)  # A fault in that file is better found now than at the next tick.
            context.tell(added.id, Happened(item="welcome"))
    click.echo(f"Added {added.name} <{address}>.")


@click.command(
    "set",
    epilog=examples("pbem player set Ann timezone Europe/Paris", "pbem player set ann@example.com digest 8"),
)
@player_argument
@click.argument("key", metavar="KEY", type=click.Choice(SETTINGS, case_sensitive=False))
@click.argument("value", nargs=-1, required=True)
def set_value(name: str, key: str, value: tuple[str, ...]) -> None:
    """Change a setting, as the order set does.

    \b
    KEY        VALUE
    name       One word
    language   A code like en, de or fr, or auto for the club's
    timezone   Like Paris, America/Denver or +5:30, or auto
    quiet      Hours without mail, like 22-7, or off
    digest     The time of the one mail a day, like 8, or off
    format     html or text
    receipts   on or off
    reminders  on or off
    brief      on or off
    autoclaim  on or off
    talk       on, off or ask
    """
    written = " ".join(value)
    meanings = preferences.possible_values(key, written)
    if len(meanings) != 1:
        doubt = (
            f"it could mean {listed(meanings, 'or')}"
            if meanings
            else "pbem player set --help lists the values"
        )
        raise PbemError(f"The {key} cannot be {written!r}; {doubt}.")
    with open_context() as context:
        found = player_named(context, name)
        preferences.change(context, found, key, meanings[0])
        value_now = preferences.values_of(context, found)[key]
    click.echo(f"{found.name} now has {key} {value_now}.")


@click.command(epilog=examples("pbem player delete Ann ben@example.com --yes"))
@players_argument
@click.confirmation_option(prompt="Resign all their games, and erase their addresses and words for good?")
def delete(names: tuple[str, ...]) -> None:
    """Delete players. Their names stay in the records of their games."""
    with open_context() as context:
        players = players_named(context, names)
        for found in players:
            delete_player(context, found)
    click.echo(f"Deleted {listed(found.name for found in players)}.")
