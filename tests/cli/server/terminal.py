"""Run pbem on a terminal, as an operator would."""

import os
import pty
import select
import subprocess
import sys
from contextlib import suppress


def converse(host, args, *answers):
    """Return all that the terminal showed. Each answer is typed at a prompt, and may be a function."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "pbem", "--home", host.home, *args]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        command, env=os.environ | host.environment, start_new_session=True, **streams
    ) as running:
        os.close(theirs)
        shown, waiting = "", list(answers)
        with suppress(OSError):  # The terminal closes when the program ends.
            while select.select([ours], [], [], 60)[0] and (piece := os.read(ours, 4096).decode()):
                shown += piece
                if shown.endswith(": ") and waiting:
                    answer = waiting.pop(0)
                    os.write(ours, f"{answer(shown) if callable(answer) else answer}\n".encode())
        os.close(ours)
    assert (running.returncode, waiting) == (0, []), shown
    return shown
