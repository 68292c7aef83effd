"""Start the game of a fixture."""

from pbem.club.competitions.progress import Progress
from pbem.club.context import Context
from pbem.club.play.create import Holder, begin, create_game
from pbem.games.registry import load_rules
from pbem.store.tables import Fixture, Player


def is_available(player: Player) -> bool:
    """Return whether a new game may start for the player."""
    return player.is_member and not (player.away_until or player.stopped_at)


def start_fixture(context: Context, progress: Progress, fixture: Fixture) -> None:
    competition = progress.competition
    game = create_game(context, load_rules(competition.rules), len(fixture.competitors), competition.options)
    game.competition_id, fixture.game_id = competition.id, game.id
    progress.games[fixture.id] = game
    begin(context, game, [Holder(progress.players[each].id, None) for each in fixture.competitors])
