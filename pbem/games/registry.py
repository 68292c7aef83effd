"""Find the installed games through the entry-point group `pbem.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pbem.errors import PbemError
from pbem.games.rules import AnyRules
from pbem.i18n import N_, add_catalogs
from pbem.spelling import nearest
from pbem.wording import one_of


class RulesUnavailable(PbemError):
    """A game's plug-in cannot be used. A player may read the message, so only its cause has the details."""

    def __init__(self, name: str) -> None:
        super().__init__(N_("The rules of %(game)s are missing from this server."), game=name)


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="pbem.games")}


def rules_names() -> list[str]:
    """List the installed games. pbem's own come first, so that a plug-in changes no demo or example."""
    return sorted(_entry_points(), key=lambda name: (not is_built_in(name), name))


def is_built_in(name: str) -> bool:
    return name in _entry_points() and _entry_points()[name].value.startswith("pbem.")


@cache
def load_rules(name: str, version: int | None = None) -> AnyRules:
    """Return the rules of a game, in their latest version unless `version` names another."""
    point = _entry_points().get(name.lower())
    if point is None:
        near = nearest(name, rules_names())[:1]
        message = (
            N_("There is no game called %(name)s; did you mean %(games)s?")
            if near
            else N_("There is no game called %(name)s; choose %(games)s.")
        )
        raise PbemError(message, name=repr(name), games=one_of(near or rules_names()))
    try:
        rules: AnyRules = point.load()(version)
    except Exception as error:  # A game's package can raise anything.
        raise RulesUnavailable(name) from error
    if not 1 <= rules.version <= rules.latest_version:
        raise PbemError(f"This pbem does not have version {version} of the rules of {rules.title}.")
    add_catalogs(rules.name, rules.catalogs)
    return rules
