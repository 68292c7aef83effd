"""Look after the plug-ins, the letters that wait, and the competitions."""

from pbem.club.competitions import running
from pbem.club.competitions.queries import get_competition
from pbem.club.correspondence import letters
from pbem.club.play.missing_rules import pause_games_without_rules, resume_games_with_rules
from pbem.worker import Worker


def check_plugins(worker: Worker) -> None:
    """Keep the stored games in step with the plug-ins that are installed."""
    with worker.transaction() as context:
        resume_games_with_rules(context)
        for name in sorted({game.rules for game in pause_games_without_rules(context)}):
            worker.report(
                context,
                f"The rules of {name} cannot be loaded, so its games are paused; see pbem doctor.",
            )


def pass_letters_on(worker: Worker) -> None:
    """Mail the operator the letters that were written while no operator was set."""
    if (operator := worker.settings.operator) is None:
        return
    with worker.transaction(read_only=True) as context:
        if not letters.waiting_letters(context):
            return
    with worker.transaction() as context:
        for letter in letters.waiting_letters(context):
            letters.pass_on(context, letter, operator)


def run_events(worker: Worker) -> None:
    """Run the competitions that are due. If none is, that costs one indexed query."""
    with worker.transaction(read_only=True) as context:
        due = running.due_competitions(context)
    for competition_id in due:
        with worker.reporting_bugs(f"Running event {competition_id}"), worker.transaction() as context:
            running.run(context, get_competition(context, competition_id), worker.settings.daily_mail_limit)
