"""Write a small working game as a package, for its author to change."""

import re
from pathlib import Path
from string import Template

from pbem.club.players import names
from pbem.errors import PbemError
from pbem.resources import resource_folder

# Players type the name in mails, and it is also a part of a module's name and of settings' keys.
_NAME = re.compile("[a-z][a-z0-9]+")


def write_scaffold(name: str, parent: Path) -> Path:
    """Write the package into a new folder that is called like the game, and return that folder."""
    name = name.lower()
    if not _NAME.fullmatch(name):
        near = re.sub(r"[\s_.-]", "", name)
        raise PbemError(
            f"{name!r} cannot be a game's name; use one word of the letters a to z, and perhaps digits after "
            f"the first, like {near if _NAME.fullmatch(near) else 'hearts'}."
        )
    names.check(name)
    folder = parent / name
    if folder.exists():
        raise PbemError(f"{folder} exists already; choose another name, or move it away.")
    title = name.capitalize()
    words = {"name": name, "title": title, "package": f"pbem_{name}", "rules": f"{title}Rules"}
    own_names = {"package": words["package"], "test_game.py": f"test_{name}.py"}
    root = resource_folder("templates") / "scaffold"
    for source in root.rglob("*.in"):
        parts = source.relative_to(root).with_suffix("").parts
        target = folder.joinpath(*(own_names.get(part, part) for part in parts))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(Template(source.read_text("utf-8")).substitute(words), "utf-8")
    return folder
