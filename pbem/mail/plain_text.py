"""Recover the lines that the writer of a text part typed, before their client wrapped them."""

from pbem.invisible import lines_of

_WRAP_COLUMNS = range(70, 81)
_SENTENCE_ENDS = tuple(".!?:)\"'=*-_>]\u201d\u2026\u3002")


def flowed_lines(text: str, *, delete_space: bool) -> list[str]:
    """Join each line that ends in a space to the next one of its quote depth, as RFC 3676 says."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in lines_of(text):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if depth != open_depth or content == "-- ":
            paragraphs.append(["> "] if depth else [])
        flows = content.endswith(" ") and content != "-- " and not content.isspace()
        paragraphs[-1].append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return ["".join(pieces) for pieces in paragraphs]


def is_wrapped(line: str, following: str) -> bool:
    """Return whether a line stops in mid-sentence just where the next word would not have fitted.

    Otherwise "I really do not want to play" could leave a bare "b3" on the next line.
    """
    return is_full(line, following) and not line.rstrip().endswith(_SENTENCE_ENDS)


def is_full(line: str, following: str) -> bool:
    """Return whether the first word of `following` would not have fitted on `line`."""
    if not 40 <= len(line) <= _WRAP_COLUMNS[-1]:
        return False
    words = following.split(maxsplit=1)
    return bool(words) and len(line) + 1 + len(words[0]) >= _WRAP_COLUMNS[0]
