"""What the worst mail costs: each shape at its limit and at a quarter of it, then all in one tick.

Every mail comes from a player and has a live ticket, so nothing turns it away early.
"""

import itertools
import os
import re
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path

MB = 1024 * 1024
TEXT, WHOLE = MB - 1024, 40 * MB - 8192


def filled(unit: str, content_type: str = "text/plain") -> Callable[[int], str]:
    return lambda size: f"Content-Type: {content_type}\n\n" + unit * (size // len(unit.encode()))


def different(prefix: str) -> Callable[[int], str]:
    """Return a maker of bodies in which no two lines are alike, so that no cache can help."""

    def body(size: int) -> str:
        words = itertools.product("efjklmnoquvwxz", repeat=5)
        lines = (f"{prefix}{''.join(word)}\n" for word in words)
        return "\n" + "".join(itertools.islice(lines, size // (len(prefix.encode()) + 6)))

    return body


def chat(size: int) -> str:
    """Return a move and short harmless sentences that all differ, so that the transformer scores each."""
    words = itertools.product("nice fun hot big new old red".split(), repeat=2)
    things = "tea day dog cat pie hat sea jam bed car fog ale ham mud".split()
    sentences = "".join(f"{a} {thing}, {b} {thing}! " for (a, b), thing in itertools.product(words, things))
    return "\na1\n" + sentences * (size // len(sentences))


def nested(unit: str) -> Callable[[int], str]:
    levels = "".join(
        f"Content-Type: multipart/mixed; boundary=b{'x' * n}\n\n--b{'x' * n}\n" for n in range(20)
    )
    return lambda size: levels + filled(unit, "image/png")(size)


SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "blank lines": (filled("\n"), TEXT),
    "one-letter lines": (filled("q\n"), TEXT),
    "different words": (different(""), TEXT),
    "different near moves": (different("a1 "), TEXT),
    "different near challenges": (different("ok, challenge me "), TEXT),
    "short sentences of chat": (chat, TEXT),
    "one wrapped say": (lambda size: "\nsay " + ("well " * 13 + "ever\n") * (size // 70), TEXT),
    "one line of commas": (filled("ok,"), TEXT),
    "attributions": (filled("On Monday Ann wrote:\n"), TEXT),
    "header-like lines": (filled("a:b@c\n"), TEXT),
    "accents": (different("é"), TEXT),
    "accents on one letter": (filled("\u0301\u0316"), TEXT),
    "game numbers": (lambda size: "".join(f"\n#{number}" for number in range(size // 8)), TEXT),
    "flowed words": (filled("a \n", "text/plain; format=flowed"), TEXT),
    "unclosed tags": (filled('<a b="', "text/html"), TEXT),
    "nested HTML": (filled("<li><ul>x", "text/html"), TEXT),
    "text past its limit": (filled("\n"), WHOLE),
    "endless headers": (lambda size: "a: b\n" * (size // 5), WHOLE),
    "unclosed quotes in Cc": (lambda size: ('Cc: "' + '\\"' * 8000 + "\n") * (size // 16006), WHOLE),
    "endless parts": (filled("--b\n\n", "multipart/mixed; boundary=b"), WHOLE),
    "near boundaries, 20 deep": (nested(f"--b{'x' * 19}y\n"), WHOLE),
    "past the size limit": (filled("x"), 200 * MB),
}


def pbem(home: Path, *args: str) -> tuple[float, int]:
    """Run a command, and return its CPU seconds and peak megabytes."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PBEM_")}
    command = [sys.executable, "-m", "pbem", "--home", str(home), *args]
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"pbem {' '.join(args)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // (MB if sys.platform == "darwin" else 1024)


def tick_with(mails: Iterable[tuple[str, int]]) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        pbem(home, "init", "--address", "games@example.org")
        pbem(home, "player", "add", "Ann", "ann@example.com")
        pbem(home, "game", "new", "niya", "Ann", "bot")
        pbem(home, "run")
        (turn,) = (home / "outbox/new").iterdir()
        (subject,) = re.findall(r"(?m)^Subject: (.*)", turn.read_text())
        for shape, size in mails:
            # Written by a child, since a process inherits its parent's peak memory.
            path = home / "inbox/new" / uuid.uuid4().hex
            subprocess.run([sys.executable, __file__, shape, str(size), subject, path], check=True)
        return pbem(home, "run")


def write(shape: str, size: str, subject: str, path: str) -> None:
    head = f"From: ann@example.com\nSubject: Re: {subject}\nMessage-ID: <{uuid.uuid4().hex}@example.com>\n"
    Path(path).write_text(head + SHAPES[shape][0](int(size)), "utf-8")


def main() -> None:
    base, base_peak = min(tick_with([("blank lines", 10)]) for _ in range(3))
    print(f"A tick with one tiny mail: {base:.2f} s of CPU, {base_peak} MB\n")
    print(f"{'shape':30}{'x tiny, 1/4 size':>18}{'x tiny, full':>14}{'peak MB':>9}")
    for shape, (_, limit) in SHAPES.items():
        (quarter, _), (full, peak) = tick_with([(shape, limit // 4)]), tick_with([(shape, limit)])
        print(f"{shape:30}{quarter / base:18.1f}{full / base:14.1f}{peak:9}", flush=True)
    cpu, peak = tick_with((shape, limit) for shape, (_, limit) in SHAPES.items())
    print(f"\nAll {len(SHAPES)} in one tick: {cpu:.1f} s of CPU ({cpu / base:.0f} x tiny), {peak} MB")


if __name__ == "__main__":
    write(*sys.argv[1:]) if sys.argv[1:] else main()
