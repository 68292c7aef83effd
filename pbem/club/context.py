"""What every act of the club works with: one transaction and one instant."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pbem.notices import Item
from pbem.store.locks import Scope
from pbem.store.session import Session
from pbem.store.tables import News, Seat


class OutOfScope(Exception):
    """The transaction must be made again, holding the whole club."""


@dataclass(frozen=True)
class Context:
    session: Session
    now: datetime
    scope: Scope | None = None
    """Set where other workers may be changing the rest of the club."""
    message_id: int | None = None
    arrived_at: datetime | None = None
    """Both of the mail that is being obeyed."""

    def need_all(self) -> None:
        if self.scope is not None:
            raise OutOfScope

    def tell(
        self, player_id: int, item: Item, game_id: int | None = None, in_reply_to: str | None = None
    ) -> News:
        return self._queue(item, player_id=player_id, game_id=game_id, in_reply_to=in_reply_to)

    def tell_seat(self, seat: Seat, item: Item, in_reply_to: str | None = None) -> None:
        """A bot's seat has no player, and is told nothing."""
        if seat.player_id is not None:
            self.tell(seat.player_id, item, seat.game_id, in_reply_to)

    def tell_address(self, address: str, item: Item, in_reply_to: str | None = None) -> News:
        """For a stranger or the operator."""
        return self._queue(item, address=address, in_reply_to=in_reply_to)

    def _queue(self, item: Item, **whose: Any) -> News:
        news = News(item=item.model_dump(mode="json"), due_at=self.now, message_id=self.message_id, **whose)
        return self.session.add(news)
