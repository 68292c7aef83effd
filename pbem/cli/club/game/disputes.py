"""Define the commands that correct a game's result, or find a person for a bot's seat."""

import click

from pbem.cli.club.game.shared import names_of, open_game, reason_option, seat_named
from pbem.cli.help import examples
from pbem.cli.parameters import game_argument, player_option
from pbem.club.disputes import results
from pbem.club.play import admin
from pbem.club.substitutes import offering
from pbem.errors import PbemError
from pbem.notices.disputes import Ruling


@click.command(epilog=examples('pbem game reopen 12 --reason "Our mail went to her spam folder"'))
@game_argument
@player_option("--player", "name", help="Whose timeout or resignation, if not the latest.")
@reason_option
def reopen(game_id: int, name: str | None, reason: str) -> None:
    """Take back a timeout or a resignation, and play on with a fresh clock.

    Ratings and events follow. If the result has shown hidden hands, the game goes on unrated.
    """
    with open_game(game_id) as (context, found):
        seat = seat_named(context, found, name) if name else None
        corrected = results.reopen(context, found, seat, reason)
    _report(corrected)


@click.command(epilog=examples('pbem game void 12 --replay --reason "Wrong options"'))
@game_argument
@click.option("--replay", is_flag=True, help="Have its tournament play it again, with a new deal.")
@reason_option
def void(game_id: int, replay: bool, reason: str) -> None:
    """Let a game count for nothing, in ratings and events, for good."""
    with open_game(game_id) as (context, found):
        corrected = results.void(context, found, reason, replay=replay)
    _report(corrected)


@click.command("offer-seat", epilog=examples("pbem game offer-seat 12"))
@game_argument
def offer_seat(game_id: int) -> None:
    """Put the seats that a bot keeps for vanished players into the lobby."""
    with open_game(game_id) as (context, found):
        admin.check_status(found)
        if not (seats := offering.kept_seats(context, found)):
            raise PbemError(f"Game {game_id} has no seat that a bot keeps and that is not on offer already.")
        for seat in seats:
            offering.put_in_lobby(context, found, seat)
        names = names_of(context, found, seats)
    click.echo(f'Whoever writes "join {game_id}" can now take over from {names}.')


def _report(corrected: results.Corrected) -> None:
    for game_id, ruling in corrected.rulings.items():
        click.echo(_described(game_id, ruling))
    for player in corrected.reinstated:
        click.echo(f"{player.name} was withdrawn from the event for that timeout, and is back in it.")


def _described(game_id: int, ruling: Ruling) -> str:
    sentences = {
        f"Game {game_id} goes on.": ruling.item == "reopened",
        f"Game {game_id} is void.": ruling.item == "voided",
        "The ratings are worked out again without its result.": ruling.was_rated,
        "Its tournament plays it again.": ruling.replay,
        "Its result has shown the seed and all hands, so it goes on unrated.": ruling.is_revealed,
        f"If that spoils it, see pbem game void {game_id}.": ruling.is_revealed,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)
