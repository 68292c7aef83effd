"""Mail the operator the letters that were written while no operator was set."""

from pbem.club.correspondence import letters
from pbem.worker import Worker


def pass_letters_on(worker: Worker) -> None:
    if (operator := worker.settings.operator) is None:
        return
    with worker.transaction(read_only=True) as context:
        if not letters.waiting_letters(context):
            return
    with worker.transaction() as context:
        for letter in letters.waiting_letters(context):
            letters.pass_on(context, letter, operator)
