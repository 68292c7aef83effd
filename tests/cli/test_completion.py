"""Completion, in the shells themselves."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from pbem.cli import main
from tests.support.servers import program

# Each prints what its shell offers for the line in $LINE. Zsh completes only on a terminal, so it gets one.
_ASKING = {
    "bash": """
        eval "$(pbem completion bash)"
        read -ra COMP_WORDS <<< "$LINE"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        $(complete -p pbem | sed 's/.*-F \\([^ ]*\\).*/\\1/') pbem
        echo "${COMPREPLY[@]}"
    """,
    "fish": 'pbem completion fish | source; complete --do-complete "$LINE"',
    "zsh": """
        zmodload zsh/zpty; zpty inner zsh -f -i
        zpty -w inner 'autoload compinit; compinit -u -D; eval "$(pbem completion zsh)"; echo rea""dy'
        zpty -r inner shown '*ready*'
        zpty -w inner "$LINE"$'\\t\\C-a''echo do""ne '
        zpty -r inner shown $'*done *\\n'; echo "${shown##*done }"
    """,
}


def offered(home, line):
    *words, begun = line.split(" ")
    completing = ShellComplete(main, {}, "pbem", "_PBEM_COMPLETE")
    return [item.value for item in completing.get_completions(["--home", str(home), *words], begun)]


@pytest.mark.databases("sqlite")
def test_each_argument_is_completed_from_its_own_kind_of_name(host, tmp_path):
    host.niya("Ann", "Ben")
    host.niya("Ann", "Ben")
    host.pbem("game", "cancel", 1)
    expected = {
        "game new s": ["samurai"],
        "game new niya Ann b": ["Ben", "bot", "bot-easy", "bot-random"],
        "game show ": ["2"],
        "game show 2 --as c": ["Cleo"],
        "player set Ann time": ["timezone"],
        "simulate niya bot-r": ["bot-random"],
        "simulate nyia b": [],
    }
    assert {line: offered(host.home, line) for line in expected} == expected
    assert offered(tmp_path / "no home", "player show A") == []


@pytest.mark.servers
@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("shell", _ASKING)
def test_a_shell_completes_a_name(host, shell, tmp_path):
    environment = {
        "PATH": f"{Path(sys.executable).parent}:{os.defpath}",
        "HOME": str(tmp_path),
        "TERM": "xterm",
        "PBEM_HOME": str(host.home),
        "LINE": "pbem player show Cl",
    }
    command = [program(shell, shell), "-c", _ASKING[shell]]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert (done.stdout.split()[-1:], done.stderr) == (["Cleo"], "")
