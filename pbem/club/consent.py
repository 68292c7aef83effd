"""Making an offer and answering it. The last `accept` carries it out."""

from pbem.club import offers, turns, undoing
from pbem.club.club import Club
from pbem.club.games import position_of, touch
from pbem.club.logbook import log
from pbem.club.telling import tell_table
from pbem.notices import OfferKind, OfferNews
from pbem.store.tables import Game, Offer, Seat


def was_made_here(club: Club, game: Game, seat: Seat, kind: OfferKind) -> bool:
    """And turned down, so that to make it again would be to nag."""
    declined = club.session.find(Offer, game_id=game.id, ended_as="declined")
    return any((each.seat, each.kind, each.after) == (seat.number, kind, game.steps) for each in declined)


def make(club: Club, game: Game, seat: Seat, kind: OfferKind, back_to: int | None = None) -> None:
    offer = club.session.add(
        Offer(game_id=game.id, kind=kind, seat=seat.number, after=game.steps, back_to=back_to)
    )
    touch(club, game)
    _go_on(club, game, offer, OfferNews(kind=kind, event="made", seat=seat.number))


def accept(club: Club, game: Game, offer: Offer, seat: Seat) -> None:
    offer.accepted = [*offer.accepted, seat.number]
    _go_on(club, game, offer, OfferNews(kind=offers.kind_of(offer), event="accepted", seat=seat.number))


def decline(club: Club, game: Game, offer: Offer, seat: Seat) -> None:
    """By its maker, too, who so withdraws it."""
    offer.ended_as = "declined"
    news = OfferNews(kind=offers.kind_of(offer), event="declined", seat=seat.number)
    tell_table(club, game, news.changed(event="withdrawn") if seat.number == offer.seat else news)


def _go_on(club: Club, game: Game, offer: Offer, news: OfferNews) -> None:
    if offers.waiting_for(club, game, offer):
        tell_table(club, game, news)
        return
    offer.ended_as = "agreed"
    if offer.back_to is not None:
        undoing.take_back(club, game, offer.back_to, by_consent=True)
    else:
        log(club, game, "agreement")
        turns.advance(club, game, position_of(game).agree_draw())
