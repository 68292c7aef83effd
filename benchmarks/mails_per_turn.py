"""Count the mails that a player sends for a turn of Takenoko, with `bot-easy` choosing the steps.

One player uses no shorthand, and waits to see every draw. Another gives `plot` a ranked list, but waits to
see each card. The third also writes on past a card. No player writes a step that depends on an unseen draw.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pbem.games import Chance
from pbem.games.bots import bot_step
from pbem.games.position import Position
from pbem.games.takenoko import Takenoko
from pbem.games.takenoko.bots import greedy
from pbem.games.takenoko.bots.unseen import unplaced_plots
from pbem.games.takenoko.state import Options
from pbem.games.turns import Manner, attempt
from pbem.operate.demo import steps_of_one_mail

GAMES, GOAL = 20, 1.25
WISHES = 3


def ranked_plot(position: Position, seat: int) -> tuple[str, Position]:
    """Rank the sorts that could come up. Return the step, and the position if the first of them does."""
    sorts = tuple(unplaced_plots(position.view(seat)))
    drawn, _ = position.play(seat, "plot")
    hoped = replace(drawn, state=drawn.state.changed(drawn=sorts))
    legal = [step for step in hoped.legal(seat) if " with " not in step]
    chance, steps = Chance(position.seed, f"ranking {position.steps}"), []
    while legal and len(steps) < WISHES:
        steps.append(greedy(hoped.view(seat), legal, chance))
        cell = steps[0].split()[2]
        legal = [step for step in legal if step.split()[2] == cell and step not in steps]
    wishes = [name if "-" in name else f"plain {name}" for name in (step.split()[1] for step in steps)]
    placed, _ = hoped.play(seat, steps[0])
    state = placed.state.changed(pile=position.state.pile[1:])
    return f"plot {cell} {' '.join(wishes)} any", replace(placed, state=state)


def mail_with_a_list(position: Position, seat: int, *, waits_for_cards: bool) -> list[str]:
    """Write as much of the turn as the player can. After a draw they guess, and leave `end` to the server."""
    lines: list[str] = []
    is_guessing = False
    while (step := bot_step(position, seat, "bot-easy")) != "end":
        before, line = position, step
        if step == "plot":
            line, position = ranked_plot(position, seat)
        else:
            position, _ = position.play(seat, step)
        lines.append("claim all" if is_guessing and step.startswith("claim") else line)
        if step.startswith("objective"):
            if waits_for_cards and len(position.state.actions) < 2 + (position.state.weather == "sun"):
                return lines
            position = replace(position, state=position.state.changed(hands=before.state.hands))
        is_guessing |= step == "plot" or step.startswith("objective")
    return [*lines, "claim all" if is_guessing else "end"]


PLAYERS = {
    "no shorthand": steps_of_one_mail,
    "a ranked list, waiting for cards": partial(mail_with_a_list, waits_for_cards=True),
    "a ranked list, writing on": partial(mail_with_a_list, waits_for_cards=False),
}


def mails_by_turn(write: Callable[[Position, int], list[str]], seats: int, seed: str) -> list[int]:
    """Play one game, and count each turn's mails. After a refusal, the player waits to see every draw."""
    position = Position.start(Takenoko(), Options(), seats, seed)
    turns, mails, was_refused = [], 0, False
    while position.to_move:
        (seat,) = position.to_move
        lines = (steps_of_one_mail if was_refused else write)(position, seat)
        result = attempt(position, seat, lines, Manner(by_mail=True))
        position = result.taken[-1].position if result.taken else position
        mails, was_refused = mails + 1, bool(result.refusal)
        if result.ends_turn:
            turns.append(mails)
            mails = 0
    return turns


def main() -> None:
    print(f"The goal is {GOAL} mails a turn for a player who uses a ranked list.")
    for player, write in PLAYERS.items():
        for seats in (2, 3, 4):
            games = (mails_by_turn(write, seats, f"benchmark {number}") for number in range(GAMES))
            turns = [turn for game in games for turn in game]
            mean, in_one = sum(turns) / len(turns), turns.count(1) / len(turns)
            print(f"{player}, {seats} seats, {len(turns)} turns: {mean:.2f} mails, {in_one:.0%} in one")


if __name__ == "__main__":
    main()
