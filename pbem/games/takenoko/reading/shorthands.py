"""Expand lines that stand for several steps, and so save the player a line or a whole mail."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.games import Refusal
from pbem.games.takenoko import checks, flow, legality
from pbem.games.takenoko.components import HAND_LIMIT, IMPROVEMENTS
from pbem.games.takenoko.reading.notation import incomplete, normalized, read
from pbem.games.takenoko.reading.syntax import Phrase, read_line
from pbem.games.takenoko.reading.wishes import Ranking, read_ranking
from pbem.games.takenoko.state import State, View

_AFTER_THE_DRAW = "?"
"""This prefix marks the placing half of `plot 8 green`. No step that a player writes starts with it."""


def expand(state: State, text: str) -> list[str] | None:
    line = read_line(text.lower().removeprefix(_AFTER_THE_DRAW))
    if line.odd or not line.phrases:
        return None
    if text.startswith(_AFTER_THE_DRAW):
        return _preferred(state, line.phrases[0])
    if len(line.phrases) > 1:
        return [str(phrase) for phrase in line.phrases]
    phrase = normalized(state, line.phrases[0])
    if phrase.verb == "place":
        return None
    checks.check_not_choosing(state)
    if phrase.verb in ("weather", "rain", "storm", "clouds"):
        return _for_weather(state, phrase)
    return _for_turn(state, phrase)


def autoclaims(state: State, coming: Sequence[str]) -> list[str]:
    """Return the claims that autoclaim should play before the texts in `coming`.

    A plot or gardener card is claimed at once, since the next step could spoil it, unless the player claims
    it later. A panda card waits for the turn's end, when the best set is known, or until a draw needs room.
    """
    phrases = [phrase for text in coming for phrase in read_line(text).phrases]
    claims = flow.claims(state)
    for phrase in (phrase for phrase in phrases if phrase.verb == "claim" and "all" not in phrase.words):
        for text in [f"claim {number}" for number in phrase.numbers] or [str(phrase)]:
            with suppress(Refusal, ValueError):
                claims.remove(read(state, text))
    following = phrases[0].verb if phrases else None
    is_ending = following == "end" or not (coming or state.due or legality.open_actions(state))
    needs_room = following in ("objective", "draw") and len(state.hand) >= HAND_LIMIT
    return [claim for claim in claims if is_ending or needs_room or not claim.startswith("claim panda")]


def _for_weather(state: State, phrase: Phrase) -> list[str] | None:
    if phrase.verb == "weather":
        # Naming the face that was rolled does no harm.
        return [] if phrase.words == [state.weather] else None
    if state.due == "weather":
        return [f"weather {phrase.verb}", str(phrase)]
    if phrase.verb == "clouds" and phrase.numbers:
        chips = " ".join(phrase.among(IMPROVEMENTS))
        return [f"clouds {chips}", str(Phrase("chip", phrase.words))]
    return None


def _for_turn(state: State, phrase: Phrase) -> list[str] | None:
    verb, numbers = phrase.verb, phrase.numbers
    if verb == "irrigate" and numbers:
        return ["irrigate", str(Phrase("channel", [str(number) for number in numbers]))]
    if verb == "channel" and len(numbers) > 2 and len(numbers) % 2 == 0:
        return [f"channel {one}-{other}" for one, other in zip(numbers[::2], numbers[1::2], strict=True)]
    if verb == "claim" and "all" in phrase.words:
        return flow.claims(state)
    if verb == "claim" and len(numbers) > 1:
        return [f"claim {number}" for number in numbers]
    if verb == "end" and (claims := flow.last_claims(state)):
        return [*claims, "end"]
    if verb == "plot" and phrase.words:
        _check_before_drawing(state, phrase)
        return ["plot", f"{_AFTER_THE_DRAW}{phrase}"]
    return None


def _check_before_drawing(state: State, phrase: Phrase) -> None:
    """Check the whole shorthand before the draw, while a mistake can still be rolled back."""
    if not (ranking := read_ranking(phrase, state.store.chips)):
        raise incomplete(phrase)
    checks.check_action(state, "plot")
    checks.check_place(state.garden, ranking.cell)
    if ranking.chip:
        checks.check_stored(state, ranking.chip)


def _preferred(state: State, phrase: Phrase) -> list[str]:
    """Return the placement that the ranked list chooses, or else nothing, so that the player is asked."""
    ranking = read_ranking(phrase, state.store.chips)
    return [step] if ranking and (step := ranking.step(state.drawn)) else []


def unplaced(view: View, written: Sequence[str], played: Sequence[str]) -> Ranking | None:
    """Return the ranked list that drew the reader's plots and could not choose one, if there was one.

    A list that did choose is not to blame if a later step was refused, and the placement rolled back.
    """
    draws = [
        phrase for text in written for phrase in read_line(text.lower()).phrases if phrase.verb == "plot"
    ]
    last = draws[: played.count("plot")][-1:]
    ranking = read_ranking(last[0], view.store.chips) if last else None
    return ranking if ranking and not ranking.step(view.drawn) else None
