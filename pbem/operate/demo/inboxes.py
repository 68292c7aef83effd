"""Save the demo's mails as files, and as a page that reads like the players' inboxes."""

import re
from collections.abc import Sequence
from email.message import EmailMessage
from pathlib import Path

from pbem.errors import PbemError
from pbem.games.records import read_record
from pbem.operate.demo import DemoMail
from pbem.operate.demo.clients import body_of
from pbem.operate.publish.folder import open_folder
from pbem.operate.publish.replays import first_page, replay_files
from pbem.render.environment import environment

_SIGNATURE = '<meta name="generator" content="pbem demo">'
_OUR_FILE = re.compile(r"\d{3,}-(to|from)-[a-z]+(-[a-z]+)?\.eml|[a-z]+-[0-9a-f]{12}\.png")


def clear_folder(folder: Path) -> None:
    """Make room for a demo, removing nothing but an earlier one."""
    index = folder / "index.html"
    if index.exists():
        if _SIGNATURE not in index.read_text("utf-8", "replace"):
            raise PbemError(f"{index} is not from a demo; choose another folder with --out.")
        for path in folder.iterdir():
            if _OUR_FILE.fullmatch(path.name):
                path.unlink()
    folder.mkdir(parents=True, exist_ok=True)


def _save_pictures(message: EmailMessage, folder: Path) -> str:
    """Save a mail's pictures as files, and return its HTML with links to those files."""
    html = body_of(message, "html")
    for part in message.walk():
        if part["Content-ID"] and (name := part.get_filename()):
            (folder / name).write_bytes(part.get_content())
            html = html.replace(f"cid:{part['Content-ID'].strip('<>')}", name)
    return html


def _write_replay(path: Path, mails: Sequence[DemoMail]) -> str:
    """Write the replay of the record that the result's mail encloses, and return its first page's path."""
    result = next(mail.message for mail in reversed(mails) if mail.message["X-PBEM-Kind"] == "result")
    enclosed = next(part for part in result.walk() if part.get_content_type() == "application/json")
    with open_folder(path) as folder:
        folder.write(replay_files(1, read_record(enclosed.get_content())))
        folder.remove_the_rest()
    return first_page(1)


def write_inboxes(folder: Path, title: str, mails: Sequence[DemoMail]) -> Path:
    """Write each mail, the game's replay and the page that shows them all. Return the page's path."""
    inboxes: dict[str, list[dict[str, object]]] = {}
    for number, mail in enumerate(mails, 1):
        message, player = mail.message, mail.player.lower()
        kind = message.get("X-PBEM-Kind")
        name = f"{number:03}-to-{player}-{kind}.eml" if kind else f"{number:03}-from-{player}.eml"
        (folder / name).write_bytes(mail.raw)
        row = {
            "file": name,
            "kind": kind,
            "typed": mail.typed,
            "subject": message["Subject"],
            "date": message["Date"].datetime,
            "text": body_of(message, "plain"),
            "html": _save_pictures(message, folder),
        }
        inboxes.setdefault(mail.player, []).append(row)
    template = environment("html").get_template("demo/index.html")
    page = template.render(title=title, inboxes=inboxes, replay=_write_replay(folder, mails))
    (folder / "index.html").write_text(page, "utf-8")
    return folder / "index.html"
