"""Make a home or bring one up to date, for `pbem init`."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from pbem.club.context import Context
from pbem.club.players.accounts import player_at
from pbem.errors import PbemError
from pbem.operate import upgrade_and_restore
from pbem.operate.homes import open_for_mail
from pbem.resources import resource_folder
from pbem.settings import FILE_NAME, Settings, decode_file, load_settings, make_settings, read_settings_file
from pbem.store.schema import open_database
from pbem.worker import utc_now


def install(
    home: Path, changes: Mapping[str, str], *, new_club: bool = False
) -> tuple[Settings, Path | None]:
    """Make the home, or change only these settings and the schema of one that exists.

    Return the settings, and the backup that was made if the database needed an upgrade.
    """
    saved, is_new = None, not (home / FILE_NAME).exists()
    if changes:
        wanted = make_settings(home, changes) if is_new else load_settings(home, changes=changes)
        if not is_new:
            saved = upgrade_and_restore.upgrade(wanted, new_club=new_club)
            _check_address(wanted)
        elif home != Path.home():
            home.mkdir(parents=True, exist_ok=True)
            home.chmod(0o700)
        _write_settings(home, changes)
    settings = load_settings(home)
    saved = upgrade_and_restore.upgrade(settings, new_club=new_club) or saved
    with open_database(settings.database):  # This refuses a club that has moved out.
        open_for_mail(home)
    return settings, saved


def _check_address(settings: Settings) -> None:
    with open_database(settings.database) as database, database.transaction(read_only=True) as session:
        if owner := player_at(Context(session, utc_now()), settings.address):
            raise PbemError(
                f"{settings.address} belongs to {owner.name or 'a guest'}; the server needs its own."
            )


def _write_settings(home: Path, changes: Mapping[str, str]) -> None:
    """Write each setting in place of its line or its commented example, or else at the top of the file."""
    path = home / FILE_NAME
    if path.exists() and changes.items() <= read_settings_file(home).items():
        return
    source = path if path.exists() else resource_folder("templates") / FILE_NAME
    text = decode_file(source.read_bytes(), source)
    for key, value in changes.items():
        line = f"{key} = {json.dumps(value, ensure_ascii=False)}"  # A JSON string is valid TOML.
        places = (re.search(rf"(?m)^[ \t]*{mark}{key}[ \t]*=[^\r\n]*", text) for mark in ("", "# "))
        place = next(filter(None, places), None)
        text = f"{text[: place.start()]}{line}{text[place.end() :]}" if place else f"{line}\n{text}"
    temporary = path.with_suffix(".new")
    temporary.touch(mode=0o600)
    temporary.write_text(text, encoding="utf-8", newline="")
    temporary.replace(path)
