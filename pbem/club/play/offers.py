"""Find a game's open offer, and end it when play overtakes it."""

from typing import cast

from pbem.club.context import Context
from pbem.notices import OfferKind, OfferNews
from pbem.store.tables import Game, Offer, Seat


def open_offer(context: Context, game: Game) -> Offer | None:
    return context.find_first(Offer, game_id=game.id, ended_as=None)


def kind_of(offer: Offer) -> OfferKind:
    return cast(OfferKind, offer.kind)


def others_playing(game: Game, seat: int) -> list[Seat]:
    """Return the seats that an offer of `seat` asks. Bots are not asked."""
    return [each for each in game.seat_rows if each.number != seat and not each.bot]


def waiting_for(game: Game, offer: Offer) -> list[int]:
    """Return the numbers of the seats that have yet to accept the offer."""
    asked = others_playing(game, offer.seat)
    return [each.number for each in asked if each.number not in offer.accepted]


def note_steps(context: Context, game: Game, seat: Seat, *, has_reveal: bool) -> None:
    """End the open offer if another player has moved, or if the asker of an undo has seen more since."""
    offer = open_offer(context, game)
    if offer and not seat.bot and (seat.number != offer.seat or (has_reveal and offer.kind == "undo")):
        overtake(context, game)


def overtake(context: Context, game: Game) -> None:
    """End the open offer, if there is one, and tell its maker."""
    if offer := open_offer(context, game):
        offer.ended_as = "overtaken"
        news = OfferNews(kind=kind_of(offer), event="overtaken", seat=offer.seat)
        context.tell_seat(game.seat_rows[offer.seat], news)
