"""Offer a player, once, to switch to a language that they have written in."""

from pbem.club.context import Context
from pbem.i18n import languages
from pbem.store.tables import Player


def note_written(context: Context, player: Player, language: str | None) -> None:
    """Note that the player's next mail is to offer this language, unless one has done so before."""
    offers = player.language_offers or {}
    if language in languages() and language not in (context.language_of(player), *offers):
        player.language_offers = offers | {language: False}


def take(context: Context, player: Player) -> str | None:
    """Return the language that is still to be offered, if any, and count it as offered."""
    offers = player.language_offers or {}
    due = [language for language, is_made in offers.items() if not is_made]
    if due:
        player.language_offers = dict.fromkeys(offers, True)
    return next((each for each in due if each != context.language_of(player)), None)
