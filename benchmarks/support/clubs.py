"""Make scratch clubs for the benchmarks, with replies that wait to be played."""

import io
import os
import re
import shutil
import sys
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from email import message_from_bytes, policy
from pathlib import Path

from benchmarks.support.measuring import cost_of
from pbem.club.play.create import start_game
from pbem.club.play.moves import submit_move
from pbem.club.play.queries import get_game, position_of
from pbem.club.players.accounts import add_player
from pbem.games.bots import bot_steps
from pbem.games.registry import load_rules
from pbem.mail.transports import maildir
from pbem.operate.demo.clients import above_the_quote
from pbem.settings import Maildir, load_settings
from pbem.store.schema import open_database
from pbem.store.tables import News
from pbem.tick.jobs import tick
from pbem.worker import Worker, utc_now
from tests.support import crowd
from tests.support.mails import SERVER

PBEM = str(Path(sys.executable).with_name("pbem"))
FEW = 20
"""The cost of this many turns is subtracted from a run's, and with it the cost of starting."""
_POLICY = policy.default.clone(max_line_length=998)


class Club:
    def __init__(self, home, database=""):
        self.home, self.database = home, database
        if not home.exists():
            cost_of(self.command("init", "--address", SERVER), self.environment())

    def command(self, *args):
        return [PBEM, "--home", str(self.home), *args]

    def environment(self, sink=None):
        ours = {"PBEM_DATABASE": self.database, "PBEM_OUTBOX": sink and f"smtp://127.0.0.1:{sink.port}"}
        others = {name: value for name, value in os.environ.items() if not name.startswith("PBEM_")}
        return others | {name: value for name, value in ours.items() if value}

    @contextmanager
    def worker(self, sink=None):
        settings = load_settings(self.home, self.environment(sink))
        with open_database(settings.database) as database:
            yield Worker(settings, database)

    def add_games(self, rules, seats, count, at):
        """Add games that each have their own players, and return the reply that plays each one's next turn.

        `at` is given the number of turns in a whole game, and picks the turn. Each reply quotes our mail.
        """
        moves = {}
        with self.worker() as worker:
            for number in range(count):
                with worker.transaction() as context:
                    names = [f"{name}{number}" for name in ("Ann", "Ben", "Cleo", "Dev")[:seats]]
                    for name in names:
                        add_player(context, name, f"{name}@example.com", SERVER)
                    game = start_game(context, load_rules(rules), names, {}, f"benchmark {number}")
                    moves[game.id] = _play_until(context, game.id, at)
            return self._answers(worker, moves)

    def _answers(self, worker, moves):
        outbox = self.home / "outbox"
        tick(replace(worker, settings=worker.settings.model_copy(update={"outbox": Maildir(outbox)})))
        replies = {}
        for _, path in maildir.waiting(outbox):
            raw = path.read_bytes()
            path.unlink()
            if b"\nX-PBEM-Kind: turn\n" in raw:
                mail = message_from_bytes(raw, policy=_POLICY)
                game = int(mail["X-PBEM-Game"])
                replies[game] = above_the_quote(mail, "\n".join(moves[game]), utc_now()).as_bytes()
        return [replies[game] for game in moves]

    def multiply(self, copies, replies=()):
        """Copy the whole club so many times, and return the same replies for each copy of their games."""
        with self.worker() as worker:
            tags = crowd.multiply(
                worker.database, copies, dated=None if replies else utc_now() + timedelta(days=1)
            )
        return [_for_copy(raw, n, tag) for n, tag in enumerate(tags, 1) for raw in replies]

    def post(self, replies):
        for raw in replies:
            maildir.add(self.home / "inbox", io.BytesIO(raw))

    def tick(self, sink, replies=()):
        """Return what one `pbem run` costs. Each reply must cause a receipt and a turn mail."""
        self.post(replies)
        with sink.expecting(turn=len(replies), receipt=len(replies)):
            return cost_of(self.command("run"), self.environment(sink))

    @contextmanager
    def warmed_up(self, sink, replies):
        """Yield a worker in this process that has played a few of the replies, and has the others waiting."""
        with self.copy() as copy, copy.worker(sink) as worker:
            copy.post(replies[:FEW])
            tick(worker)
            copy.post(replies[FEW:])
            yield worker

    @contextmanager
    def copy(self):
        home = shutil.copytree(self.home, self.home.with_name(f"{self.home.name}-copy"))
        os.sync()
        try:
            yield Club(home, self.database)
        finally:
            shutil.rmtree(home)


def _play_until(context, game_id, at):
    """Play the game up to the turn that `at` picks, and return the steps of that turn."""
    game = get_game(context, game_id)
    position, setup, turns = position_of(game), [], []
    while position.to_move:
        taken = list(bot_steps(position, position.to_move[0], "bot-easy"))
        (setup if position.setup_part else turns).append((position.to_move[0], taken))
        position = taken[-1].position
    # A draw makes a turn several mails. The nearest without one stands in, or the last turn's tail.
    wanted, last = at(len(turns)), len(turns) - 1
    whole = (number for number in range(last) if not _through_last_draw(turns[number][1]))
    chosen = last if wanted == last else min(whole, key=lambda number: abs(number - wanted))
    mover, turn = turns[chosen]
    head = _through_last_draw(turn)
    for seat, taken in (*setup, *turns[:chosen], *([(mover, head)] if head else ())):
        # Act as if every mail so far had been sent.
        for news in context.find(News, game_id=game.id):
            context.delete(news)
        (row := game.seat_rows[seat]).steps_shown = game.steps
        submit_move(context, row, [each.step for each in taken], row.prompt)
    return [each.step for each in turn[len(head) :]]


def _through_last_draw(turn):
    return turn[: max((at for at, each in enumerate(turn[:-1], 1) if each.played.reveal), default=0)]


def _for_copy(raw, number, tag):
    head, gap, body = raw.partition(b"\n\n")
    head = head.decode()
    (ticket,) = re.findall(r"<pbem\.(\w+)@", head)[:1]
    head = head.replace(ticket, crowd.tagged_code(ticket, tag))
    head = re.sub(r"#(\d+)", lambda game: f"#{int(game[1]) + number * crowd.STRIDE}", head)
    return re.sub(r"(?m)^(From: .*<)", rf"\g<1>{tag}", head).encode() + gap + body
