"""Keep the stored games in step with the plug-ins that are installed."""

from pbem.club.play.missing_rules import pause_games_without_rules, resume_games_with_rules
from pbem.worker import Worker


def check_plugins(worker: Worker) -> None:
    with worker.transaction() as context:
        resume_games_with_rules(context)
        for name in sorted({game.rules for game in pause_games_without_rules(context)}):
            worker.report(
                context,
                f"The rules of {name} cannot be loaded, so its games are paused; see pbem doctor.",
            )
