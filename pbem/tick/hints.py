"""Answer the requests for hints. The bot thinks outside any transaction."""

from pbem.club.play import hints
from pbem.club.play.queries import get_game, position_of
from pbem.games.bots import suggestion
from pbem.games.position import Position
from pbem.notices import Hinted, Item, Refused
from pbem.store.tables import HintRequest
from pbem.worker import Worker


def give_hints(worker: Worker) -> None:
    with worker.transaction(read_only=True) as context:
        due = [(asked, get_game(context, asked.game_id)) for asked in hints.due_requests(context)]
    for asked, game in due:
        if worker.is_stopping:
            return
        news: Item = Refused(cause="no_hint")
        with worker.reporting_bugs(f"A hint in game {game.id}"):
            position = position_of(game)
            if asked.seat in position.to_move:
                news = _hint(position, asked)
        with worker.transaction() as context:
            hints.answer(context, asked, news)


def _hint(position: Position, asked: HintRequest) -> Hinted:
    trial = suggestion(position, asked.seat)
    after = trial.taken[-1].position if trial.taken else position
    return Hinted(
        prompt=asked.prompt,
        steps=(*trial.steps, *trial.unplayed),
        events=trial.events_for(asked.seat),
        view=after.view(asked.seat).model_dump(mode="json"),
    )
