"""Handle the orders that reach the organiser or silence a player: `organiser`, `report` and `mute`."""

from functools import partial

from pbem.club import rate_limits
from pbem.club.correspondence import letters, table_talk
from pbem.club.play.queries import entrant_of, get_game
from pbem.club.players.accounts import find_player, get_player, names_like
from pbem.club.refusal import OrderRefused
from pbem.i18n import N_
from pbem.notices.correspondence import LetterTaken, Muted
from pbem.orders.registry import Change, Needs, OrderSpec, Phase, Plan
from pbem.orders.request import Request, game_number
from pbem.orders.result import Reply
from pbem.parsing.chat import as_text
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Letter

_NAME = r"(?:player )?(?!(?:him|her|them|this|it|me|point)$)([^ ?]+)"
# A mute runs before the move beside it, so that the answer to that move has none of the muted talk.
_MuteSpec = partial(OrderSpec, phase=Phase.SETTINGS)


@OrderSpec(
    Verb.ORGANISER,
    "account",
    ("organiser When does the next season begin?",),
    N_("%(order)s sends those words to whoever runs this club."),
    N_("It takes the rest of your mail, except for other orders. The organiser sees your address."),
    Syntax(("organizer",), is_literal=True, is_common_word=True),
)
def write_to_organiser(request: Request, order: Order) -> Plan:
    if not order.text:
        raise OrderRefused("usage", Verb.ORGANISER)
    return _letter(request, order, order.text)


@OrderSpec(
    Verb.REPORT,
    "game",
    summary=N_("%(order)s shows the organiser what has been said in this game."),
    details=N_("Write below it what is wrong. The other players are not told."),
    syntax=Syntax(
        phrases=(
            Phrase(r"report (?:this|abuse|(?:this |the )?(?:game|talk|chat|player))"),
            Phrase(r"report ([^ ?]+)", names="player"),
        ),
        takes_number=True,
        is_common_word=True,
    ),
    needs=Needs.GAME,
)
def report(request: Request, order: Order) -> Plan:
    game = get_game(request.context, game_number(order))
    if not (request.seat_in(game.id) or entrant_of(request.context, game, request.player.id)):
        raise OrderRefused("not_seated")
    named = find_player(request.context, order.text)
    lines = [named.name if named else order.text, *map(as_text, request.chat)]
    return _letter(request, order, "\n".join(filter(None, lines)))


@_MuteSpec(
    Verb.MUTE,
    "account",
    ("mute Ben",),
    N_("%(order)s keeps that player's words and challenges from you."),
    N_("They are not told. Your games with them go on, and an event can still pair you."),
    Syntax(stands_alone=False, phrases=(Phrase(f"mute {_NAME}"),)),
)
@_MuteSpec(
    Verb.UNMUTE,
    "account",
    ("unmute Ben",),
    N_("%(order)s lets them through again."),
    syntax=Syntax(stands_alone=False, phrases=(Phrase(f"unmute {_NAME}"),)),
)
def switch_mute(request: Request, order: Order) -> Plan:
    context, player, is_muted = request.context, request.player, order.verb is Verb.MUTE
    if (other := find_player(context, order.text)) is None:
        raise OrderRefused("nobody_to_mute", choices=names_like(context, order.text))
    if other is player:
        raise OrderRefused("mute_self")
    muted = table_talk.muted_by(context, player.id)

    def apply() -> list[Reply]:
        (table_talk.mute if is_muted else table_talk.unmute)(context, player, other)
        others = sorted(get_player(context, each).name for each in muted - {other.id})
        return [Reply(Muted(name=other.name, is_muted=is_muted, others=tuple(others)), request.game_id)]

    return Change(apply, is_repeat=is_muted == (other.id in muted))


def _letter(request: Request, order: Order, text: str) -> Change:
    context, operator, is_report = request.context, request.settings.operator, order.verb is Verb.REPORT
    is_cut = len(text) > letters.LONGEST_LETTER or request.is_cut_short
    answered = letters.announcement_answered(context, request.ticket)

    def apply() -> list[Reply]:
        request.spend(rate_limits.letters(request.player.id), "letter_cap", str(rate_limits.LETTERS))
        letter = Letter(
            player_id=request.player.id,
            game_id=order.game,
            text=text[: letters.LONGEST_LETTER],
            is_cut=is_cut,
            is_report=is_report,
            announcement=answered.subject if answered else None,
            written_at=context.now,
        )
        letters.take(context, letter, operator)
        cut_at = len(letter.text) if is_cut else None
        return [Reply(LetterTaken(is_report=is_report, is_mailed=bool(operator), cut_at=cut_at), order.game)]

    return Change(apply)
