"""Offer a seat to a player or in the lobby, and take or decline one."""

from pbem.club.context import Context
from pbem.club.notify import tell_players
from pbem.club.play.create import Holder
from pbem.club.play.lobby import INVITATION_LIFE
from pbem.club.play.queries import name_of, rules_of
from pbem.club.players.accounts import get_player
from pbem.club.players.ratings import leavers_of
from pbem.club.substitutes import vacancies
from pbem.club.substitutes.handover import hand_over
from pbem.errors import PbemError
from pbem.i18n import N_
from pbem.notices.disputes import SeatEvent, SeatNews
from pbem.store.tables import Auto, Game, LogEntry, Player, Seat, Vacancy

_MOST_CHANGES_WITHOUT_A_MOVE = 2


def check_offer(context: Context, game: Game, seat: Seat, player: Player) -> None:
    """Raise `PbemError` unless the seat may be offered to this player."""
    if vacancies.knows_another_hand(context, game, seat.number, player):
        raise PbemError(
            N_("The player %(name)s may know secrets of your opponents, and so cannot take over."),
            name=player.name,
        )
    if (other := vacancies.offered_to(context, game, player.id)) and other.seat != seat.number:
        raise PbemError(N_("Another player has asked %(name)s to take over already."), name=player.name)
    # Each change gives a fresh clock, with which two friends could stall a game for ever.
    changes = context.find(LogEntry, game_id=game.id, kind="replacement", seat=seat.number, after=game.steps)
    if len(changes) >= _MOST_CHANGES_WITHOUT_A_MOVE:
        raise PbemError(
            N_("Your place has just changed hands twice. Ask %(name)s again after the next move."),
            name=player.name,
        )


def offer(context: Context, game: Game, seat: Seat, player: Player) -> None:
    """Ask a player to take the seat. That ends any earlier offer of it."""
    if (earlier := own_offer(context, game, seat)) and earlier.player_id != player.id:
        withdraw(context, game, earlier)
    vacancies.close(context, game, seat)
    vacancy = Vacancy(game_id=game.id, seat=seat.number, player_id=player.id)
    vacancy.expires_at = context.now + INVITATION_LIFE
    news = _news(context, game, context.add(vacancy), "asked")
    context.tell(player.id, news.changed(item="seat_offered"), game.id)
    tell_players(context, game, news)


def own_offer(context: Context, game: Game, seat: Seat) -> Vacancy | None:
    return next((each for each in vacancies.vacancies_in(context, game) if each.seat == seat.number), None)


def kept_seats(context: Context, game: Game) -> list[Seat]:
    """Return the seats that a bot keeps for their players, and that are not on offer."""
    kept = (seat for seat in game.seat_rows if seat.auto == Auto.KEPT)
    return [seat for seat in kept if not own_offer(context, game, seat)]


def put_in_lobby(context: Context, game: Game, seat: Seat) -> None:
    vacancies.close(context, game, seat)
    vacancy = context.add(Vacancy(game_id=game.id, seat=seat.number))
    tell_players(context, game, _news(context, game, vacancy, "in_lobby"))


def withdraw(context: Context, game: Game, vacancy: Vacancy) -> None:
    _end(context, game, vacancy, "withdrawn")


def decline(context: Context, game: Game, vacancy: Vacancy) -> None:
    _end(context, game, vacancy, "declined")


def take(context: Context, game: Game, vacancy: Vacancy, player: Player) -> None:
    seat, news = game.seat_rows[vacancy.seat], _news(context, game, vacancy, "taken")
    news, leaving = news.changed(substitute=player.name), seat.player_id
    hand_over(context, game, seat, Holder(player.id, None))
    context.tell(leaving or 0, news)
    tell_players(context, game, news)


def _end(context: Context, game: Game, vacancy: Vacancy, event: SeatEvent) -> None:
    news = _news(context, game, vacancy, event)
    tell_players(context, game, news)
    if vacancy.player_id:
        context.tell(vacancy.player_id, news)
    context.delete(vacancy)


def _news(context: Context, game: Game, vacancy: Vacancy, event: SeatEvent) -> SeatNews:
    return SeatNews(
        item="seat_news",
        event=event,
        game=f"{rules_of(game).title} #{game.id}",
        seat=vacancy.seat,
        holder=name_of(context, game.seat_rows[vacancy.seat]),
        substitute=get_player(context, vacancy.player_id).name if vacancy.player_id else "",
        until=vacancy.expires_at,
        is_rated=game.is_rated and vacancy.seat not in leavers_of(context, game),
        is_in_event=game.competition_id is not None,
    )
