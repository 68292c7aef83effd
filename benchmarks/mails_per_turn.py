"""How many mails a player sends for a turn of Takenoko, with bots as the players.

A player writes every step up to the next draw, uses no shorthand, and leaves out `end` where it is implied.
"""

from collections import Counter

from pbem.games.position import Position
from pbem.games.takenoko import Takenoko
from pbem.games.takenoko.state import Options
from pbem.games.turns import Manner, attempt
from pbem.operate.demo import steps_of_one_mail

GAMES = 20


def turns_of(seats: int, seed: str) -> list[tuple[int, int]]:
    """Play a game, and return the number of mails and of draws in each turn."""
    position = Position.start(Takenoko(), Options(), seats, seed)
    turns, mails, draws = [], 0, 0
    while position.to_move:
        (seat,) = position.to_move
        result = attempt(position, seat, steps_of_one_mail(position, seat), Manner(by_mail=True))
        position, mails = result.taken[-1].position, mails + 1
        draws += sum(taken.played.reveal and not taken.played.ends_turn for taken in result.taken)
        if result.ends_turn:
            turns.append((mails, draws))
            mails = draws = 0
    return turns


def main() -> None:
    for seats in (2, 3, 4):
        turns = [turn for number in range(GAMES) for turn in turns_of(seats, f"benchmark {number}")]
        mails, draws = (sum(column) / len(turns) for column in zip(*turns, strict=True))
        in_one = Counter(count for count, _ in turns)[1] / len(turns)
        excess = sum(count > 1 + drawn for count, drawn in turns)
        print(f"{seats} seats, {len(turns)} turns: {mails:.2f} mails and {draws:.2f} draws a turn")
        print(f"  {in_one:.0%} took one mail, and {excess} took one that no draw called for")


if __name__ == "__main__":
    main()
