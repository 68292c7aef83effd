#!/bin/sh
# A wheel and a git URL must each give a pbem that plays a game far from the checkout.
set -eu
root=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
.venv/bin/pip wheel --quiet --no-deps -w "$scratch" .
.venv/bin/python -m venv "$scratch/venv"
cd "$scratch"
for source in ./pbem-*.whl "git+file://$root"; do
    venv/bin/pip install --quiet -c "$root/constraints.txt" "$source"
    venv/bin/pbem --home home init --address games@example.org >/dev/null
    venv/bin/pbem demo >/dev/null
    ls pbem-demo/*-result.eml >/dev/null
    [ "${source%.whl}" = "$source" ] || venv/bin/pbem demo samurai >/dev/null  # with fonts and sprites
    echo "$source installs and plays."
    venv/bin/pip uninstall --quiet -y pbem
    rm -r home pbem-demo
done
