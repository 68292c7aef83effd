"""Handle the orders about competitions, which players know as events, and `stats`."""

from pbem.club import rate_limits
from pbem.club.competitions import ladder, organise, queries, reports
from pbem.club.competitions.progress import Progress
from pbem.club.play.queries import find_game
from pbem.club.players import accounts
from pbem.club.players.stats import stats_of
from pbem.club.refusal import OrderRefused
from pbem.errors import PbemError
from pbem.i18n import N_
from pbem.notices.competitions import CompetitionTable
from pbem.orders.registry import Change, OrderSpec, Plan
from pbem.orders.request import Request
from pbem.orders.result import Reply
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Competition, CompetitionStatus, Competitor, Format, Player

_MOST_TABLES = 3
_EVENT = r"(?:the )?(?:event )?([\w-]+)(?: (?:event|ladder|tournament))?"


@OrderSpec(
    Verb.EVENTS,
    "club",
    summary=N_("%(order)s lists the club's tournaments and ladders."),
    syntax=Syntax(only_asks=True, is_common_word=True),
)
def list_events(request: Request, order: Order) -> Plan:
    return [Reply(reports.list_for(request.context, request.player.id))]


@OrderSpec(
    Verb.ENTER,
    "club",
    ("enter spring",),
    N_("%(order)s gives you a place in that event."),
    N_("A tournament takes players until it begins, and a ladder at any time, on its lowest rung."),
    Syntax(phrases=(Phrase(f"enter (?:me (?:in|into|for) )?{_EVENT}", names="event"),), stands_alone=False),
)
def enter(request: Request, order: Order) -> Plan:
    context, player = request.context, request.player
    competition = queries.competition_named(context, order.text)

    def answer() -> list[Reply]:
        return [Reply(reports.news_for(Progress.load(context, competition), player.id, "entered"))]

    def apply() -> list[Reply]:
        organise.enter(context, competition, player)
        return answer()

    if competition.status in queries.UNDER_WAY and queries.competitor_of(context, competition, player.id):
        return answer()
    if not queries.takes_entries(competition):
        raise PbemError(N_("The event %(event)s takes no more players."), event=competition.name)
    return Change(apply)


@OrderSpec(
    Verb.WITHDRAW,
    "club",
    ("withdraw spring",),
    N_("%(order)s takes you out of that event, and gives up your games in it."),
    N_("Your finished games stand. In a round robin, those whom you have yet to meet win without playing."),
    Syntax(phrases=(Phrase(f"withdraw (?:(?:me )?from )?{_EVENT}", names="event"),), stands_alone=False),
)
def withdraw(request: Request, order: Order) -> Plan:
    competitor = _own_part(request, queries.competition_named(request.context, order.text))
    return Change(lambda: organise.withdraw(request.context, competitor, "own"))


@OrderSpec(
    Verb.TABLE,
    "club",
    ("table", "table spring"),
    N_("%(order)s shows how your events stand."),
    N_("Equal points are ranked by the games between those players, and then by their opponents' points."),
    Syntax(
        phrases=(Phrase(rf"table (?!talk$)(?:of |for )?{_EVENT} ?\??", names="event"),),
        only_asks=True,
        is_common_word=True,
    ),
)
def show_table(request: Request, order: Order) -> Plan:
    context = request.context
    tables = [
        reports.table_for(Progress.load(context, each), request.player.id) for each in _meant(request, order)
    ]
    return [Reply(CompetitionTable(table=table)) for table in tables] or list_events(request, order)


@OrderSpec(
    Verb.CLIMB,
    "club",
    ("climb spring Ben",),
    N_("%(order)s challenges a player above you on a ladder."),
    N_("You can reach three rungs up. The game begins at once, and its winner takes the higher rung."),
    Syntax(
        phrases=(
            Phrase(r"climb ([\w-]+(?: [^ ?]+)?)", names="event"),
            Phrase(r"climb ([^ ?]+)", names="player"),
        ),
        stands_alone=False,
    ),
)
def climb(request: Request, order: Order) -> Plan:
    context, (competition, name) = request.context, _ladder_and_name(request, order)
    if competition.format != Format.LADDER:
        raise PbemError(
            N_("The event %(event)s is no ladder, and its games begin by themselves."), event=competition.name
        )
    climber = _own_part(request, competition)
    if competition.status == CompetitionStatus.OPEN:
        raise PbemError(N_("The ladder %(event)s has not begun."), event=competition.name)
    if not name:  # The table says whom they can challenge.
        return show_table(request, order)
    other = _player_named(request, name)
    if (defender := queries.competitor_of(context, competition, other.id)) is None:
        raise PbemError(N_("This ladder has no player called %(name)s."), name=other.name)
    progress = Progress.load(context, competition)
    ladder.check_challenge(progress, climber.id, defender.id)

    def apply() -> None:
        request.spend(rate_limits.new_games(request.player.id), "daily_cap", "games")
        ladder.challenge(context, progress, climber.id, defender.id)

    return Change(apply)


@OrderSpec(
    Verb.STATS,
    "club",
    ("stats", "stats Ben"),
    N_("%(order)s sums up your games, or those of the player you name."),
    N_("A turn is on time if it was played by its deadline, without extra time."),
    Syntax(
        phrases=(Phrase(r"stats (?:of |for |on )?([^ ?]+) ?\??", names="player"), Phrase("my stats")),
        only_asks=True,
        is_common_word=True,
    ),
)
def show_stats(request: Request, order: Order) -> Plan:
    player = _player_named(request, order.text) if order.text else request.player
    return [Reply(stats_of(request.context, player, request.player))]


def _ladder_and_name(request: Request, order: Order) -> tuple[Competition, str]:
    """Return what `climb` names. A player who is on only one ladder need not name it."""
    context, (first, _, name) = request.context, order.text.partition(" ")
    if name or queries.find_competition(context, first) or not accounts.find_player(context, first):
        return queries.competition_named(context, first), name
    ladders = [
        each
        for each in queries.under_way(context)
        if each.format == Format.LADDER and queries.competitor_of(context, each, request.player.id)
    ]
    if len(ladders) != 1:
        raise OrderRefused("usage", order.verb)
    return ladders[0], first


def _own_part(request: Request, competition: Competition) -> Competitor:
    if competition.status not in queries.UNDER_WAY:
        raise PbemError(N_("The event %(event)s is over."), event=competition.name)
    if competitor := queries.competitor_of(request.context, competition, request.player.id):
        return competitor
    raise PbemError(N_("You are not in the event %(event)s."), event=competition.name)


def _meant(request: Request, order: Order) -> list[Competition]:
    """Return the competition that is named, or that of the mail's game, or else the player's own."""
    context, game = request.context, find_game(request.context, order.game)
    if order.text:
        return [queries.competition_named(context, order.text)]
    if game and game.competition_id:
        return [queries.get_competition(context, game.competition_id)]
    theirs = queries.competitions_of(context, request.player.id)
    return [each for each in theirs if each.status in queries.UNDER_WAY][-_MOST_TABLES:] or theirs[-1:]


def _player_named(request: Request, name: str) -> Player:
    if player := accounts.find_player(request.context, name):
        return player
    if near := accounts.names_like(request.context, name):
        raise PbemError(N_("There is no such player; did you mean %(name)s?"), name=near[0])
    raise PbemError(N_("There is no player called %(name)s."), name=repr(name))
