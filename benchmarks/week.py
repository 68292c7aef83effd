"""Count the mails, bytes and replies of one player's week with twelve games, with a digest and without.

She plays four games of each kind. Her rivals make every move that is due each night. Each morning she
answers every mail that asks for a move, as `bot-easy` would, until none does.
"""

import io
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pbem.club.play.create import start_game
from pbem.club.play.moves import submit_move
from pbem.club.play.queries import get_game, position_of, seat_of
from pbem.club.players.accounts import add_player
from pbem.games.bots import bot_steps
from pbem.games.registry import load_rules
from pbem.mail.transports import maildir
from pbem.operate.demo import steps_of_one_mail
from pbem.settings import make_settings
from pbem.store.schema import connect, upgrade
from pbem.tick.jobs import tick
from pbem.worker import Worker
from tests.support.mails import SERVER, Mail

DAYS = 7
KINDS = ("niya", "samurai", "takenoko") * 4
MONDAY = datetime(2100, 1, 4, tzinfo=UTC)


class Week:
    def __init__(self, home: Path, digest: str | None) -> None:
        self.home, self.now, self.mails, self.replies = home, MONDAY, [], 0
        settings = make_settings(home, {"address": SERVER})
        for folder in ("inbox", "outbox"):
            maildir.create(home / folder)
        self.worker = Worker(settings, connect(settings.database, create=True), lambda: self.now)
        upgrade(self.worker.database, datetime(2020, 1, 1, tzinfo=UTC))
        with self.worker.transaction() as context:
            ann = add_player(context, "Ann", "ann@example.com", SERVER)
            self.player_id, ann.digest = ann.id, digest
            # The rival's mail is not counted, so it need not be written.
            add_player(context, "Ben", "ben@example.com", SERVER).stopped_at = self.now
            for number, kind in enumerate(KINDS):
                names = ("Ben", "Ann") if number % 2 else ("Ann", "Ben")
                start_game(context, load_rules(kind), names, {}, f"week {number}")

    def play(self) -> None:
        unread = self.tick()
        for day in range(DAYS):
            self.now = MONDAY + timedelta(days=day, hours=2)
            self.rivals_move()
            unread += self.tick()
            self.now += timedelta(hours=6)
            unread += self.tick()
            while unread:
                self.now += timedelta(minutes=10)
                self.answer(unread)
                unread = self.tick()
        self.worker.database.close()

    def tick(self) -> list[Mail]:
        tick(self.worker)
        assert not self.worker.failures, self.worker.failures
        fresh = []
        for _, path in maildir.waiting(self.home / "outbox"):
            fresh.append(Mail(path.read_bytes()))
            path.unlink()
        self.mails += fresh
        return fresh

    def rivals_move(self) -> None:
        with self.worker.transaction() as context:
            for game in (get_game(context, number + 1) for number in range(len(KINDS))):
                (seat,) = (each for each in game.seat_rows if each.player_id != self.player_id)
                while seat.to_move:
                    steps = [taken.step for taken in bot_steps(position_of(game), seat.number, "bot-easy")]
                    submit_move(context, seat, steps, seat.prompt)

    def answer(self, unread: list[Mail]) -> None:
        """Reply to the latest mail of each game that waits."""
        assert not [mail for mail in unread if mail.kind in ("refusal", "confirmation")]
        latest = {part.game: mail for mail in unread for part in mail.parts if part.game}
        lines: dict[Mail, list[str]] = {}
        with self.worker.transaction(read_only=True) as context:
            for game, mail in latest.items():
                if (seat := seat_of(context, game, self.player_id)).to_move:
                    steps = steps_of_one_mail(position_of(get_game(context, game)), seat.number)
                    lines.setdefault(mail, []).append(f"#{game} {'; '.join(steps)}")
        for mail, moves in lines.items():
            maildir.add(self.home / "inbox", io.BytesIO(mail.reply("\n".join(moves), quote=False)))
        self.replies += len(lines)


def main() -> None:
    for label, digest in (("Without a digest", None), ("With a digest", "08:00")):
        with tempfile.TemporaryDirectory() as scratch:
            week = Week(Path(scratch), digest)
            week.play()
        size = sum(len(mail.raw) for mail in week.mails) / 1e6
        digests = sum(mail.kind == "digest" for mail in week.mails)
        print(f"{label}: {len(week.mails)} mails ({digests} digests), {size:.1f} MB, {week.replies} replies")


if __name__ == "__main__":
    main()
