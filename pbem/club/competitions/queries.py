"""Find competitions and those who compete in them."""

from collections.abc import Sequence

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.players.names import key_of
from pbem.errors import PbemError
from pbem.i18n import N_
from pbem.spelling import nearest
from pbem.store.tables import Competition, CompetitionStatus, Competitor, Format

UNDER_WAY = (CompetitionStatus.OPEN, CompetitionStatus.RUNNING)


def find_competition(context: Context, name: str) -> Competition | None:
    return context.find_first(Competition, name_key=key_of(name)) if name.isprintable() else None


def competition_named(context: Context, name: str) -> Competition:
    if competition := find_competition(context, name):
        return competition
    if near := nearest(name, (each.name for each in under_way(context))):
        raise PbemError(N_("There is no such event; did you mean %(event)s?"), event=near[0])
    raise PbemError(N_("There is no event called %(name)s."), name=repr(name))


def get_competition(context: Context, competition_id: int) -> Competition:
    return context.session.get_one(Competition, competition_id)


def all_competitions(context: Context) -> Sequence[Competition]:
    return context.session.exec(select(Competition).order_by(col(Competition.id))).all()


def under_way(context: Context) -> list[Competition]:
    """Return the competitions that are open, and then those that are running."""
    return [each for status in UNDER_WAY for each in context.find(Competition, status=status)]


def competitions_of(context: Context, player_id: int) -> list[Competition]:
    """Return all the competitions that the player has had a part in, the oldest first."""
    ids = {each.competition_id for each in context.find(Competitor, player_id=player_id)}
    return [get_competition(context, each) for each in sorted(ids)]


def make_due_for(context: Context, player_id: int) -> None:
    """Have the next tick look at the player's running competitions, since their games may have waited."""
    for competition in competitions_of(context, player_id):
        if competition.status == CompetitionStatus.RUNNING:
            competition.due_at = context.now


def competitor_of(context: Context, competition: Competition, player_id: int) -> Competitor | None:
    """Return the player's part in a competition, unless they have withdrawn."""
    theirs = context.find(Competitor, player_id=player_id)
    return next((c for c in theirs if c.competition_id == competition.id and not c.withdrawn_at), None)


def remaining(context: Context, competition: Competition) -> list[Competitor]:
    """Return the competitors who have not withdrawn, in the order in which they entered."""
    return [each for each in context.find(Competitor, competition_id=competition.id) if not each.withdrawn_at]


def takes_entries(competition: Competition) -> bool:
    if competition.format == Format.LADDER:
        return competition.status in UNDER_WAY
    return competition.status == CompetitionStatus.OPEN
