"""`say` and `note`."""

from collections.abc import Iterable

from pbem.club import caps
from pbem.club.games import game_numbered, position_of, seats_of, touch
from pbem.commands.desk import Desk, Refuse
from pbem.games.position import Position
from pbem.games.rules import Refusal
from pbem.notices import Happened, Said
from pbem.orders.phrases import CLEAR, conditional_steps
from pbem.orders.table import MOST_TALK, Order, Verb
from pbem.orders.words import plain, unpunctuated
from pbem.store.tables import Seat

_LONGEST_STEP = 24  # words
_MOST_NOTES = 20


def say(desk: Desk, order: Order) -> None:
    game, _ = desk.table_of(order)
    if desk.may(order):
        desk.spend(caps.for_talk(desk.player.id), "talk_cap", str(caps.SAYINGS))
        said = Said(player=desk.player.id, name=desk.player.name, text=order.text)
        for seat in seats_of(desk.club, game):
            desk.club.tell_seat(seat, said, desk.in_reply_to if seat.player_id == desk.player.id else None)
        touch(desk.club, game)
        desk.changed = True


def note(desk: Desk, order: Order) -> None:
    game, seat = desk.table_of(order)
    notes = [] if order.text == CLEAR else list(dict.fromkeys([*seat.notes, order.text]))
    if sum(map(len, notes)) > MOST_TALK or len(notes) > _MOST_NOTES:
        raise Refuse("notes_full", str(_MOST_NOTES))
    if desk.may(order):
        desk.changed |= notes != seat.notes
        seat.notes = notes
        desk.tell(Happened(item="noted"), game.id)


def gives_a_secret_away(desk: Desk, seat: Seat, orders: Iterable[Order]) -> bool:
    """Some clients join lines, so the step below a `say` can become the end of it."""
    texts = [unpunctuated(plain(order.text)).split() for order in orders if order.verb is Verb.SAY]
    if not texts:
        return False
    position = position_of(game_numbered(desk.club, seat.game_id))
    endings = (
        " ".join(words[-size:]) for words in texts for size in range(1, min(len(words), _LONGEST_STEP) + 1)
    )
    return any(_is_secret(position, seat.number, ending) for ending in endings)


def _is_secret(position: Position, seat: int, text: str) -> bool:
    rules = position.rules
    if rules.allows_conditionals and (steps := conditional_steps(text)):
        return all(map(rules.is_step, steps))
    if not rules.is_step(text):
        return False
    try:
        first = (position.expand(seat, text) or [text])[0]
        return position.play(seat, position.read(seat, first))[1].secret
    except Refusal:
        return False
