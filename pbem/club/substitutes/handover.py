"""Give a seat to somebody else, with its hand and nothing that was its last holder's own."""

from sqlmodel import col, delete

from pbem.club import outbox, tickets
from pbem.club.context import Context
from pbem.club.play import moves, offers, watchers
from pbem.club.play.create import Holder
from pbem.club.play.game_log import log
from pbem.club.play.queries import name_of, position_of, touch
from pbem.club.substitutes import vacancies
from pbem.store.tables import Auto, Game, News, OutboxEntry, Seat, Ticket


def hand_over(context: Context, game: Game, seat: Seat, holder: Holder) -> None:
    """Seat the holder with a fresh clock. The caller tells everybody."""
    before, leaving, was_kept = name_of(context, seat), seat.player_id, seat.auto == Auto.KEPT
    offers.overtake(context, game)
    vacancies.close(context, game, seat)
    seat.player_id, seat.bot = holder
    seat.auto, seat.news_from, seat.turns_missed, seat.late_turns = None, None, 0, 0
    seat.notes, seat.conditionals, seat.wishes = [], [], []
    seat.to_move = False  # A turn that is due then gets a clock.
    seat.prompt += 1
    if holder.player_id is not None:
        watchers.remove(context, game.id, holder.player_id)
        if other := vacancies.offered_to(context, game, holder.player_id):
            context.delete(other)
    if leaving is not None:
        _forget_mail(context, game, leaving)
    now = name_of(context, seat)
    log(context, game, "replacement", seat, before=before, now=now, player_id=leaving, was_kept=was_kept)
    touch(context, game)
    moves.advance(context, game, position_of(game))


def _forget_mail(context: Context, game: Game, player_id: int) -> None:
    """Drop the player's unsent mail of this game, and retire their tickets for it."""
    context.session.exec(delete(News).where(col(News.player_id) == player_id, col(News.game_id) == game.id))
    for entry in context.find(OutboxEntry, player_id=player_id, game_id=game.id):
        outbox.drop(entry, "the player was replaced")
    tickets.retire(
        context, [each.code for each in context.find(Ticket, player_id=player_id, game_id=game.id)]
    )
    for entry in outbox.unsent_combined(context, player_id):
        parts = [part for part in outbox.notice_in(entry).parts if part.game == game.id]
        outbox.take_out(context, entry, parts, "the player was replaced")
