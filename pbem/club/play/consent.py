"""Make and answer offers. The last acceptance carries an offer out."""

from pbem.club.context import Context
from pbem.club.notify import tell_players
from pbem.club.play import moves, offers, undo
from pbem.club.play.game_log import log
from pbem.club.play.queries import position_of, touch
from pbem.notices import OfferKind, OfferNews
from pbem.store.tables import Game, Offer, Seat


def was_declined_here(context: Context, game: Game, seat: Seat, kind: OfferKind) -> bool:
    """Return whether the seat's offer was declined in this very position. To repeat it would be to nag."""
    declined = context.find(Offer, game_id=game.id, ended_as="declined")
    return any((each.seat, each.kind, each.after) == (seat.number, kind, game.steps) for each in declined)


def make(context: Context, game: Game, seat: Seat, kind: OfferKind, back_to: int | None = None) -> None:
    """Offer a draw, or an undo that would leave `back_to` steps."""
    offer = context.add(
        Offer(game_id=game.id, kind=kind, seat=seat.number, after=game.steps, back_to=back_to)
    )
    touch(context, game)
    _carry_out_if_agreed(context, game, offer, OfferNews(kind=kind, event="made", seat=seat.number))


def accept(context: Context, game: Game, offer: Offer, seat: Seat) -> None:
    offer.accepted = [*offer.accepted, seat.number]
    _carry_out_if_agreed(
        context, game, offer, OfferNews(kind=offers.kind_of(offer), event="accepted", seat=seat.number)
    )


def decline(context: Context, game: Game, offer: Offer, seat: Seat) -> None:
    """End the offer. If the seat is the one that made it, the offer is withdrawn."""
    offer.ended_as = "declined"
    news = OfferNews(kind=offers.kind_of(offer), event="declined", seat=seat.number)
    tell_players(context, game, news.changed(event="withdrawn") if seat.number == offer.seat else news)


def _carry_out_if_agreed(context: Context, game: Game, offer: Offer, news: OfferNews) -> None:
    """Carry the offer out if everybody has accepted it, and otherwise tell the players the news."""
    if offers.waiting_for(game, offer):
        tell_players(context, game, news)
        return
    offer.ended_as = "agreed"
    if offer.back_to is not None:
        undo.take_back(context, game, offer.back_to, by_consent=True)
    else:
        log(context, game, "agreement")
        moves.advance(context, game, position_of(game).agree_draw())
