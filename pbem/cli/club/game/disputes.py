"""Define the commands that correct a game's result, or find a person for a bot's seat."""

import click

from pbem.cli.club.game.shared import names_of, open_game, reason_option, seat_named
from pbem.cli.help import examples
from pbem.cli.home import open_context
from pbem.cli.parameters import game_argument, games_argument, player_option
from pbem.club.disputes import results
from pbem.club.play import admin
from pbem.club.play.queries import get_game
from pbem.club.substitutes import offering
from pbem.errors import PbemError
from pbem.notices.disputes import Ruling


@click.command(epilog=examples('pbem game reopen 12 --reason "Our mail went to her spam folder"'))
@games_argument
@player_option("--player", "name", help="Whose timeout or resignation, if not the latest.")
@reason_option
def reopen(game_ids: tuple[int, ...], name: str | None, reason: str) -> None:
    """Take back a timeout or a resignation, and play on with a fresh clock.

    Ratings and events follow. If the result has shown hidden hands, the game goes on unrated.
    """
    corrected: list[results.Corrected] = []
    with open_context() as context:
        for game_id in game_ids:
            if any(game_id in each.rulings for each in corrected):
                continue  # Its player is back in the event, and that has reopened it.
            found = get_game(context, game_id)
            seat = seat_named(context, found, name) if name else None
            corrected.append(results.reopen(context, found, seat, reason))
    _report(corrected)


@click.command(epilog=examples('pbem game void 12 13 --replay --reason "Wrong options"'))
@games_argument
@click.option("--replay", is_flag=True, help="Have its tournament play it again, with a new deal.")
@reason_option
def void(game_ids: tuple[int, ...], replay: bool, reason: str) -> None:
    """Let a game count for nothing, in ratings and events, for good."""
    with open_context() as context:
        corrected = [
            results.void(context, get_game(context, each), reason, replay=replay) for each in game_ids
        ]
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


def _report(corrected: list[results.Corrected]) -> None:
    """Say what became of each game in the end, since voiding one can reopen another that is voided next."""
    rulings = {game_id: ruling for each in corrected for game_id, ruling in each.rulings.items()}
    for game_id, ruling in rulings.items():
        click.echo(_described(game_id, ruling))
    for player in (player for each in corrected for player in each.reinstated):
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
