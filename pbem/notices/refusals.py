"""Declare a refusal, and every cause that it can have."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from pbem.games import Frozen
from pbem.wording import Value, Wording

Cause = Literal[
    # templates/refusals/reading.j2
    "no_order", "typo", "doubt", "runs_on", "goes_alone", "two_meanings", "unusable", "usage",
    "no_such_topic", "which_game", "no_such_game", "nothing_to_confirm", "size", "text", "depth", "parts",
    "too_many_orders", "too_much_talk", "encrypted", "winmail",
    # templates/refusals/moves.j2
    "rule", "two_moves", "stray", "needs_steps", "no_such_part", "paused", "not_your_turn", "game_over",
    "already_played", "overtaken", "dead_ticket", "not_seated", "rated_hint", "hint_cap", "no_hint",
    # templates/refusals/table.j2
    "secret_talk", "early_talk", "talk_over", "talk_cap", "notes_full", "no_conditionals", "conditional",
    "conditional_clash", "conditional_too_late", "conditional_past_end", "conditional_cap", "no_offer",
    "offer_ended", "offer_open", "offer_again", "bots_play_on", "nothing_to_undo", "undo_reveal", "extend",
    "no_clock",
    # templates/refusals/lobby.j2
    "no_such_player", "named_twice", "no_newcomers", "not_invitable", "invited_enough", "unfit_note",
    "has_left", "daily_cap",
    "asked_already", "not_waiting", "not_open", "in_already", "not_in", "has_begun", "not_public",
    "watch_cap", "not_over",
    # templates/refusals/correspondence.j2
    "letter_cap", "data_cap", "nobody_to_mute", "mute_self", "unavailable",
    # templates/refusals/account.j2
    "guest", "signed_up_already", "address_taken", "address_yours", "address_not_yours", "address_needed",
    "address_cap", "setting", "vacation", "vacation_too_long",
]  # fmt: skip
"""Each is the name of a macro. Only stored mail still has `stray` or `undo_reveal`."""


class Refused(Frozen):
    item: Literal["refused"] = "refused"
    cause: Cause
    words: tuple[str, ...] = ()
    """These are the refused orders or lines, each cut short."""
    detail: str | Wording = ""
    """The meaning depends on the cause: it can be a rule's own sentence, a limit or a likely order."""
    unplayed: tuple[str, ...] = ()
    """These other steps of the message were not played either."""
    choices: tuple[str, ...] = ()
    """The template lists these: the possible meanings, the near names, or the steps played instead.

    For `vacation_too_long` these are the length asked for and the length left, which is blank if none is.
    """
    values: dict[str, Value] = Field(default_factory=dict)
    """With these, `detail` is a gettext message, and they fill its `%(name)s` placeholders."""
    is_preview: bool = False
    until: datetime | None = None
    """The rate limit that refused the order has room again at this time."""
