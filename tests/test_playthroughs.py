"""Whole games by mail, kept to be read. After a change of wording, run pytest with --rewrite on this file.

A line that starts with >>> is what a player sends, to the latest mail they have. `full` shows the
answers whole, and `brief` only the paragraph after the greeting, and the news.
"""

import re
import shlex
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "playthroughs"
NEWS = re.compile(r"^(Your last move|Since you last played|So far):")


def shown(mail, *, whole):
    paragraphs = mail.text.partition("\n")[2].rstrip().split("\n\n")
    if not whole:
        paragraphs = paragraphs[1:2] + [each for each in paragraphs if NEWS.match(each)]
    text = f"--- To {mail.address}: {mail.subject}\n" + "\n\n".join(paragraphs) + "\n\n"
    return text.replace(mail.ticket, "TICKET")


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.txt")), ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_playthrough(path, host, clock, request):
    kept = path.read_text("utf-8")
    command = kept.partition("\n")[0]
    host.pbem(*shlex.split(command)[1:])
    transcript, latest = f"{command}\n\n", {}
    replies = re.findall(r"(?m)^>>> (full|brief) (\w+): (.*)$", kept)
    for detail, name, words in [("full", "", ""), *replies]:
        clock.tick(3600)
        raws = [latest[f"{name.lower()}@example.com"].reply(words.replace(" / ", "\n"))] if name else []
        transcript += f">>> {detail} {name}: {words}\n\n" if name else ""
        for mail in sorted(host.tick(*raws), key=lambda mail: mail.address):
            latest[mail.address] = mail
            transcript += shown(mail, whole=detail == "full")
    if request.config.getoption("--rewrite"):
        path.write_text(transcript, "utf-8")
    assert transcript == path.read_text("utf-8")
    assert {mail.kind for mail in latest.values()} == {"result"}
    host.verify()
