"""Read the examples in this folder, which has one file for each language."""

import zlib
from pathlib import Path

DOUBTFUL = ("doubt", "undo", "resign")
"""Beside a move, these labels are a reason to ask."""


def examples(*, kept_back=False):
    """Return pairs of a label and a line. One in 25 of chat and doubt is kept back, to choose the cuts."""
    files = sorted(Path(__file__).parent.glob("*.tsv"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    rows = dict.fromkeys(tuple(line.split("\t")) for line in lines if line and not line.startswith("#"))
    return [row for row in rows if _is_kept_back(*row) == kept_back]


def _is_kept_back(label, line):
    is_long = len(line.split()) > 2  # A rare word that stands alone can be learnt from no other example.
    return label in ("chat", "doubt") and is_long and zlib.crc32(line.encode()) % 25 == 0
