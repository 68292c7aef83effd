"""Tell whether a replay is up to date without playing it through, by a stamp that lies beside it."""

import hashlib
import inspect
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ValidationError

import pbem
from pbem.games.registry import load_rules
from pbem.i18n import current_language
from pbem.operate.publish.contents import FinishedGame
from pbem.operate.publish.folder import Folder, signature
from pbem.resources import resource_folder

_SOURCES = (".j2", ".html", ".css", ".js", ".po", ".mo")


class _Stamp(BaseModel):
    generator: str
    made_from: str
    """This is a hash of the game's result and the language, and of the files that drew it."""
    files: list[str]


def stamp(result: FinishedGame, files: list[str]) -> dict[str, bytes]:
    """Return the stamp for a replay's files, by its path. It must be written after them."""
    name = _path(result)
    made = _Stamp(generator=signature(name), made_from=_made_from(result), files=[*files, name])
    return {name: made.model_dump_json().encode()}


def files_if_current(folder: Folder, result: FinishedGame) -> list[str]:
    """Return the files of the game's replay, or none if it has to be written."""
    try:
        found = _Stamp.model_validate_json((folder.path / _path(result)).read_bytes())
    except (FileNotFoundError, ValidationError):
        return []
    return found.files if found.made_from == _made_from(result) else []


def _path(result: FinishedGame) -> str:
    return f"games/{result.game}/stamp.json"


def _made_from(result: FinishedGame) -> str:
    inputs = f"{result!r} {current_language()} {_hash_of_sources(result.rules)}"
    return hashlib.sha256(inputs.encode()).hexdigest()


@cache
def _hash_of_sources(name: str) -> str:
    """Hash pbem and a game's plug-in. Their version numbers would miss an update from git."""
    rules = load_rules(name)
    files = [*Path(pbem.__file__).parent.rglob("*.py"), Path(inspect.getfile(type(rules)))]
    folders = (resource_folder("templates"), resource_folder("locale"), rules.templates, rules.catalogs)
    for folder in filter(None, folders):
        files += (file for file in folder.rglob("*") if file.suffix in _SOURCES)
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()
