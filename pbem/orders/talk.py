"""`say` and `note`."""

import re
from collections.abc import Iterable
from datetime import timedelta
from itertools import product

from pbem.club import rate_limits
from pbem.club.play.queries import get_game, position_of, rules_of, seats_of, touch
from pbem.games.position import Position
from pbem.games.rules import AnyRules, Refusal
from pbem.notices import Happened, Said
from pbem.orders.request import Desk, Refuse
from pbem.parsing.normalize import plain, unpunctuated
from pbem.parsing.phrases import CLEAR
from pbem.parsing.verbs import MOST_TALK, Order, Verb
from pbem.store.tables import Seat

_LONGEST_STEP = 24  # words
_MOST_NOTES = 20
_AFTER_THE_GAME = timedelta(days=14)  # or an old opponent could never be got rid of
_NOTE = re.compile(r"[;,] ?note\b")


def say(desk: Desk, order: Order) -> None:
    game, mine = desk.table_of(order)
    if game.ended_at and desk.context.now - game.ended_at > _AFTER_THE_GAME:
        raise Refuse("talk_over")
    if desk.may(order):
        desk.spend(rate_limits.chat_messages(desk.player.id), "talk_cap", str(rate_limits.SAYINGS))
        said = Said(player=desk.player.id, name=desk.player.name, text=order.text)
        for seat in seats_of(desk.context, game):
            desk.context.tell_seat(seat, said, desk.in_reply_to if seat.player_id == desk.player.id else None)
        before, _, last = plain(order.text).rpartition(";")
        if before and mine.to_move and rules_of(game).is_step(unpunctuated(last)):
            desk.tell(Happened(item="step_in_talk"), game.id)
        touch(desk.context, game)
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
    """Some clients join lines, and some players forget that `say` takes the rest of its line."""
    texts = [plain(order.text) for order in orders if order.verb is Verb.SAY]
    if not texts or not (position := position_of(get_game(desk.context, seat.game_id))).to_move:
        return False
    return any(
        _NOTE.search(text)
        or _has_conditional(position.rules, text)
        or _has_secret_step(position, seat.number, text)
        for text in texts
    )


def _has_conditional(rules: AnyRules, text: str) -> bool:
    words = unpunctuated(text).split() if rules.allows_conditionals else []
    after_ifs = (
        [word for word in words[at + 1 : at + 7] if word != "then"]
        for at, each in enumerate(words)
        if each == "if"
    )
    return any(
        rules.is_step(" ".join(rest[:first])) and rules.is_step(" ".join(rest[first : first + second]))
        for rest in after_ifs
        for first, second in product((1, 2), repeat=2)
    )


def _has_secret_step(position: Position, seat: int, text: str) -> bool:
    """At the end of the talk, or before a semicolon."""
    parts = [unpunctuated(part).split() for part in text.split(";")]
    endings = (
        " ".join(words[-size:]) for words in parts for size in range(1, min(len(words), _LONGEST_STEP) + 1)
    )
    return any(_is_secret(position, seat, ending) for ending in endings if position.rules.is_step(ending))


def _is_secret(position: Position, seat: int, text: str) -> bool:
    try:
        first = (position.expand(seat, text) or [text])[0]
        return position.play(seat, position.read(seat, first))[1].secret
    except Refusal:
        return False
