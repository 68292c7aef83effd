"""Create, begin and cancel competitions, and let players in and out."""

import re
from collections.abc import Mapping, Sequence

from pbem.club.competitions import pairing, reports
from pbem.club.competitions.progress import Progress
from pbem.club.competitions.queries import (
    UNDER_WAY,
    competitor_of,
    find_competition,
    get_competition,
    remaining,
)
from pbem.club.context import Context
from pbem.club.play import moves
from pbem.club.players.accounts import player_named
from pbem.club.players.names import key_of
from pbem.errors import PbemError
from pbem.games.bots import is_bot_name
from pbem.games.chance import new_seed
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.registry import load_rules
from pbem.games.rules import AnyRules
from pbem.notices.competitions import Leaving
from pbem.parsing import normalize
from pbem.store.tables import Competition, CompetitionStatus, Competitor, Fixture, Format, Player

_NAME = re.compile(r"[^\W_][\w-]{0,23}")
_MOST_SEATS = 4


def create(context: Context, draft: Competition, names: Sequence[str]) -> Competition:
    """Check and store a competition. With names it begins at once, and without it is open for entries."""
    _check_name(context, draft.name)
    _check_format(draft)
    _check_game(load_rules(draft.rules), draft.seats, draft.options)
    competition = context.add(draft)
    for name in names:
        if is_bot_name(name):
            raise PbemError(f"{name} is a bot, and an event is for players.")
        if competitor_of(context, competition, (player := player_named(context, name)).id):
            raise PbemError(f"{name} is named twice; a player has one place in an event.")
        if player.retired_at:
            raise PbemError(f"{player.name} is retired; see pbem player retire --undo.")
        enter(context, competition, player)
    if names:
        begin(context, competition)
    return competition


def _check_name(context: Context, name: str) -> None:
    order = f"table {key_of(name)}"
    as_read = normalize.without_courtesy(normalize.unpunctuated(normalize.plain(f"table {name}")), ())
    if not _NAME.fullmatch(name) or key_of(as_read) != order:
        advice = "use one word of up to 24 letters, digits or hyphens, and no greeting"
        raise PbemError(f"{name!r} cannot be an event's name; {advice}.")
    if find_competition(context, name):
        raise PbemError(f"There is an event called {name} already; choose another name.")


def _check_format(draft: Competition) -> None:
    if draft.format != Format.SWISS and draft.seats != 2:
        raise PbemError(f"A {draft.format} has games of 2 seats, not {draft.seats}; use --format swiss.")
    if not 2 <= draft.seats <= _MOST_SEATS:
        raise PbemError(f"An event has games of 2 to {_MOST_SEATS} seats, not {draft.seats}.")
    if draft.format == Format.ROUND_ROBIN and draft.rounds not in (None, 1, 2):
        raise PbemError("A round robin goes round once or twice; give --rounds 1 or --rounds 2.")
    if draft.format == Format.LADDER and draft.rounds:
        raise PbemError("A ladder has no rounds; leave --rounds out.")


def _check_game(rules: AnyRules, seats: int, options: Mapping[str, str]) -> None:
    """Raise `PbemError` unless every game of the competition could start, the smaller ones too."""
    own = read_options(rules, options).own
    for size in (seats, *range(fewest_seats(rules), seats)):
        Position.start(rules, own, size, new_seed())


def fewest_seats(rules: AnyRules) -> int:
    return max(rules.seats[0], 2)


def begin(context: Context, competition: Competition) -> None:
    """Close the entries, and leave the first games to the next tick."""
    if competition.status != CompetitionStatus.OPEN:
        raise PbemError(f"The event {competition.name} is {competition.status}, and not open.")
    competitors = [each.id for each in remaining(context, competition)]
    if len(competitors) < competition.seats:
        needed = f"at least {competition.seats} players"
        raise PbemError(f"The event {competition.name} needs {needed}, and has {len(competitors)}.")
    competition.status = CompetitionStatus.RUNNING
    competition.started_at = competition.due_at = context.now
    if competition.format == Format.ROUND_ROBIN:
        context.session.add_all(
            Fixture(competition_id=competition.id, round=number, competitors=list(seating))
            for number, games in enumerate(pairing.round_robin(competitors, competition.rounds or 1), 1)
            for seating in games
        )
    elif competition.format == Format.SWISS:
        competition.rounds = competition.rounds or pairing.usual_rounds(len(competitors))
    else:
        competition.reviewed_at = context.now
        reports.tell_all(context, Progress.load(context, competition), "begun")


def cancel(context: Context, competition: Competition) -> None:
    """End a competition without a champion. Its running games go on."""
    check_under_way(competition)
    competition.status, competition.due_at = CompetitionStatus.CANCELLED, None
    reports.tell_all(context, Progress.load(context, competition), "cancelled")


def check_under_way(competition: Competition) -> None:
    if competition.status not in UNDER_WAY:
        raise PbemError(f"The event {competition.name} is {competition.status}.")


def enter(context: Context, competition: Competition, player: Player) -> Competitor:
    return context.add(Competitor(competition_id=competition.id, player_id=player.id, entered_at=context.now))


def withdraw(context: Context, competitor: Competitor, why: Leaving) -> None:
    """Take a competitor out, resign their games, and tell them. The tick settles their other fixtures."""
    competition = get_competition(context, competitor.competition_id)
    context.tell(competitor.player_id, reports.withdrawal(competition, why))
    if competition.status == CompetitionStatus.OPEN:
        context.delete(competitor)
        return
    competitor.withdrawn_at = competition.due_at = context.now
    competitor.has_vanished = why == "vanished"
    for game, seat in Progress.load(context, competition).running_games(competitor.id):
        moves.resign(context, game, seat)


def withdraw_from_all(context: Context, player: Player, why: Leaving) -> None:
    for competitor in context.find(Competitor, player_id=player.id, withdrawn_at=None):
        if get_competition(context, competitor.competition_id).status in UNDER_WAY:
            withdraw(context, competitor, why)
