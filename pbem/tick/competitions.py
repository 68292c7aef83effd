"""Run the competitions that are due. If none is, that costs one indexed query."""

from pbem.club.competitions import running
from pbem.club.competitions.queries import get_competition
from pbem.worker import Worker


def run_events(worker: Worker) -> None:
    with worker.transaction(read_only=True) as context:
        due = running.due_competitions(context)
    for competition_id in due:
        with worker.reporting_bugs(f"Running event {competition_id}"), worker.transaction() as context:
            running.run(context, get_competition(context, competition_id), worker.settings.daily_mail_limit)
