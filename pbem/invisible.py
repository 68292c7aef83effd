"""Handle the characters that a reader cannot see, but that break lines or turn the writing round."""

import regex

# Unicode does not call the Khitan filler and the two Egyptian blanks ignorable, though they show nothing.
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\U00016fe4\U00013441\U00013442]")
STEERING = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u206a-\u206f]")
"""These characters drive a terminal, break a line or change the direction of writing."""
_STEERING_IN_MAIL = regex.compile(rf"[{STEERING.pattern}--[\t\r\n]]", regex.VERSION1)


def without_steering(text: str) -> str:
    """Remove control characters and direction marks, but keep tabs and the line breaks of mail."""
    return _STEERING_IN_MAIL.sub(lambda found: " " if found[0].isspace() else "", text)


def lines_of(text: str) -> list[str]:
    """Split text only where mail breaks a line. Whatever else `str.splitlines` breaks at becomes a space."""
    if "\n" not in text and (text.endswith("\r") or text.count("\r") > 1):
        text = text.replace("\r", "\n")  # Old Mac software ends its lines with a carriage return alone.
    lines = text.removesuffix("\n").split("\n") if text else []
    return [" ".join(line.rstrip("\r").splitlines()) for line in lines]
