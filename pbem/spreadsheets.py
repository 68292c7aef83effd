"""Read and write CSV as spreadsheets do."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pbem.errors import PbemError

DELIMITERS = ",;\t"

_DELIMITER_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")


def as_csv(rows: Iterable[Mapping[str, object]], keys: Sequence[str]) -> str:
    """Return a header and the rows. Text that a spreadsheet would run as a formula gets an apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows([_harmless(row[key]) for key in keys] for row in rows)
    return text.getvalue()


def _harmless(value: object) -> object:
    if isinstance(value, list):
        value = " ".join(map(str, value))
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def split_delimiter_line(text: str) -> tuple[str, str]:
    """Return the delimiters that the text may have, and its rows. Excel shows no row for a line `sep=;`."""
    found = _DELIMITER_LINE.match(text)
    return (found[1], text[found.end() :]) if found else (DELIMITERS, text)


def rows_in(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the cells of each row, with the number that a spreadsheet shows beside it."""
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number, first_line = 1, 0
    try:
        for cells in reader:
            if reader.line_num - first_line > 1:  # A stray quote must not swallow the rows below it.
                spanned = lines[first_line : reader.line_num]
                list(csv.reader(spanned, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield number, cells
            number, first_line = number + 1, reader.line_num
    except csv.Error:
        raise PbemError(f'Row {number}: a quote (") is not closed; remove it, or close it.') from None
