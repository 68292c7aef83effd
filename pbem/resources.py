"""Find the templates, the migrations and a home's spool."""

from pathlib import Path


def resource_folder(name: str) -> Path:
    """A wheel holds the folder inside the package; a checkout holds it beside the package."""
    package = Path(__file__).parent
    inside = package / name
    return inside if inside.is_dir() else package.parent / name


def spool(home: Path) -> Path:
    """Return the Maildir that `pbem deliver` writes to. Every tick collects it, whatever `inbox` says."""
    return home / "inbox"


def moved_mark(home: Path) -> Path:
    """Return the file that tells `pbem deliver`, which opens no database, that the club has moved out."""
    return home / "moved"
