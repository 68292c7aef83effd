"""Stand in for the rules of a stored game whose plug-in is uninstalled, too old or broken.

With them a game can be listed, named in a mail, resigned and cancelled. Its stored state is never touched.
"""

from typing import Any, NoReturn

from pydantic import ConfigDict

from pbem.errors import PbemError
from pbem.games.registry import RulesUnavailable, is_built_in, load_rules, rules_names
from pbem.games.rules import AnyRules, Frozen, Outcome, Rules


class Unread(Frozen):
    """A view that only the game's own rules could check. It also stands for their options."""

    model_config = ConfigDict(extra="allow")


class StoredState(Frozen):
    """A state that cannot be read, with what the game's row and its seats say about it."""

    json_text: str
    seats: int
    to_move: tuple[int, ...]
    winners: tuple[int, ...] | None
    """This is None unless the game is finished."""

    def model_dump_json(self, **options: Any) -> str:
        return self.json_text


class MissingRules(Rules[Unread, StoredState, Unread]):
    seats = range(2, 3)

    def __init__(self, name: str, version: int | None = None) -> None:
        super().__init__(version)
        self.name, self.title = name, name.capitalize()  # type: ignore[misc]

    def start(self, *arguments: object, **named: object) -> NoReturn:
        raise RulesUnavailable(self.name)

    play = start

    def to_move(self, state: StoredState) -> tuple[int, ...]:
        return state.to_move

    def legal(self, state: StoredState, seat: int) -> list[str]:
        return []

    def is_step(self, text: str) -> bool:
        return False

    def view(self, state: StoredState, seat: int | None) -> Unread:
        return Unread()

    def scores(self, state: StoredState) -> tuple[int, ...]:
        """Return a zero for each seat. No mail and no record shows them."""
        return (0,) * state.seats

    def outcome(self, state: StoredState) -> Outcome | None:
        if state.winners is None:
            return None
        return Outcome.ranked([seat in state.winners for seat in range(state.seats)]).changed(
            winners=state.winners
        )


def rules_or_stand_in(name: str, version: int | None = None) -> AnyRules:
    return MissingRules(name, version) if is_missing(name, version) else load_rules(name, version)


def is_missing(name: str, version: int | None = None) -> bool:
    if version in (None, 1) and is_built_in(name):  # This spares an idle tick the import of each game.
        return False
    try:
        load_rules(name, version)
    except PbemError:
        return True
    return False


def playable_names() -> list[str]:
    """List the installed games that load."""
    return [name for name in rules_names() if not is_missing(name)]
