"""Steps, `auto` and `resign`: played with a ticket of the current prompt, and otherwise never."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pbem.club.play import moves
from pbem.club.play.queries import get_game, position_of
from pbem.games.turns import Attempt, Manner, TooManySteps, attempt
from pbem.notices import Cause, Previewed
from pbem.orders import confirmations
from pbem.orders.request import Desk
from pbem.orders.sender import Proof
from pbem.orders.strays import stray_step
from pbem.parsing.verbs import Order, Verb
from pbem.store.tables import Game, GameStatus, Seat


@dataclass(frozen=True)
class Move:
    """What one mail asks of one game."""

    orders: Sequence[Order]
    holds: bool
    previews: bool
    talk: Sequence[str]
    asides: Sequence[Order] = ()
    """They wait with the steps for a `yes`."""

    @property
    def texts(self) -> list[str]:
        return [order.text for order in self.orders if order.verb is Verb.STEP]

    @property
    def words(self) -> list[str]:
        return [order.written for order in self.orders]

    @property
    def parts(self) -> set[str]:
        """That `auto` names; blank for all."""
        return {order.text for order in self.orders if order.verb is Verb.AUTO}

    def has(self, verb: Verb) -> bool:
        return any(order.verb is verb for order in self.orders)


def change_position(desk: Desk, seat: Seat, move: Move) -> Literal["played", "proposed", "unplayed"]:
    game = get_game(desk.context, seat.game_id)
    if cause := _obstacle(desk, game, seat, move):
        answered = (
            moves.steps_answering(desk.context, seat, desk.prompts[game.id]) if cause == "overtaken" else []
        )
        desk.refuse(cause, game.id, *move.words, detail="; ".join(answered))
        return "unplayed"
    manner = Manner(by_mail=not move.parts, holds=move.holds, claims=desk.player.autoclaim)
    trial = (
        attempt(position_of(game), seat.number, move.texts, replace(manner, is_trial=True))
        if move.texts
        else Attempt([])
    )
    if not trial.refusal and (stray := stray_in(game, seat, move, trial)):
        desk.refuse("stray", game.id, stray)
    elif move.previews:
        _preview(desk, game, seat, move, trial)
    elif game.id not in desk.prompts:
        if not _refuse_if_failed(desk, game, trial):
            _propose(desk, game, seat, move, trial)
            return "proposed"
    elif _play(desk, game, seat, move, manner):
        return "played"
    return "unplayed"


def stray_in(game: Game, seat: Seat, move: Move, trial: Attempt | None = None) -> str | None:
    if not seat.to_move or move.has(Verb.RESIGN):
        return None
    steps = [*move.texts, *([*trial.steps, *trial.unplayed] if trial else ())]
    return stray_step(position_of(game), seat.number, steps, move.talk)


def _obstacle(desk: Desk, game: Game, seat: Seat, move: Move) -> Cause | None:
    """A preview changes nothing, so any mail may ask for one."""
    prompt = None if move.previews else desk.prompts.get(game.id)
    verbs = {order.verb for order in move.orders}
    position = position_of(game)
    # Leaving the set-up to a bot means the same at any point of it, so its first mail will do.
    is_timeless = verbs == {Verb.AUTO} and position.setup_part is not None
    is_stale = prompt not in (None, seat.prompt) and not is_timeless
    needs_turn = Verb.STEP in verbs or (Verb.AUTO in verbs and position.setup_part is None)
    obstacles: dict[Cause, object] = {
        "already_played": is_stale and _were_played(desk, seat, prompt or 0, move.texts),
        "game_over": game.ended_at or seat.number in game.resigned,
        "paused": game.status == GameStatus.PAUSED,
        "overtaken": is_stale,
        "dead_ticket": desk.sender.proof is Proof.DEAD_TICKET and not move.previews,
        "two_moves": Verb.RESIGN in verbs and len(verbs) > 1,
        "needs_steps": (move.previews or move.holds) and verbs != {Verb.STEP},
        "not_your_turn": needs_turn and not seat.to_move,
        "no_such_part": not move.parts <= {"", *position.rules.setup_left(position.state)},
    }
    return next((cause for cause, holds in obstacles.items() if holds), None)


def _were_played(desk: Desk, seat: Seat, prompt: int, texts: list[str]) -> bool:
    return bool(texts) and moves.steps_answering(desk.context, seat, prompt)[: len(texts)] == texts


def _preview(desk: Desk, game: Game, seat: Seat, move: Move, trial: Attempt) -> None:
    if _refuse_if_failed(desk, game, trial):
        return
    position = trial.taken[-1].position if trial.taken else position_of(game)
    preview = Previewed(
        prompt=seat.prompt,
        written=(*move.texts, *([Verb.HOLD] if move.holds else [])),
        steps=tuple(trial.steps),
        unplayed=tuple(trial.unplayed[:1]),
        events=trial.events_for(seat.number),
        view=position.view(seat.number).model_dump(mode="json"),
    )
    desk.tell(preview, game.id)


def _propose(desk: Desk, game: Game, seat: Seat, move: Move, trial: Attempt) -> None:
    steps = [Order(Verb.STEP, step, game.id) for step in (move.texts if trial.unplayed else trial.steps)]
    others = [order for order in dict.fromkeys(move.orders) if order.verb is not Verb.STEP]
    hold = [Order(Verb.HOLD)] if move.holds else []
    confirmations.ask(desk, [*steps, *others, *hold, *move.asides], seat)


def _play(desk: Desk, game: Game, seat: Seat, move: Move, manner: Manner) -> bool:
    was_setting_up, result = position_of(game).setup_part is not None, Attempt([])
    if move.texts:
        result = moves.play(desk.context, game, seat, move.texts, manner, in_reply_to=desk.in_reply_to)
        desk.changed |= bool(result.taken)
    if _refuse_if_failed(desk, game, result):
        return False
    if move.has(Verb.RESIGN):
        moves.resign(desk.context, game, seat, desk.in_reply_to)
        desk.changed = True
    elif move.parts:
        # The player's own steps may have finished what `auto` was meant for.
        is_left = position_of(game).setup_part is not None if was_setting_up else not result.ends_turn
        if is_left:
            moves.leave_to_bot(desk.context, game, seat, move.parts, desk.in_reply_to)
            desk.changed = True
    return True


def _refuse_if_failed(desk: Desk, game: Game, result: Attempt) -> bool:
    if isinstance(result.refusal, TooManySteps):
        desk.refuse("two_moves", game.id, *result.refused)
    elif result.refusal:
        desk.refuse("rule", game.id, *result.refused, detail=str(result.refusal), unplayed=result.unplayed)
    return result.refusal is not None
