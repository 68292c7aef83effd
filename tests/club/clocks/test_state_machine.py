"""Months of moves, slow mail, outages, vacations and digests. The checks go by the mails that players got."""

import io
import os
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from pbem.club.play.create import start_game
from pbem.club.play.queries import get_game, position_of, steps_of
from pbem.club.play.views import record_of
from pbem.club.players.accounts import add_player
from pbem.games.records import verify
from pbem.games.registry import load_rules
from pbem.mail.transports import maildir
from pbem.settings import Maildir, Sendmail, make_settings
from pbem.store.schema import connect, upgrade
from pbem.tick.jobs import tick
from pbem.worker import Worker
from tests.support.host import START
from tests.support.mails import SERVER, Mail

NAMES = ("Ann", "Ben", "Cleo")
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
TABLES = (("niya", NAMES[:2], {"wins": "3"}), ("tricks", NAMES, {}), ("tricks", NAMES[1:], {}))
SEATS = [(game, name) for game, (_, names, _) in enumerate(TABLES, 1) for name in names]


def kind_of_reminder(mail):
    match = re.search(r"[Tt]his is (a|the last|one more) reminder", mail.words)
    return match[1] if match else ""


@dataclass
class Turn:
    """One player's, as far as they can tell."""

    mails: list = field(default_factory=list)
    reminders: Counter = field(default_factory=Counter)
    moves_due: list = field(default_factory=list)
    """When each reply to the latest position reaches the server."""
    was_silenced: bool = False


class Months(RuleBasedStateMachine):
    @initialize(
        days=st.lists(st.sampled_from([2, 6]), min_size=3, max_size=3),
        reserve=st.sampled_from(["none", "3h", "2d"]),
        timeout=st.sampled_from(["forfeit", "caretaker"]),
        digests=st.lists(st.sampled_from([None, "08:00", "21:30"]), min_size=3, max_size=3),
    )
    def open_the_club(self, days, reserve, timeout, digests):
        self.scratch = tempfile.TemporaryDirectory()
        self.sound = self.settings_now = make_settings(
            Path(self.scratch.name), {"address": SERVER, "inbox": "maildir:far"}
        )
        for folder in ("inbox", "outbox", "far"):
            maildir.create(self.sound.home / folder)
        self.database, self.now = connect(self.sound.database, create=True), START
        upgrade(self.database, START)
        self.paces = {game: count * DAY for game, count in enumerate(days, 1)}
        self.turns = {seat: Turn() for seat in SEATS}
        self.latest, self.in_transit, self.logged, self.stopped = {}, [], Counter(), set()
        with self.worker().transaction() as context:
            for name, digest in zip(NAMES, digests, strict=True):
                add_player(context, name, f"{name.lower()}@example.com", SERVER).digest = digest
            for (rules, names, own), count in zip(TABLES, days, strict=True):
                options = (
                    own | {"pace": f"{count}d", "reserve": reserve} | ({"timeout": timeout} if own else {})
                )
                start_game(context, load_rules(rules), names, options, "a seed")
        self.tick()

    def worker(self):
        return Worker(self.settings_now, self.database, lambda: self.now)

    def look(self, game):
        with self.worker().transaction(read_only=True) as context:
            stored = get_game(context, game)
            return position_of(stored), record_of(context, stored)

    def send(self, seat, words, delay=timedelta(0)):
        if mail := self.latest.get(seat):
            self.in_transit.append((self.now + delay, mail.reply(words, quote=False)))

    def tick(self):
        for at, raw in [each for each in self.in_transit if each[0] <= self.now]:
            self.in_transit.remove((at, raw))
            before = {path for _, path in maildir.waiting(self.sound.home / "far")}
            maildir.add(self.sound.home / "far", io.BytesIO(raw))
            (path,) = {path for _, path in maildir.waiting(self.sound.home / "far")} - before
            os.utime(path, (at.timestamp(),) * 2)
        before = {game: self.look(game)[0] for game in self.paces}
        tick(worker := self.worker())
        assert not worker.failures or self.settings_now != self.sound
        for game, position in before.items():
            self.check_timeouts(game, position)
        for _, path in maildir.waiting(self.sound.home / "outbox"):
            for part in Mail(path.read_bytes()).parts:
                self.receive(part)
            path.unlink()

    def check_timeouts(self, game, before):
        after, record = self.look(game)
        with self.worker().transaction(read_only=True) as context:
            steps = steps_of(context, get_game(context, game), before.steps)
        fresh, self.logged[game] = record.log[self.logged[game] :], len(record.log)
        late = {entry.seat for entry in fresh if entry.kind in ("timeout", "caretaker")}
        late |= set(before.to_move if record.status == "cancelled" else ())
        for number, name in enumerate(record.players):
            turn, own = self.turns[game, name], [step for step in steps if step.seat == number]
            if any(not step.by_bot for step in own):
                turn.moves_due.clear()
            if number in late:
                assert self.settings_now.inbox == self.sound.inbox, "timed out while the mailbox was down"
                assert all(at > self.now for at in turn.moves_due), "timed out though the move had arrived"
                if not turn.was_silenced:
                    warned = [
                        m.date for m in turn.mails if re.search("the last|one more", kind_of_reminder(m))
                    ]
                    assert warned, "timed out without a warning"
                    assert self.now - warned[-1] >= self.paces[game] / 6, (
                        "timed out too soon after the warning"
                    )
                    assert self.now - turn.mails[0].date > self.paces[game], "timed out within the pace"
            if any(entry.kind == "extension" and entry.seat == number for entry in fresh):
                turn.reminders.clear()
            if any(step.ends_turn for step in own) or not after.to_move:
                self.turns[game, name] = Turn(was_silenced=name in self.stopped)

    def receive(self, mail):
        seat = mail.game, mail.address.partition("@")[0].capitalize()
        self.latest[seat], turn = mail, self.turns.get(seat, Turn())
        warned = [each.date for each in turn.mails if re.search("the last|one more", kind_of_reminder(each))]
        if "vacation is over" in mail.words and warned and mail.date - warned[-1] > self.paces[mail.game] / 3:
            del turn.reminders["the last"]  # A warning this old is sent again when the clock goes on.
        if re.search("it is (still )?your move", mail.words, re.IGNORECASE):
            turn.mails.append(mail)
        if kind := kind_of_reminder(mail):
            turn.reminders[kind] += 1
            plain_ones = 2 if "extra time" in mail.words else 1
            assert turn.reminders[kind] <= (plain_ones if kind == "a" else 1), "a reminder went twice"

    @rule(hours=st.sampled_from([1, 7, 23]), ticks=st.integers(1, 6))
    def time_passes(self, hours, ticks):
        for _ in range(ticks):
            self.now += hours * HOUR
            self.tick()

    @rule(days=st.sampled_from([1, 3, 12]))
    def the_server_is_down(self, days):
        self.now += days * DAY + HOUR
        self.tick()

    @rule(
        broken=st.sampled_from(
            [
                {"inbox": Maildir(Path("/no/such/maildir"))},
                {"outbox": Sendmail("/no/such/program")},
                {"outbox": Sendmail("false")},
            ]
        )
    )
    def something_breaks(self, broken):
        self.settings_now = self.settings_now.model_copy(update=broken)

    @precondition(lambda self: self.settings_now != self.sound)
    @rule()
    def it_is_mended(self):
        self.settings_now = self.sound

    @rule(seat=st.sampled_from(SEATS), hours=st.sampled_from([0, 0, 5, 40]))
    def a_player_takes_one_step(self, seat, hours):
        game, name = seat
        position, record = self.look(game)
        legal, turn = position.legal(record.players.index(name)), self.turns[seat]
        if legal and turn.mails and not turn.moves_due and self.is_up_to_date(game, name):
            self.send(seat, legal[-1], hours * HOUR)
            turn.moves_due.append(self.now + hours * HOUR)

    def is_up_to_date(self, game, name):
        """Whether the player's latest mail shows the game's position, so that a reply must be played."""
        with self.database.transaction(read_only=True) as session:
            news = f"SELECT 1 FROM news WHERE game_id = {game} AND player_id = {NAMES.index(name) + 1}"
            unsent = f"{news} UNION SELECT 1 FROM outbox WHERE status = 'waiting'"
            return not self.stopped and session.connection().exec_driver_sql(unsent).first() is None

    @rule(
        seat=st.sampled_from(SEATS),
        words=st.sampled_from(
            ["vacation 5d", "vacation off", "extend 2d", "set quiet 20-8", "board", "stop"]
        ),
    )
    def a_player_writes(self, seat, words):
        self.send(seat, words)
        if words == "stop":
            self.stopped.add(seat[1])
            for (_, name), turn in self.turns.items():
                turn.was_silenced |= name == seat[1]

    @rule(seat=st.sampled_from(SEATS), hour=st.sampled_from(["off", "8", "23"]))
    def a_player_sets_their_digest(self, seat, hour):
        self.send(seat, f"set digest {hour}")

    def teardown(self):
        if not hasattr(self, "database"):
            return
        try:
            self.settings_now, end = self.sound, self.now + 200 * DAY
            while any(self.look(game)[0].to_move for game in self.paces):
                assert self.now < end, "a game with a pace does not end"
                self.time_passes(23, 1)
            for game in self.paces:
                verify(self.look(game)[1])
        finally:
            self.database.close()
            self.scratch.cleanup()


TestMonths = pytest.mark.slow(Months.TestCase)
# Shrinking would replay months hundreds of times.
TestMonths.settings = settings(
    max_examples=min(settings().max_examples // 25, 200), stateful_step_count=40, phases=[Phase.generate]
)
