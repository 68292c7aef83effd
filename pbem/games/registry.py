"""Find the installed games through the entry-point group `pbem.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pbem.errors import PbemError
from pbem.games.rules import AnyRules
from pbem.spelling import suggestion


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="pbem.games")}


def rules_names() -> list[str]:
    """List the installed games. pbem's own come first, so that a plug-in changes no demo or example."""
    points = _entry_points()
    return sorted(points, key=lambda name: (not points[name].value.startswith("pbem."), name))


@cache
def load_rules(name: str, version: int | None = None) -> AnyRules:
    """Return the rules of a game, in their latest version unless `version` names another."""
    point = _entry_points().get(name.lower())
    if point is None:
        raise PbemError(f"There is no game called {name!r}; {suggestion(name, rules_names())}")
    rules: AnyRules = point.load()(version)
    if not 1 <= rules.version <= rules.latest_version:
        raise PbemError(f"This pbem does not have version {version} of the rules of {rules.title}.")
    return rules
