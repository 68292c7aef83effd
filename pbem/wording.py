"""Keep a sentence as its gettext message and its values, until the language of its reader is known."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from pbem.i18n import _
from pbem.spelling import listed


@dataclass(frozen=True)
class Step:
    """This is a step or an order in English, which its reader sees as they would write it."""

    step: str

    def __str__(self) -> str:
        return self.step


@dataclass(frozen=True)
class Listing:
    items: tuple["Value", ...]
    joint: Literal["and", "or"]

    def __str__(self) -> str:
        return spelled(self)


@dataclass(frozen=True)
class Wording:
    """`str` gives this in the current language. It can be stored as a field of a pydantic model."""

    message: str
    values: tuple[tuple[str, "Value"], ...] = ()
    """These fill the message's `%(name)s` placeholders. Without any, a `%` in it is plain text."""

    def __str__(self) -> str:
        return spelled(self)


Value = str | int | Step | Listing | Wording


def worded(message: str, /, **values: Value) -> Wording:
    """Return a message, which the caller marks with `N_`, with its values."""
    return Wording(message, tuple(values.items()))


def all_of(items: Iterable[Value]) -> Listing:
    return Listing(tuple(items), "and")


def one_of(items: Iterable[Value]) -> Listing:
    return Listing(tuple(items), "or")


def sentences(*parts: Wording | None) -> Wording:
    """Put whole sentences one after another, leaving out any None."""
    values = {str(number): part for number, part in enumerate(parts) if part}
    return worded(" ".join(f"%({name})s" for name in values), **values)


def spelled(value: Value, text: Callable[[str], str] = str, step: Callable[[str], str] = str) -> str:
    """Put a value into the current language. Its steps pass through `step`, and all else through `text`."""
    match value:
        case Step():
            return step(value.step)
        case Listing():
            return listed((spelled(item, text, step) for item in value.items), value.joint)
        case Wording():
            message = text(_(value.message))
            values = {name: spelled(each, text, step) for name, each in value.values}
            return message % values if values else message
        case _:
            return text(str(value))
