"""What docs/compatibility.md promises: nothing public goes, and nothing becomes public unnoticed."""

import inspect
import json
import re
from pathlib import Path

import click
from pydantic import BaseModel

import pbem.games
import pbem.games.conformance
from pbem.cli import main
from pbem.games.options import COMMON
from pbem.games.registry import load_rules
from pbem.parsing.verbs import SETTINGS, WORDS
from pbem.settings import KEYS
from tests.support.commands import subcommands
from tests.support.mails import letter

ROOT = Path(__file__).parents[1]
LISTED = ROOT / "tests/public-surface.txt"
MODULES = (pbem.games, pbem.games.conformance)
LISTINGS = (
    *("game list", "game show 1", "game export 1", "player list", "player show Ann", "player blocked"),
    *("mail list", "mail show 1", "standings", "status", "log", "doctor", "event list", "event show 1"),
)


def parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name not in ("self", "cls"):
            yield f"{name}({each.name}) {'by keyword' if each.kind == each.KEYWORD_ONLY else f'at {place}'}"
            if each.default is not each.empty:
                yield f"{name}({each.name}) is optional"


def members(name, kind):
    if issubclass(kind, BaseModel):
        yield from (f"{name}.{field}" for field in kind.model_fields)
    elif "__init__" in vars(kind) or issubclass(kind, tuple):
        yield from parameters(name, kind)
    own = {*vars(kind), *inspect.get_annotations(kind)}
    for member in (each for each in own if not each.startswith(("_", "test_", "model_"))):
        found = getattr(kind, member, None)
        yield f"{name}.{member}"
        if inspect.isabstract(kind) and hasattr(kind, member) and member not in kind.__abstractmethods__:
            yield f"{name}.{member} is optional"
        if inspect.isfunction(found) or inspect.ismethod(found):
            yield from parameters(f"{name}.{member}", found)


def python_names():
    for module in MODULES:
        for exported in module.__all__:
            yield (name := f"{module.__name__}.{exported}")
            if inspect.isclass(found := getattr(module, exported)):
                yield from members(name, found)


def commands(name, command):
    yield name
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield from (f"{name}, argument {place}" for place, _ in enumerate(arguments, 1))
    for option in (each for each in command.params if isinstance(each, click.Option)):
        yield from (f"{name} {flag}" for flag in option.opts)
    for inner, each in subcommands(command).items():
        yield from commands(f"{name} {inner}", each)


def json_keys(host):
    host.niya("Ann", "Ben")
    host.pbem("player", "block", "spam@example.net")
    host.tick(letter("games"))
    game = host.json("game", "new", "niya", "Cleo", "Dev")["id"]
    while (position := host.position(game)).to_move:
        seat = position.to_move[0]
        host.pbem("game", "move", game, ("Cleo", "Dev")[seat], position.legal(seat)[0])
    host.pbem("event", "new", "1", "niya", "--format", "ladder")
    for listing in LISTINGS:
        shown = json.loads(host.call(*listing.split(), *["--json"] * ("export" not in listing)).stdout)
        name = re.sub(r" (1|Ann)$", "", listing)
        yield from (f"json {name}: {key}" for key in (shown[0] if isinstance(shown, list) else shown))


def surface(host):
    own = ("niya", "samurai", "takenoko")
    return {
        *python_names(),
        *commands("pbem", main),
        *json_keys(host),
        *(f"setting {key}" for key in KEYS),
        *(f"order {name}" for name in WORDS),
        *(f"order set {key}" for key in SETTINGS),
        *(f"option {key}" for key in COMMON),
        *(f"option {name} {key}" for name in own for key in load_rules(name).options_type.model_fields),
    }


def test_the_public_surface_only_grows(host, request):
    listed, found = set(LISTED.read_text().splitlines()), surface(host)
    if request.config.getoption("--rewrite"):
        listed |= found
        LISTED.write_text("".join(f"{line}\n" for line in sorted(listed)))
    assert sorted(listed - found) == [], "programs rely on these"
    assert sorted(found - listed) == [], "list these with --rewrite, if they are meant to last"


def test_the_manual_names_exactly_the_public_python():
    page = (ROOT / "docs/compatibility.md").read_text()
    for module in MODULES:
        named = re.search(rf"From `{module.__name__}`: (.*?) \|", page)[1]
        assert re.findall(r"`(\w+)`", named) == sorted(module.__all__)
