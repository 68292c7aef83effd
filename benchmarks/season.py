"""Play a round robin of Niya for 30 players in simulated time, with an hourly tick and 500 mails a day.

A player moves only after the turn's mail has left, so a mail that the quota holds back holds up its game.
Most answer within two hours, which strains the quota, and every tenth takes up to half a day. To keep the
run short, they read plain text without receipts, and their moves go straight to `submit_move`.
"""

import random
import tempfile
from bisect import bisect_right
from collections import Counter
from datetime import timedelta
from email.parser import BytesHeaderParser
from pathlib import Path

from benchmarks.support.clubs import Club
from pbem.club.competitions import organise
from pbem.club.competitions.progress import Progress
from pbem.club.competitions.queries import competition_named
from pbem.club.play.moves import submit_move
from pbem.club.play.queries import get_game, position_of
from pbem.club.players.accounts import add_player
from pbem.mail.transports import maildir
from pbem.store.tables import Competition, CompetitionStatus, Format
from pbem.tick.jobs import tick
from pbem.worker import utc_now
from tests.support.mails import SERVER

PLAYERS, LIMIT, HOUR = 30, 500, timedelta(hours=1)


def open_season(context):
    names = [f"Player{number}" for number in range(PLAYERS)]
    for name in names:
        player = add_player(context, name, f"{name}@example.com", SERVER)
        player.text_only, player.receipts = True, False
    draft = Competition(
        name="season",
        name_key="season",
        rules="niya",
        format=Format.ROUND_ROBIN,
        seats=2,
        rounds=None,
        at_once=2,
        options={"pace": "1d"},
        created_at=context.now,
    )
    organise.create(context, draft, names)


def sent_headers(outbox):
    for _, path in maildir.waiting(outbox):
        yield BytesHeaderParser().parsebytes(path.read_bytes())
        path.unlink()


def move(context, game_id, chance):
    position = position_of(game := get_game(context, game_id))
    for seat in (game.seat_rows[number] for number in position.to_move):
        submit_move(context, seat, [chance.choice(position.legal(seat.number))], seat.prompt)


def play_season(worker, outbox):
    """Tick until the season is over and all its mail has left. Return the hour and address of each mail."""
    chance, start, hour, sent, answers = random.Random(1), utc_now(), 0, [], {}
    worker.clock = lambda: start + hour * HOUR
    with worker.transaction() as context:
        open_season(context)
    while not sent or hour < sent[-1][0] + 48:
        with worker.transaction() as context:
            for game_id in [game_id for game_id, due in answers.items() if due <= hour]:
                del answers[game_id]
                move(context, game_id, chance)
        tick(worker)
        assert not worker.failures, worker.failures
        for mail in sent_headers(outbox):
            sent.append((hour, mail["To"]))
            if mail["X-PBEM-Kind"] == "turn":
                answers[int(mail["X-PBEM-Game"])] = hour + chance.randint(1, 12 if "0@" in mail["To"] else 2)
        hour += 1
    return sent


def main():
    with tempfile.TemporaryDirectory() as folder, Club(Path(folder, "club")).worker() as worker:
        worker.settings = worker.settings.model_copy(update={"daily_mail_limit": LIMIT})
        sent = play_season(worker, Path(folder, "club", "outbox"))
        with worker.transaction() as context:
            season = Progress.load(context, competition_named(context, "season"))
            is_over, games = season.competition.status == CompetitionStatus.FINISHED, len(season.games)
            timeouts = sum(bool(game.timed_out or game.cancelled_by) for game in season.games.values())
    hours = [hour for hour, _ in sent]
    busiest = max(bisect_right(hours, hour + 23) - at for at, hour in enumerate(hours))
    print(f"{games} games and {len(sent)} mails in {hours[-1] / 24:.0f} days, with {timeouts} timeouts.")
    print(f"At most {busiest} mails in 24 hours, and {max(Counter(sent).values())} to one player in a tick.")
    if not is_over or timeouts or busiest > LIMIT:
        raise SystemExit(f"The goal is a finished season within {LIMIT} mails a day, without a timeout.")


if __name__ == "__main__":
    main()
