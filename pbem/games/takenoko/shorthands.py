"""Expand lines that stand for several steps, and so save the player a line or a whole mail."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pbem.games import Refusal
from pbem.games.takenoko import flow, legality
from pbem.games.takenoko.components import COLOURS, HAND_LIMIT, IMPROVEMENTS
from pbem.games.takenoko.garden import Plot
from pbem.games.takenoko.notation import incomplete, normalized, read
from pbem.games.takenoko.state import State
from pbem.games.takenoko.syntax import Phrase, read_line

_AFTER_THE_DRAW = "?"
"""This prefix marks the placing half of `plot 8 green`. No step that a player writes starts with it."""


class Unplaced(NamedTuple):
    cell: int
    colours: Sequence[str]
    fitting: Sequence[str]
    """These sorts of the wanted colour were drawn: none, several, or one that has no room for the chip."""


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
    legality.check_not_choosing(state)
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
    if len(phrase.numbers) != 1 or len(phrase.among(IMPROVEMENTS)) > 1:
        raise incomplete(phrase)
    legality.check_action(state, "plot")
    legality.check_place(state.garden, phrase.numbers[0])
    for chip in phrase.among(IMPROVEMENTS):
        if phrase.words[-2:] != ["with", chip] and phrase.words[-2:] != [chip, "chip"]:
            raise incomplete(phrase)
        legality.check_stored(state, chip)


def _preferred(state: State, phrase: Phrase) -> list[str]:
    """Return the placement if just one sort of plot fits, or else nothing, so that the player is asked."""
    chip = "".join(f" with {each}" for each in phrase.among(IMPROVEMENTS))
    names = _fitting(state.drawn, phrase)
    is_clear = len(names) == 1 and (not chip or Plot.named(names[0]).takes_chip)
    return [f"place {names[0]} {phrase.numbers[0]}{chip}"] if is_clear else []


def _fitting(drawn: Sequence[str], phrase: Phrase) -> list[str]:
    """List the drawn sorts of plot that have the first of the phrase's colours to come up."""
    for wanted in [[colour] for colour in phrase.among(COLOURS)] or [list(COLOURS)]:
        if names := [name for name in dict.fromkeys(drawn) if Plot.named(name).colour in wanted]:
            return names
    return []


def unplaced(drawn: Sequence[str], written: Sequence[str], played: Sequence[str]) -> Unplaced | None:
    """Describe the shorthand that drew these plots and could not choose one, or return None if none did."""
    draws = [
        phrase for text in written for phrase in read_line(text.lower()).phrases if phrase.verb == "plot"
    ]
    last = draws[: played.count("plot")][-1:]
    if not (last and last[0].numbers):
        return None
    return Unplaced(last[0].numbers[0], last[0].among(COLOURS), _fitting(drawn, last[0]))
