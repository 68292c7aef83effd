"""Store a club as this release does: `python -m tests.operate.stored.make FOLDER`.

Run it once for each new format. What a release has stored is never made again.
"""

import gzip
import sys
import tempfile
from pathlib import Path

from freezegun import freeze_time

import pbem.tick.jobs  # noqa: F401  (the tables must be imported before time is frozen)
from tests.operate.stored.names import stored_names
from tests.support.host import START, Host


def fill(host):
    """Make three running games, a finished one, a ladder, an invitation, and news that has yet to leave."""
    host.pbem("init", "--address", "games@example.org")
    for name in ("Ann", "Ben", "Cleo", "Dev"):
        host.pbem("player", "add", name, f"{name.lower()}@example.com")
    mails = {}
    for rules, names, turns in (
        ("niya", ("Ann", "Ben"), 2),
        ("samurai", ("Ann", "Ben", "Cleo"), 60),
        ("takenoko", ("Ann", "Ben"), 12),
    ):
        host.let_bots_play(turns, host.new(rules, *names))
        mails[rules] = next(mail for mail in host.tick() if mail.kind == "turn")
    rated = host.json("game", "new", "niya", "Cleo", "Dev", "-orated=yes")["id"]
    while host.position(rated).to_move:
        host.let_bots_play(1, rated)
    host.tick(host.tick().to("Cleo").reply("say Well played"))
    host.pbem("event", "new", "rungs", "niya", "Cleo", "Dev", "--format", "ladder")
    host.tick()
    host.write("Dev", "set language de\nset digest 8\nmute Ben")
    mails["invitation"] = host.write("Cleo", "challenge takenoko zoe@example.net").to("zoe@example.net")
    host.pbem("player", "add", "Eve", "eve@example.com", "--welcome")
    return mails


def records(host):
    simulated = (
        ("niya", "bot-easy", "bot-easy", "-owins=2"),
        ("samurai", "bot-easy", "bot-easy", "bot-easy"),
        ("takenoko", "bot-easy", "bot-easy"),
    )
    return host.pbem("game", "export", 4) + "".join(
        host.call("simulate", *each, "--seed=1").stdout for each in simulated
    )


@freeze_time(START)
def main(folder):
    with tempfile.TemporaryDirectory() as scratch:
        host = Host(Path(scratch, "home"))
        files = {f"{name}.eml": mail.raw for name, mail in fill(host).items()}
        host.pbem("backup", backup := Path(scratch, "backup"))
        folder.mkdir(exist_ok=True)
        (folder / "records.jsonl").write_text(records(host))
        (folder / "names.txt").write_text("".join(f"{name}\n" for name in sorted(stored_names())))
        files |= {"backup": backup.read_bytes(), "pbem.db": (host.home / "pbem.db").read_bytes()}
    for name, content in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
