"""Handle the order `substitute`, and the answers to it."""

from functools import partial

from pbem.club import rate_limits
from pbem.club.play.create import Holder
from pbem.club.play.queries import find_game, get_game
from pbem.club.players import accounts
from pbem.club.refusal import OrderRefused
from pbem.club.substitutes import offering, vacancies
from pbem.errors import PbemError
from pbem.i18n import N_
from pbem.orders.opponents import Opponent, check_invitable, count_invitation
from pbem.orders.registry import Change, Needs, OrderSpec, Plan
from pbem.orders.request import Request
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Game, Seat, Vacancy

_LOBBY, _OFF = "lobby", "off"


@OrderSpec(
    Verb.SUBSTITUTE,
    "game",
    ("substitute Cleo", "substitute off", "substitute lobby"),
    N_("%(order)s asks that player to take over from you in this game."),
    N_(
        "You play on until they accept. The game then counts as your loss, in the ratings and in an event. "
        'Send "%(substitute_off)s" to take your request back, or "%(substitute_lobby)s" to find somebody for '
        "another player who has stopped answering."
    ),
    Syntax(
        phrases=(
            Phrase(f"substitute ({_LOBBY}|{_OFF})"),
            Phrase(r"substitute (?:me (?:with|by) )?([^ ?]+)", names="player"),
        ),
        is_common_word=True,
    ),
    Needs.GAME,
)
def substitute(request: Request, order: Order) -> Plan:
    context, (game, seat) = request.context, request.game_and_seat(order)
    if game.ended_at or seat.bot:
        raise OrderRefused("game_over")
    if not order.text:
        raise OrderRefused("usage", order.verb)
    if order.text == _LOBBY:
        return _offer_kept_seats(request, game)
    if order.text != _OFF:
        return _offer_own_seat(request, game, seat, order.text)
    if vacancy := offering.own_offer(context, game, seat):
        return Change(partial(offering.withdraw, context, game, vacancy))
    raise PbemError(N_("Nobody is being asked to take over from you in game #%(game)s."), game=str(game.id))


def vacancy_for(request: Request, order: Order) -> Vacancy | None:
    """Return the seat of the order's game that is offered to the player or, for `join`, in the lobby."""
    context, game = request.context, find_game(request.context, order.game)
    if game is None or game.started_at is None or request.player.is_guest:
        return None
    own = vacancies.offered_to(context, game, request.player.id)
    return own or (vacancies.offered_to(context, game, None) if order.verb is Verb.JOIN else None)


def answer_vacancy(request: Request, order: Order, vacancy: Vacancy) -> Plan:
    context, game, player = request.context, get_game(request.context, vacancy.game_id), request.player
    if order.verb is Verb.DECLINE:
        return Change(partial(offering.decline, context, game, vacancy))
    if vacancies.knows_another_hand(context, game, vacancy.seat, player):
        raise PbemError(
            N_("You may know secrets of another player in game #%(game)s, so you cannot take over there."),
            game=str(game.id),
        )

    def apply() -> None:
        request.spend(rate_limits.new_games(player.id), "daily_cap", "games")
        offering.take(context, game, vacancy, player)

    return Change(apply)


def _offer_own_seat(request: Request, game: Game, seat: Seat, name: str) -> Change:
    context = request.context
    if (player := accounts.find_player(context, name)) is None:
        raise OrderRefused("no_such_player", words=[name], choices=accounts.names_like(context, name))
    offering.check_offer(context, game, seat, player)
    check_invitable(request, invited := Opponent(Holder(player.id, None)))

    def apply() -> None:
        request.spend(rate_limits.new_games(request.player.id), "daily_cap", "games")
        count_invitation(request, invited)
        offering.offer(context, game, seat, player)

    return Change(apply)


def _offer_kept_seats(request: Request, game: Game) -> Change:
    if not (seats := offering.kept_seats(request.context, game)):
        if vacancies.offered_to(request.context, game, None):
            raise PbemError(N_("Game #%(game)s is in the lobby already."), game=str(game.id))
        raise PbemError(
            N_("Nobody in game #%(game)s has missed three turns in a row."),
            game=str(game.id),
        )

    def apply() -> None:
        for seat in seats:
            offering.put_in_lobby(request.context, game, seat)

    return Change(apply)
