"""Declare the question that asks a player to confirm orders, and why it is asked."""

from typing import Literal

from pbem.games import Frozen
from pbem.wording import Wording

Why = Literal["unproven", "unclear", "grave", "again"]
"""An `unproven` order had no ticket. An `unclear` one stood among talk, and a `grave` one is always asked
about. We ask `again` if the last reply was neither a yes nor a no."""


class Doubt(Frozen):
    """This says why we were not sure how to read a message, and what else it could mean."""

    words: tuple[str, ...] = ()
    """These are the player's words that we ask about, cut short."""
    is_guess: bool = False
    """The orders are our reading of those words. Otherwise the words stood beside the orders."""
    others: tuple[tuple[str, ...], ...] = ()
    """These are the steps of the other moves that could be meant."""
    is_even: bool = False
    """The other moves are as likely as the first, so a yes chooses none."""
    stands: bool = False
    """The move is clear, and is played if the time runs out before an answer comes."""
    reason: str | Wording = ""
    """This is why the rules refused the steps as they were written."""
    lines: tuple[str, ...] = ()
    signature: tuple[str, ...] = ()
    """These are the hashes of the lines that we ask about, and of those that may be a signature."""


class Confirm(Frozen):
    item: Literal["confirm"] = "confirm"
    confirmation: int
    orders: tuple[str, ...]
    held: bool
    """The message had a ticket, but came from `sender`, which is not the player's."""
    sender: str | None = None
    adds_alias: bool = False
    why: Why = "unproven"
    new_address: str | None = None
    """The mail goes to this address, and asks whether it is the player's."""
    about: str = ""
    """This is the name of the player who claims `new_address`."""
    doubt: Doubt | None = None
