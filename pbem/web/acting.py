"""Do what a page's form asks. Orders go through the same dispatcher as those of a mail."""

from collections.abc import Sequence
from datetime import timedelta

from pbem.club import outbox, rate_limits
from pbem.club.context import Context
from pbem.club.players.accounts import get_player
from pbem.notices import Happened, Refused
from pbem.orders.dispatch import dispatch
from pbem.orders.request import Proof, Request
from pbem.orders.result import Reply
from pbem.parsing.verbs import Order
from pbem.settings import Settings
from pbem.store.tables import News, Seat

_SEEN_ON_THE_PAGE = ("moved", "auto", "your_turn")


def obey(
    context: Context, settings: Settings, seat: Seat, orders: Sequence[Order], prompt: int, offer: int | None
) -> Refused | None:
    """Run the orders for the seat, in answer to that prompt and offer. Return any refusal."""
    player, prompt_before = get_player(context, seat.player_id or 0), seat.prompt
    proof = Proof(is_player=True, prompts={seat.game_id: prompt}, offer_id=offer)
    result = dispatch(Request(context, settings, player, proof, seat.game_id, orders=orders, is_exact=True))
    if result.changed:
        rate_limits.end_streaks(context, player.id)
        _drop_receipt(context, seat, has_moved=seat.prompt != prompt_before)
    items = (reply.item for reply in result.replies if isinstance(reply, Reply))
    return next((item for item in items if isinstance(item, Refused)), None)


def put_off_turn_mail(context: Context, seat: Seat, delay: timedelta) -> None:
    """Delay the mail that would start the seat's clock, since its player is looking at the board."""
    for news in _news_for(context, seat):
        if news.item["item"] == "your_turn" and news.due_at <= context.now:
            news.due_at = context.now + delay


def _drop_receipt(context: Context, seat: Seat, *, has_moved: bool) -> None:
    """Drop the news that only tells the player what they have just done or seen on the page."""
    # An unsent mail of this game is out of date now. The receipt is merged into it, and corrects it.
    if outbox.unsent_notices(context, seat) or outbox.unsent_combined(context, seat.player_id):
        return
    for news in _news_for(context, seat):
        item = news.item
        is_own_talk = item["item"] == "said" and item["player"] == seat.player_id
        is_for_them = item.get("by_condition") or item.get("by_operator")
        if is_own_talk or (has_moved and item["item"] in _SEEN_ON_THE_PAGE and not is_for_them):
            context.delete(news)
    if has_moved and seat.awaits_player:  # Whoever leaves in the middle of a turn can finish it by mail.
        context.tell_seat(seat, Happened(item="your_turn"))


def _news_for(context: Context, seat: Seat) -> list[News]:
    return context.find(News, player_id=seat.player_id, game_id=seat.game_id)
