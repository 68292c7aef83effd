"""`pbem game scaffold` writes a package that passes its own test and can be played."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.host import Host
from tests.support.mails import Mail, check_manners


@pytest.fixture
def author(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Host(tmp_path / "no home")


def register(package, site):
    """Write what installing the package would, to let pbem find it."""
    project = tomllib.loads((package / "pyproject.toml").read_text())["project"]
    (folder := site / "game-1.dist-info").mkdir(parents=True)
    (folder / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1\n")
    ((name, target),) = project["entry-points"]["pbem.games"].items()
    (folder / "entry_points.txt").write_text(f"[pbem.games]\n{name} = {target}\n")


def test_the_package_passes_its_test_and_plays_the_demo(author, tmp_path):
    assert "pbem demo class" in author.pbem("game", "scaffold", "Class")  # Python reserves that word.
    register(package := tmp_path / "class", tmp_path / "site")
    path = os.pathsep.join(map(str, (tmp_path / "site", Path(__file__).parents[2])))
    environment = os.environ | {"PYTHONPATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    for command in (["pytest"], ["pbem", "demo", "class"]):
        done = subprocess.run(
            [sys.executable, "-m", *command], cwd=package, env=environment, capture_output=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
    mails = [Mail(file.read_bytes()) for file in sorted(package.glob("pbem-demo/*-to-*.eml"))]
    for mail in mails:
        check_manners(mail)
    assert mails[-1].kind == "result"
    assert any("The highest card takes the round" in mail.words for mail in mails)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        *((each, "one word") for each in ("", "x", "2048", "../up", "mühle", "go\n")),
        ("Tic-tac-toe", "like tictactoe"),
        ("my_game", "like mygame"),
        *((each, "reserved") for each in ("niya", "resign", "bot")),
        ("a" * 300, "too long"),
    ],
)
def test_a_bad_name_writes_nothing(author, tmp_path, name, advice):
    assert advice in author.fails("game", "scaffold", name)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_is_never_overwritten(author):
    author.pbem("game", "scaffold", "hearts")
    Path("hearts/README.md").write_text("mine")
    assert "exists already" in author.fails("game", "scaffold", "hearts")
    assert Path("hearts/README.md").read_text() == "mine"
