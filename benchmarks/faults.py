"""Games by mail while workers are killed, the disk fills, the database restarts and mail servers misbehave.

Afterwards every move must have been played exactly once, and every notice sent. The seed fixes what the
faults are and how long each waits; where in a worker's work each lands is up to the scheduler.
"""

import io
import multiprocessing
import os
import re
import resource
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path
from random import Random

import click
from sqlmodel import select

sys.path.insert(0, str(Path(__file__).parents[1]))

from pbem.club import account_pauses, retries
from pbem.club.play.create import start_game
from pbem.club.play.queries import all_games
from pbem.club.play.views import record_of
from pbem.games.records import verify
from pbem.games.registry import load_rules
from pbem.mail.transports import maildir
from pbem.settings import load_settings
from pbem.store.database import StoreError
from pbem.store.schema import connect
from pbem.store.tables import Message, News, OutboxEntry
from pbem.tick.jobs import await_late_answers, tick
from pbem.worker import Worker, utc_now
from tests.support.host import Host
from tests.support.mails import SERVER, Mail
from tests.support.postgres import Postgres
from tests.support.servers.dovecot import Dovecot
from tests.support.servers.mischief import SmallDisk, unreliable_servers

WORKERS, PLAYERS = 3, 8
FORK = multiprocessing.get_context("fork")


class Players:
    """Players who answer each turn mail once, by IMAP or by the pipe. Some replies arrive twice."""

    def __init__(self, home, received, dovecot, chance):
        self.home, self.received, self.dovecot, self.chance = home, received, dovecot, chance
        self.moves, self.results, self.copies = defaultdict(dict), set(), Counter()
        self.undelivered = []

    def read_and_answer(self):
        for _, path in maildir.waiting(self.received):
            mail = Mail(path.read_bytes())
            path.unlink()
            self.copies[mail.ticket] += 1
            assert mail.kind != "refusal", mail.text
            for part in mail.parts:
                self.answer(part)
        with suppress(OSError):  # Like a mail server, it tries again later.
            while self.undelivered:
                if self.chance.random() < 0.5:
                    self.dovecot.append(SERVER, self.undelivered[0])
                else:
                    maildir.add(self.home / "inbox", io.BytesIO(self.undelivered[0]))
                self.undelivered.pop(0)

    def answer(self, part):
        """Act on what a mail says of one game. The tiles that are taken tell which turn it is."""
        legal = re.search(r"Reply with (.*?) or the tile", part.words)
        turn = len(re.findall(r"\b(?:X{5,}|O{5,})\b", part.words))
        if '"rematch"' in part.words:
            self.results.add((part.game, part.address))
        elif legal and turn not in self.moves[part.game]:
            step = self.moves[part.game][turn] = self.chance.choice(re.findall(r"[a-d][1-4]", legal[1]))
            self.undelivered += [part.reply(step)] * self.chance.choice((1, 1, 1, 2))


class Run:
    def __init__(self, host, players, disk, postgres, chance, games_at_once):
        self.games_at_once = games_at_once
        self.players, self.disk, self.postgres, self.chance = players, disk, postgres, chance
        self.settings = load_settings(host.home, host.environment)
        self.database, self.games, self.ahead = connect(self.settings.database), 0, timedelta(0)
        self.pids, self.busy_at = [0] * WORKERS, FORK.RawArray("d", WORKERS)
        self.store_failures, self.bugs = FORK.RawValue("i"), FORK.RawValue("i")

    def worker(self):
        return Worker(self.settings, self.database, lambda: utc_now() + self.ahead)

    def tick(self):
        tick(worker := self.worker())
        await_late_answers(worker)

    def start_games(self):
        """Top up the games. Also do as `pbem mail resend` does, since a back-off would outlast the run."""
        with suppress(StoreError):
            with self.worker().transaction() as context:
                account_pauses.end(context, account_pauses.INBOX, account_pauses.OUTBOX)
                retries.release(context)
            while self.games - len(self.players.results) // 2 < self.games_at_once:
                with self.worker().transaction() as context:
                    names = [f"p{number}" for number in self.chance.sample(range(PLAYERS), 2)]
                    start_game(context, load_rules("niya"), names, {})
                self.games += 1
        self.database.close()  # No connection may cross a fork.

    def spawn(self, number):
        self.busy_at[number], self.pids[number] = 0, os.fork()
        if self.pids[number]:
            return

        def clock():  # Each transaction reads the clock, so this shows when the worker is in a tick.
            self.busy_at[number] = time.monotonic()
            return utc_now()

        try:
            resource.setrlimit(resource.RLIMIT_FSIZE, (self.disk.largest_file, resource.RLIM_INFINITY))
            while True:
                worker = Worker(self.settings, self.database, clock)
                try:
                    tick(worker)
                    await_late_answers(worker)
                except StoreError:
                    self.store_failures.value += 1
                    self.database.close()
                if bugs := [each for each in worker.failures if "Error" in each and "Errno" not in each]:
                    self.bugs.value += 1
                    print(*bugs, file=sys.stderr)
                time.sleep(0.02)
        finally:
            os._exit(1)

    def kill(self, number):
        os.kill(self.pids[number], signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(self.pids[number], 0)[1]), "a worker ended by itself"

    def live(self, seconds):
        until = time.monotonic() + seconds
        self.players.read_and_answer()
        time.sleep(max(until - time.monotonic(), 0))

    def kill_one_at_work(self):
        while True:
            self.live(self.chance.expovariate(1 / 0.3))
            if at_work := [at for at in range(WORKERS) if time.monotonic() - self.busy_at[at] < 0.05]:
                number = self.chance.choice(at_work)
                self.kill(number)
                self.spawn(number)
                return

    def restart_workers(self):
        for number in range(WORKERS):
            self.kill(number)
        for number in range(WORKERS):
            self.spawn(number)

    def fill_the_disk(self):
        for number in range(WORKERS):
            self.kill(number)
        with self.worker().transaction(read_only=True) as context:
            all_games(context)
        self.database.close()  # That removes SQLite's log, in whose spare room it could go on writing.
        before = self.store_failures.value
        with self.disk.full():
            for number in range(WORKERS):
                self.spawn(number)
            for glance in range(400):
                self.live(0.25)
                if glance >= 8 and (self.postgres or self.store_failures.value > before):
                    break
        self.restart_workers()
        self.restart_database()

    def restart_database(self):
        """Restart the database. For SQLite, that means killing every process that has it open."""
        if self.postgres:
            self.postgres.crash()
            before = self.store_failures.value
            for _ in range(400):
                self.live(0.25)
                if self.store_failures.value > before:
                    break
            self.postgres.start()
        else:
            self.restart_workers()

    def suffer(self, kills):
        self.start_games()
        self.tick()  # This compiles the templates and statements, which the workers inherit.
        self.database.close()
        for number in range(WORKERS):
            self.spawn(number)
        spells = max(kills // 200, 1)
        moments = self.chance.sample(range(kills), 2 * spells)
        disasters = dict(zip(moments, [self.fill_the_disk, self.restart_database] * spells, strict=True))
        try:
            for count in range(kills):
                self.kill_one_at_work()
                disasters.get(count, self.start_games)()
        finally:
            for number in range(WORKERS):
                self.kill(number)
        with self.worker().transaction(read_only=True) as context:
            self.played_amid_faults = sum(game.steps for game in all_games(context))
        return spells

    def settle(self):
        """Finish the games, with an hour between ticks so that nothing waits for its back-off."""
        for _ in range(100):
            self.ahead += timedelta(hours=1)
            self.tick()
            self.players.read_and_answer()
            with self.worker().transaction(read_only=True) as context:
                unsent = context.session.exec(
                    select(OutboxEntry.id).where(OutboxEntry.status == "waiting").limit(1)
                ).first()
                if not (
                    all_games(context, "active")
                    or unsent
                    or context.session.exec(select(News.id).limit(1)).first()
                ):
                    return
        raise AssertionError("the games did not end")

    def check(self):
        players = self.players
        with self.worker().transaction(read_only=True) as context:
            records = {game.id: record_of(context, game) for game in all_games(context)}
            messages, notices = (
                context.session.exec(select(table)).all() for table in (Message, OutboxEntry)
            )
        for number, record in records.items():
            verify(record)
            sent = [step for _, step in sorted(players.moves[number].items())]
            assert [each.step for each in record.steps] == sent, f"game {number} is not what was mailed"
            assert {(number, f"{name}@example.com") for name in record.players} <= players.results
        moves = sum(map(len, players.moves.values()))
        assert Counter((each.status, each.reason) for each in messages) == {("done", "obeyed"): moves}
        for notice in notices:
            is_merged = notice.reason == "its news went into a later mail"
            assert is_merged or (notice.status == "sent" and players.copies[notice.code]), notice.reason
        answered = {cause for notice in notices if notice.status == "sent" for cause in notice.message_ids}
        assert answered == {each.id for each in messages}, "a mail had no answer"
        assert set(players.copies) <= {notice.code for notice in notices}
        assert self.store_failures.value, "the database never failed"
        assert not self.bugs.value
        twice = sum(count > 1 for count in players.copies.values())
        played = f"{len(records)} games, {moves} moves ({self.played_amid_faults} amid the faults)"
        return f"{played}, {len(players.copies)} mails ({twice} came twice)"


def run(kind, kills, games, seed):
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pbem-faults-")))
        scratch.chmod(0o755)
        disk = stack.enter_context(SmallDisk(scratch / "disk").mounted())
        dovecot = stack.enter_context(Dovecot().running())
        imap, smtp = stack.enter_context(unreliable_servers(dovecot.port, scratch / "received", seed))
        postgres = (
            stack.enter_context(Postgres(durable=True).running(disk.path)) if kind != "sqlite" else None
        )
        host = Host(disk.path / "home")
        host.set(inbox=f"imap://{SERVER}@127.0.0.1:{imap}", inbox_password=dovecot.password)
        host.set(outbox=f"smtp://127.0.0.1:{smtp}", database=postgres.new_database() if postgres else "")
        host.pbem("init", "--address", SERVER)
        for number in range(PLAYERS):
            host.pbem("player", "add", f"p{number}", f"p{number}@example.com")
        players = Players(host.home, scratch / "received", dovecot, Random(f"players {seed}"))
        trial = Run(host, players, disk, postgres, Random(seed), games)
        stack.callback(trial.database.close)
        spells = trial.suffer(kills)
        trial.settle()
        full = "a full tmpfs" if disk.is_mounted else "a limit on file size"
        print(f"{kind}: {kills} kills, {spells} spells of {full}, {2 * spells} restarts: {trial.check()}")


@click.command(help=__doc__)
@click.option("--kills", default=1000, type=click.IntRange(2))
@click.option("--games", default=12, help="At once.")
@click.option("--seed", default=1)
@click.argument("databases", nargs=-1, type=click.Choice(["sqlite", "postgresql"]))
def main(kills, games, seed, databases):
    for kind in databases or ("sqlite", "postgresql"):
        run(kind, kills, games, seed)


if __name__ == "__main__":
    main()
