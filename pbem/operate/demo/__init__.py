"""Play a whole game the way real mail goes: raw replies in a Maildir, ticks, and raw mails out."""

import io
import itertools
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

from pbem.club.play.create import start_game
from pbem.club.play.queries import get_game, position_of
from pbem.club.players.accounts import add_player
from pbem.errors import PbemError
from pbem.games.bots import bot_steps, gentle_bot
from pbem.games.position import Position
from pbem.games.rules import AnyRules
from pbem.i18n import ENGLISH
from pbem.mail.transports import maildir
from pbem.operate.demo.clients import CLIENTS
from pbem.operate.upgrade_and_restore import upgrade
from pbem.parsing.translation.translator import in_language
from pbem.settings import Settings, make_settings
from pbem.store.schema import open_database
from pbem.tick.jobs import tick
from pbem.worker import Worker, utc_now

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eva", "Femi")
_PHRASES = ("{}", "I'll take {}, thanks!", "{}", "{} please", "{}.")


@dataclass(frozen=True)
class DemoMail:
    player: str
    raw: bytes
    typed: str | None = None
    """This is what the player wrote, or None in a mail from the server."""

    @property
    def message(self) -> EmailMessage:
        return message_from_bytes(self.raw, policy=policy.default)


def play_demo(rules: AnyRules, language: str = ENGLISH) -> Iterator[DemoMail]:
    """Yield every mail of a game. The operator's settings are not read, so nothing leaves the machine."""
    with tempfile.TemporaryDirectory(prefix="pbem-demo-") as scratch:
        settings = scratch_club(Path(scratch), language)
        with open_database(settings.database) as database:
            yield from _DemoGame(Worker(settings, database), rules).play()


def scratch_club(home: Path, language: str) -> Settings:
    given = {"address": "Tea House Games <games@example.org>", "default_language": language}
    settings = make_settings(home, given)
    for folder in ("inbox", "outbox"):
        maildir.create(home / folder)
    upgrade(settings, new_club=True)
    return settings


def steps_of_one_mail(position: Position, seat: int) -> list[str]:
    """Return what a bot would play, as far as a player could write it down without seeing a draw."""
    steps: list[str] = []
    closing = None
    for taken in bot_steps(position, seat, gentle_bot(position.rules)):
        if taken.step != closing:
            steps.append(taken.step)
        if taken.played.reveal or taken.played.ends_turn:
            break
        closing = position.rules.closing(taken.position.state, seat, taken.step)
    return steps


class _DemoGame:
    """The players, who answer their latest mail with a bot's moves, and a clock that they move on."""

    def __init__(self, worker: Worker, rules: AnyRules) -> None:
        self.worker, self.rules, self.now = worker, rules, utc_now()
        self.language = worker.settings.default_language
        worker.clock = lambda: self.now
        self.names = NAMES[: rules.seats[0]]
        self.latest: dict[str, EmailMessage] = {}
        self.clients = itertools.cycle(CLIENTS)
        with worker.transaction() as context:
            for name in self.names:
                add_player(context, name, f"{name}@example.com", worker.settings.address)
            self.game_id = start_game(context, rules, self.names, {}).id

    def play(self) -> Iterator[DemoMail]:
        yield from self._tick(hours=0)
        previous = ""
        for number, phrase in enumerate(itertools.cycle(_PHRASES if self.language == ENGLISH else ["{}"])):
            position = self._position()
            if not position.to_move:
                return
            seat = position.to_move[0]
            name, steps = self.names[seat], steps_of_one_mail(position, seat)
            words = "\n".join(steps)
            # The players ask two questions, make one mistake and are slow once, to show every kind of mail.
            if number == 0:
                yield from self._reply(name, "rules")
            elif number == 1:
                yield from self._reply(name, "help")
            elif number == 2 and previous not in position.legal(seat):
                yield from self._reply(name, previous)
            elif number == 3:
                yield from self._tick(hours=85)
            elif position.setup_part and number > 3:
                words = "auto"
            is_cell = words.isalnum() and not words.isalpha()
            yield from self._reply(name, phrase.format(words) if is_cell else words)
            if self._position().steps == position.steps:
                raise PbemError(f"The demo's move {words!r} was not played.")
            previous = steps[0]

    def _position(self) -> Position:
        with self.worker.transaction(read_only=True) as context:
            return position_of(get_game(context, self.game_id))

    def _reply(self, name: str, words: str) -> Iterator[DemoMail]:
        self.now += timedelta(hours=3, minutes=17)
        words = in_language(words, self.language, [self.rules])
        raw = next(self.clients)(self.latest[name], words, self.now).as_bytes()
        maildir.add(self.worker.settings.home / "inbox", io.BytesIO(raw))
        yield DemoMail(name, raw, words)
        yield from self._tick(hours=0)

    def _tick(self, hours: int) -> Iterator[DemoMail]:
        self.now += timedelta(hours=hours, minutes=1)
        tick(self.worker)
        if self.worker.failures:
            raise PbemError(self.worker.failures[0])
        for _, path in maildir.waiting(self.worker.settings.home / "outbox"):
            raw = path.read_bytes()
            path.unlink()
            message = message_from_bytes(raw, policy=policy.default)
            name = message["To"].addresses[0].display_name
            self.latest[name] = message
            yield DemoMail(name, raw)
