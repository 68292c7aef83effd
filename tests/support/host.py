"""A pbem server, driven through its command line and its Maildirs."""

import io
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from pbem.cli import main
from pbem.club.context import Context
from pbem.club.play.moves import submit_move
from pbem.club.play.queries import get_game, position_of
from pbem.games.bots import bot_steps, gentle_bot
from pbem.mail.transports import maildir
from pbem.settings import load_settings
from pbem.store.schema import connect, open_database
from pbem.worker import utc_now
from tests.support.mails import Mail, Mails, check_manners, letter

on_both = pytest.mark.databases("sqlite", "postgresql")
on_sqlite, on_postgres = pytest.mark.databases("sqlite"), pytest.mark.databases("postgresql")

INSTALLED = datetime(2020, 1, 1, tzinfo=UTC)
START = datetime(2100, 1, 8, 9, tzinfo=UTC)
GARDEN_A = "Is-Ir-Cb-Ms-Cs-Ps-Cr-If-Pr-Mr-Mb-Pf-Mf-Cf-Ib-Pb"
GARDEN_B = "Cs-Pf-If-Is-Mf-Ir-Pr-Cr-Ps-Mr-Cf-Cb-Ib-Ms-Pb-Mb"


class Host:
    def __init__(self, home):
        self.home = home
        self.environment, self.greetings = {}, {}

    def set(self, **settings):
        self.environment |= {f"PBEM_{key.upper()}": value for key, value in settings.items()}

    def call(self, *args, stdin=None):
        command = ["--home", str(self.home), *map(str, args)]
        return CliRunner().invoke(main, command, input=stdin, env=self.environment, catch_exceptions=False)

    def pbem(self, *args, stdin=None):
        result = self.call(*args, stdin=stdin)
        assert (result.exit_code, result.stderr) == (0, "")
        return result.stdout

    def fails(self, *args):
        """Run a command that must fail, and return the one line that it writes on standard error."""
        result = self.call(*args)
        assert (result.exit_code, result.stdout) == (1, "")
        (line,) = result.stderr.splitlines()
        return line

    def spawn(self, *args, program=("-m", "pbem")):
        command = [sys.executable, *program, "--home", self.home, *args]
        environment = os.environ | self.environment
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def json(self, *args):
        return json.loads(self.pbem(*args, "--json"))

    def niya(self, *names, **options):
        flags = [f"-o{key}={value}" for key, value in ({"garden": GARDEN_A} | options).items()]
        return self.json("game", "new", "niya", *names, *flags)["id"]

    def new(self, rules, /, *names, seed="1", **options):
        flags = [f"-o{key}={value}" for key, value in options.items()]
        return self.json("game", "new", rules, *names, "--seed", seed, *flags)["id"]

    @property
    def postgres_url(self):
        return self.environment.get("PBEM_DATABASE")

    def database(self):
        return open_database(load_settings(self.home, self.environment).database)

    def sql(self, statement):
        place = load_settings(self.home, self.environment).database
        with closing(connect(place)) as database, database.transaction() as session:
            result = session.connection().exec_driver_sql(statement)
            return [tuple(row) for row in result] if result.returns_rows else None

    @contextmanager
    def transaction(self):
        with self.database() as database, database.transaction() as session:
            yield Context(session, utc_now())

    def position(self, game=1):
        with self.transaction() as context:
            return position_of(get_game(context, game))

    def arrange(self, game=1, **changes):
        """Change a stored state, to reach a position without playing up to it."""
        with self.transaction() as context:
            stored = get_game(context, game)
            stored.state = position_of(stored).state.changed(**changes).model_dump_json()

    def let_bots_play(self, turns, game=1):
        """Play so many turns in the players' places, without mail."""
        with self.transaction() as context:
            stored = get_game(context, game)
            for _ in range(turns):
                position = position_of(stored)
                seat = position.to_move[0]
                steps = [taken.step for taken in bot_steps(position, seat, gentle_bot(position.rules))]
                row = stored.seat_rows[seat]
                submit_move(context, row, steps, row.prompt)

    def show(self, game=1, name=None):
        return self.json("game", "show", game, *(["--as", name] if name else []))

    def record(self, game=1):
        return json.loads(self.pbem("game", "export", game))

    def log(self, game=1):
        return [(entry["kind"], entry["seat"]) for entry in self.record(game)["log"]]

    def verify(self, game=1):
        self.pbem("verify", "-", stdin=self.pbem("game", "export", game))

    def steps(self, game=1):
        return [entry["step"] for entry in self.record(game)["steps"]]

    def player(self, name):
        return self.json("player", "show", name)

    def last_mail(self):
        return self.json("mail", "list")[-1]

    def post(self, *raws):
        waiting = maildir.waiting(self.home / "inbox")
        for raw in raws:
            maildir.add(self.home / "inbox", io.BytesIO(raw))
            # Under a frozen clock they would all arrive at once; the name then decides.
            (path,) = {path for _, path in maildir.waiting(self.home / "inbox")} - {
                path for _, path in waiting
            }
            path.rename(path.with_name(f"{len(waiting):05}.{path.name}"))
            waiting = maildir.waiting(self.home / "inbox")

    def sent(self):
        mails = Mails()
        for _, path in maildir.waiting(self.home / "outbox"):
            mails.append(Mail(path.read_bytes()))
            check_manners(mails[-1])
            path.unlink()
        return mails

    def tick(self, *raws):
        self.post(*raws)
        assert self.pbem("run") == ""
        return self.sent()

    def failing_tick(self, *raws):
        self.post(*raws)
        return self.fails("run"), self.sent()

    def play(self, turn, steps):
        """Play `steps` by mail, each in reply to the last turn mail. Return the last tick's mails."""
        for step in steps.split():
            mails = self.tick(turn.reply(step))
            turn = next((mail for mail in mails if mail.kind == "turn"), None)
        return mails

    def write(self, name, words):
        """Send words in reply to a mail of ours that is about no game, and return the answers."""
        if name not in self.greetings:
            self.greetings[name] = self.tick(letter("lobby", From=f"{name.lower()}@example.com")).to(name)
        return self.tick(self.greetings[name].reply(words))

    def stored(self):
        """Return every byte that SQLite keeps, or every row that PostgreSQL does."""
        if self.postgres_url:
            self.pbem("backup", self.home / "pbem.db")
        with closing(sqlite3.connect(self.home / "pbem.db")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return (self.home / "pbem.db").read_bytes().lower()
