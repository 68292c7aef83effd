"""Give every function of the club its transaction and its instant."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import bindparam, inspect
from sqlmodel import Session, select
from sqlmodel.sql.expression import SelectOfScalar

from pbem.i18n import ENGLISH, languages
from pbem.notices import Item
from pbem.store.tables import Mailing, News, Player, Seat
from pbem.store.tables.rows import Row

AnyRow = TypeVar("AnyRow", bound=Row)


@dataclass(frozen=True)
class Context:
    session: Session
    now: datetime
    default_language: str = ENGLISH
    default_timezone: str | None = None
    default_receipts: bool = True
    default_digest: str | None = None
    message_id: int | None = None
    """The incoming message that is being processed, if any."""
    arrived_at: datetime | None = None
    """When that message reached the mailbox."""
    in_reply_to: str | None = None
    """The ids of that message's ancestors and then its own, with spaces between, for threading replies."""
    sender_id: int | None = None
    """The player whose message it is. All their news is a reply to it."""
    answers_as: Mailing = Mailing.ANSWER
    """How that reply is mailed."""

    @property
    def arrival(self) -> datetime:
        """Return when the player acted, which is earlier than `now` if their message had to wait."""
        return self.arrived_at or self.now

    def language_of(self, player: Player | None) -> str:
        """Return the language that a player reads. A stranger reads the club's."""
        return player.language if player and player.language in languages() else self.default_language

    def zone_of(self, player: Player) -> str:
        """Return the player's time zone. The club's comes before their mail's, unless they set `auto`."""
        by_mail = player.mail_zone if player.has_chosen("timezone") or not self.default_timezone else None
        return player.timezone or by_mail or self.default_timezone or "UTC"

    def digest_of(self, player: Player) -> str | None:
        """Return the time of day of the player's digest, or None if they get their news as it comes."""
        return player.digest or (None if player.has_chosen("digest") else self.default_digest)

    def wants_receipts(self, player: Player) -> bool:
        """Return whether the player gets receipts. A stored False is always their own choice."""
        return player.receipts and (player.has_chosen("receipts") or self.default_receipts)

    def add(self, row: AnyRow) -> AnyRow:
        """Insert a row at once, so that it has its id and other rows can refer to it."""
        self.session.add(row)
        self.session.flush()
        return row

    def delete(self, row: Row) -> None:
        """Delete a row at once, so that `session.get` stops finding it."""
        self.session.delete(row)
        self.session.flush()

    def find(self, table: type[AnyRow], **columns: Any) -> list[AnyRow]:
        """Return the rows whose columns have these values, in the order of their primary keys."""
        null = tuple(name for name, value in columns.items() if value is None)
        rows = self.session.exec(_select_by(table, tuple(columns), null), params=columns)
        # With an ORDER BY, the database might walk the whole primary key instead of using the right index.
        return sorted(rows, key=lambda row: inspect(row, raiseerr=True).identity)

    def find_first(self, table: type[AnyRow], **columns: Any) -> AnyRow | None:
        return next(iter(self.find(table, **columns)), None)

    def tell(self, player_id: int, item: Item, game_id: int | None = None, *, is_reply: bool = False) -> News:
        """Queue an item of news for a player."""
        return self._queue(
            item, is_reply or player_id == self.sender_id, player_id=player_id, game_id=game_id
        )

    def tell_seat(self, seat: Seat, item: Item) -> None:
        """Queue an item of news for a seat's player. A bot's seat has none, and is told nothing."""
        if seat.player_id is not None:
            self.tell(seat.player_id, item, seat.game_id)

    def tell_address(self, address: str, item: Item, *, is_reply: bool = False) -> News:
        """Queue an item of news for somebody who is no player: a stranger or the operator."""
        return self._queue(item, is_reply, address=address)

    def _queue(self, item: Item, is_reply: bool, **columns: Any) -> News:
        news = News(item=item.model_dump(mode="json"), due_at=self.now, message_id=self.message_id, **columns)
        news.in_reply_to = self.in_reply_to if is_reply else None
        news.mailing = self.answers_as if is_reply else None
        self.session.add(news)
        return news


@cache
def _select_by(table: type[Row], names: tuple[str, ...], null: tuple[str, ...]) -> SelectOfScalar[Any]:
    """Return a statement with a parameter for each column. Building one costs as much as running it."""
    return select(table).filter_by(**{name: None if name in null else bindparam(name) for name in names})
