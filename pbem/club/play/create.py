"""Create a game and seat its players."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import JsonValue

from pbem.club.context import Context
from pbem.club.play import moves
from pbem.club.play.queries import position_of, require_rules, rules_of, touch
from pbem.club.players.accounts import player_named
from pbem.errors import PbemError
from pbem.games.bots import find_bot, is_bot_name
from pbem.games.chance import new_seed, seed_from
from pbem.games.options import COMMON, read_options
from pbem.games.position import Position
from pbem.games.rules import AnyRules
from pbem.notices import Happened
from pbem.store.tables import Game, GameStatus, Seat


class Holder(NamedTuple):
    """The holder of a seat, who is either a player or a bot."""

    player_id: int | None
    bot: str | None


def start_game(
    context: Context,
    rules: AnyRules,
    names: Sequence[str],
    given: Mapping[str, str],
    seed_text: str | None = None,
) -> Game:
    """Create a game and begin it at once, with the seats in the order given."""
    game = create_game(context, rules, len(names), given, seed_text)
    holders = [holder_named(context, rules, name) for name in names]
    for at, holder in enumerate(holders):
        if holder.player_id is not None and holder in holders[:at]:
            raise PbemError(f"{names[at]} is named twice; a player holds one seat of a game.")
    begin(context, game, holders)
    return game


def create_game(
    context: Context,
    rules: AnyRules,
    seats: int,
    given: Mapping[str, JsonValue],
    seed_text: str | None = None,
) -> Game:
    """Create a game that waits for its players."""
    options = read_options(rules, given)
    seed = new_seed() if seed_text is None else seed_from(seed_text)
    chance_chosen = seed_text is not None or rules.fixes_chance(options.own)
    game = Game(
        rules=rules.name,
        rules_version=rules.version,
        options=options.given,
        pace_seconds=None if options.pace is None else round(options.pace.total_seconds()),
        timeout=options.timeout or ("forfeit" if seats == 2 else "caretaker"),
        seed=seed,
        chance_chosen=chance_chosen,
        seats=seats,
        state=Position.start(rules, options.own, seats, seed).state.model_dump_json(),
        is_rated=options.rated and not chance_chosen,
        is_public=options.public,
        created_at=context.now,
    )
    return context.add(game)


def begin(context: Context, game: Game, holders: Sequence[Holder]) -> None:
    """Seat the holders in order, and begin the first turn."""
    require_rules(game)
    game.status, game.started_at, game.expires_at = GameStatus.ACTIVE, context.now, None
    game.is_rated &= not any(holder.bot for holder in holders)
    reserve = reserve_seconds(game)
    for number, (player_id, bot) in enumerate(holders):
        seat = Seat(game_id=game.id, number=number, player_id=player_id, bot=bot, reserve_seconds=reserve)
        context.tell_seat(context.add(seat), Happened(item="started"))
    context.session.expire(game, ["seat_rows"])
    touch(context, game)
    moves.advance(context, game, position_of(game))


def reserve_seconds(game: Game) -> int:
    """Return the reserve with which each seat begins."""
    common = {key: value for key, value in game.options.items() if key in COMMON}
    reserve = read_options(rules_of(game), common).reserve
    return round(reserve.total_seconds()) if reserve and game.timeout != "wait" else 0


def holder_named(context: Context, rules: AnyRules, name: str) -> Holder:
    if not is_bot_name(name):
        return Holder(player_named(context, name).id, None)
    find_bot(rules, name)
    return Holder(None, name.lower())


def holders_of(game: Game) -> list[Holder]:
    """Return the holder of each seat. A resigned seat is still its player's, though a bot plays it."""
    return [Holder(seat.player_id, None if seat.player_id else seat.bot) for seat in game.seat_rows]
