"""Keep the players' letters to the organiser, and mail them to the operator."""

from collections.abc import Sequence

from sqlmodel import col, select

from pbem.club import outbox
from pbem.club.context import Context
from pbem.club.players.accounts import addresses_of, get_player
from pbem.notices import Item
from pbem.notices.correspondence import Announcement, PassedOn, Spoken
from pbem.store.tables import Letter, OutboxEntry, Saying, Ticket

LONGEST_LETTER = 3000
_MOST_TALK = 12_000  # In characters. With more, Gmail might clip the mail.
_TALK_OVERHEAD = 100  # What each saying counts for besides its text.


def take(context: Context, letter: Letter, operator: str | None) -> None:
    """Store a letter, and mail it if there is an operator. Otherwise it waits until there is one."""
    letter.waiting_since = context.now
    context.add(letter)
    if operator:
        pass_on(context, letter, operator)


def pass_on(context: Context, letter: Letter, operator: str) -> None:
    """Queue the letter for the operator. It is no reply, since the player's thread holds their tickets."""
    player = get_player(context, letter.player_id)
    item = PassedOn(
        player=player.id,
        name=player.name,
        address=addresses_of(context, player)[0].address,
        text=letter.text,
        is_cut=letter.is_cut,
        game=letter.game_id,
        announcement=letter.announcement,
        talk=_latest_talk(context, letter.game_id) if letter.is_report else None,
    )
    context.tell_address(operator, item)
    letter.waiting_since = None


def waiting_letters(context: Context) -> Sequence[Letter]:
    waiting = select(Letter).where(col(Letter.waiting_since).is_not(None))
    return context.session.exec(waiting.order_by(col(Letter.waiting_since))).all()


def all_letters(context: Context) -> Sequence[Letter]:
    return context.session.exec(select(Letter).order_by(col(Letter.id))).all()


def items_answered(context: Context, ticket: Ticket | None) -> list[Item]:
    """Return the news in the mail that had this ticket, or in that part of a combined mail."""
    if ticket is None:
        return []
    if entry := outbox.find_entry(context, ticket.code):
        return [item for part in outbox.notice_in(entry).told for item in part.items]
    entries = context.find(OutboxEntry, player_id=ticket.player_id, game_id=None)
    parts = (part for each in entries if ticket.code in each.notice for part in outbox.notice_in(each).parts)
    return [item for part in parts if part.code == ticket.code for item in part.items]


def announcement_answered(context: Context, ticket: Ticket | None) -> Announcement | None:
    """Return the announcement in the ticket's mail, unless a reply may as well be about one of its games."""
    entry = outbox.find_entry(context, ticket.code) if ticket and ticket.game_id is None else None
    parts = outbox.notice_in(entry).told if entry else ()
    found = [item for part in parts for item in part.items if isinstance(item, Announcement)]
    return found[-1] if found and not any(part.game for part in parts) else None


def _latest_talk(context: Context, game_id: int | None) -> tuple[Spoken, ...]:
    talk, room = [], _MOST_TALK
    for saying in reversed(context.find(Saying, game_id=game_id)):
        if (room := room - len(saying.text) - _TALK_OVERHEAD) < 0:
            break
        name = get_player(context, saying.player_id).name
        talk.append(Spoken(player=saying.player_id, name=name, text=saying.text))
    return tuple(reversed(talk))
