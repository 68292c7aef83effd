"""Declare the news that passes between the organiser and the members."""

from typing import Literal

from pbem.games import Frozen


class Announcement(Frozen):
    """These are the organiser's words to the members. A reply to them goes back to the organiser."""

    item: Literal["announcement"] = "announcement"
    subject: str
    text: str
    event: str = ""
    """Only the players of this event were written to."""


class Spoken(Frozen):
    player: int
    name: str
    text: str


class PassedOn(Frozen):
    """This is a player's letter or report, for the operator."""

    item: Literal["passed_on"] = "passed_on"
    player: int
    name: str
    address: str
    """The operator's reply goes to this address."""
    text: str
    is_cut: bool = False
    game: int | None = None
    announcement: str | None = None
    """The letter answers the announcement with this subject, which may be blank."""
    talk: tuple[Spoken, ...] | None = None
    """A report has the latest talk of its game."""


class LetterTaken(Frozen):
    """This tells a player what became of their letter or report."""

    item: Literal["letter_taken"] = "letter_taken"
    is_report: bool
    is_mailed: bool
    """Otherwise no operator is set, and the letter waits."""
    cut_at: int | None = None


class LetterOffer(Frozen):
    """These are the reader's own words, which we did not understand, and which the organiser might."""

    item: Literal["letter_offer"] = "letter_offer"
    text: str
    takes_yes: bool
    """The words are not offered to a table too, so a `yes` can only send them to the organiser."""


class Muted(Frozen):
    item: Literal["muted"] = "muted"
    name: str
    is_muted: bool
    others: tuple[str, ...] = ()
    """The reader has muted these players too."""


class AddressLeft(Frozen):
    """This goes to a player's old address. It does not name the new one, since a stranger may read it."""

    item: Literal["address_left"] = "address_left"
    name: str
    operator: str | None
    by_operator: bool = False
    language: str | None = None
    """This is the language that the player reads."""
