"""Make changed copies of the tuples that states consist of."""

from typing import TypeVar

T = TypeVar("T")


def without(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    """Return the tuple without the first item that equals `value`."""
    at = values.index(value)
    return values[:at] + values[at + 1 :]


def put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
