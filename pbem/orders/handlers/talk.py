"""Handle the orders `say` and `note`."""

import re
from collections.abc import Iterable
from datetime import timedelta
from itertools import product

from pbem.club import rate_limits
from pbem.club.correspondence import table_talk
from pbem.club.play.queries import get_game, position_of, rules_of, touch
from pbem.club.players.accounts import get_player
from pbem.club.refusal import OrderRefused
from pbem.games.position import Position
from pbem.games.rules import AnyRules, Refusal
from pbem.i18n import N_
from pbem.notices import Happened
from pbem.orders.registry import Change, Needs, OrderSpec, Plan
from pbem.orders.request import Request
from pbem.orders.result import Reply
from pbem.parsing.normalize import plain, unpunctuated
from pbem.parsing.verbs import CLEAR, MOST_TALK, Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Player, Seat

_MOST_WORDS_IN_STEP = 24
_MOST_NOTES = 20
_TALK_AFTER_GAME = timedelta(days=14)  # Without a limit, an old opponent could write for ever.
# Where a client has joined two lines, a note follows a mark or is the end of a word.
_NOTE = re.compile(
    r"[;,] ?note\b|(?:[.!?] |(?<=[^\s\"'(])(?<!foot|bank|side)(?<!key|end|con)(?<!\bde))note[ :](?!that\b)"
)


@OrderSpec(
    Verb.SAY,
    "game",
    ("say Good luck!",),
    N_("%(order)s passes those words on to the other players."),
    N_(
        "It runs to the end of its paragraph, up to %(most_talk)s characters in one mail. Nothing else that "
        "you write is passed on unless you ask, and those who watch hear nothing."
    ),
    Syntax(stands_alone=False),
    Needs.GAME,
    goes_with_move=True,
)
def say(request: Request, order: Order) -> Plan:
    if order.game is None:  # It is the note of the challenge beside it.
        return []
    context, player, (game, mine) = request.context, request.player, request.game_and_seat(order)
    if is_too_late_to_talk(request, mine):
        raise OrderRefused("talk_over")

    def apply() -> list[Reply]:
        request.spend(rate_limits.chat_messages(player.id), "talk_cap", str(rate_limits.SAYINGS))
        table_talk.pass_on(context, game, player, order.text, [s.player_id for s in game.seat_rows])
        touch(context, game)
        before, _, last = plain(order.text).rpartition(";")
        ends_in_step = before and mine.to_move and rules_of(game).is_step(unpunctuated(last))
        replies = [Reply(Happened(item="step_in_talk"), game.id)] if ends_in_step else []
        stopped = (each.name for each in listeners_of(request, mine) if each.stopped_at)
        return [*replies, *(Reply(Happened(item="talk_waits", about=name), game.id) for name in stopped)]

    return Change(apply)


@OrderSpec(
    Verb.NOTE,
    "game",
    ("note Mind the corner", "note clear"),
    N_("%(order)s keeps a private note, which comes back in your turn mails."),
    N_("Notes add up until you clear them."),
    Syntax(stands_alone=False, phrases=(Phrase(r"(?:clear|delete) (?:my )?notes?|notes clear", CLEAR),)),
    Needs.GAME,
)
def note(request: Request, order: Order) -> Plan:
    game, seat = request.game_and_seat(order)
    notes = [] if order.text == CLEAR else list(dict.fromkeys([*seat.notes, order.text]))
    if sum(map(len, notes)) > MOST_TALK or len(notes) > _MOST_NOTES:
        raise OrderRefused("notes_full", str(_MOST_NOTES))

    def apply() -> list[Reply]:
        seat.notes = notes
        return [Reply(Happened(item="noted"), game.id)]

    return Change(apply, is_repeat=notes == seat.notes)


def listeners_of(request: Request, seat: Seat) -> list[Player]:
    """Return the other people at the seat's table."""
    seats = get_game(request.context, seat.game_id).seat_rows
    others = (get_player(request.context, s.player_id) for s in seats if s.player_id and s is not seat)
    return [player for player in others if player.is_member]


def is_too_late_to_talk(request: Request, seat: Seat) -> bool:
    ended_at = get_game(request.context, seat.game_id).ended_at
    return ended_at is not None and request.context.now - ended_at > _TALK_AFTER_GAME


def holds_note(text: str) -> bool:
    return bool(_NOTE.search(plain(text)))


def gives_secret_away(request: Request, seat: Seat, orders: Iterable[Order]) -> bool:
    """Return whether a `say` holds a note, a conditional move or a secret step.

    Some mail clients join lines, and some players forget that `say` takes the rest of its line.
    """
    texts = [plain(order.text) for order in orders if order.verb is Verb.SAY]
    if not texts or not (position := position_of(get_game(request.context, seat.game_id))).to_move:
        return False
    return any(
        holds_note(text) or _has_conditional(position.rules, text) or _has_secret_step(position, seat, text)
        for text in texts
    )


def _has_conditional(rules: AnyRules, text: str) -> bool:
    words = unpunctuated(text).split() if rules.allows_conditionals else []
    starts = (at + 1 for at, word in enumerate(words) if word.endswith("if"))
    after_ifs = ([word for word in words[at : at + 6] if word != "then"] for at in starts)
    return any(
        rules.is_step(" ".join(rest[:first])) and rules.is_step(" ".join(rest[first : first + second]))
        for rest in after_ifs
        for first, second in product((1, 2), repeat=2)
    )


def _has_secret_step(position: Position, seat: Seat, text: str) -> bool:
    """Look for a secret step at the end of the text, and before each semicolon."""
    parts = [unpunctuated(part).split()[-_MOST_WORDS_IN_STEP:] for part in text.split(";")]
    endings = (" ".join(words[at:]) for words in parts for at in range(len(words)))
    return any(_is_secret(position, seat.number, each) for each in endings if position.rules.is_step(each))


def _is_secret(position: Position, seat: int, text: str) -> bool:
    try:
        wishes = position.rules.wishes(position.state, seat, [text]) if position.setup_part else None
        if wishes and wishes.steps:
            return True
        first = (position.expand(seat, text) or [text])[0]
        return position.play(seat, position.read(seat, first))[1].secret
    except Refusal:
        return False
