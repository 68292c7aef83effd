#!/bin/sh
# A wheel and a git URL must each give a pbem that plays a game far from the checkout,
# and a game in another package must plug into it.
set -eu
root=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
.venv/bin/pip wheel --quiet --no-deps -w "$scratch" . tests/goofspiel
.venv/bin/python -m venv "$scratch/venv"
cp tests/goofspiel/test_goofspiel.py "$scratch"
cd "$scratch"

install() {
    venv/bin/pip install --quiet -c "$root/constraints.txt" "$@"
}

play() {
    venv/bin/pbem demo "$1" --out "demo-$1" >/dev/null
    ls "demo-$1"/*-result.eml >/dev/null
    rm -r "demo-$1"
}

install "git+file://$root"
play niya
echo "The last commit installs and plays."
venv/bin/pip uninstall --quiet -y pbem

install ./pbem-*.whl
venv/bin/pbem --home home init --address games@example.org >/dev/null
play samurai  # with fonts and sprites
echo "The wheel installs and plays."

install ./pbem_goofspiel-*.whl pytest
venv/bin/pytest --quiet test_goofspiel.py
play goofspiel
echo "A game in another package conforms and plays."
