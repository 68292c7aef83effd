"""Turn phrases into steps. What a player leaves out is filled in only if one thing fits."""

from collections.abc import Callable

from pbem.games import Ambiguous, Illegal, Unreadable
from pbem.games.takenoko import checks
from pbem.games.takenoko.cells import POND, edge, neighbours
from pbem.games.takenoko.components import CARDS, COLOURS, DECKS, IMPROVEMENTS, WEATHERS
from pbem.games.takenoko.garden import Plot
from pbem.games.takenoko.names import plot_words
from pbem.games.takenoko.objectives import is_met
from pbem.games.takenoko.reading.syntax import Phrase, is_step, known_words, read_line
from pbem.games.takenoko.state import State
from pbem.games.tuples import put
from pbem.i18n import N_
from pbem.wording import Step, all_of, one_of, sentences, worded

_HOW = worded(
    N_('Write one step a line: "%(one)s" and "%(other)s" are examples.'),
    one=Step("panda 7"),
    other=Step("objective plot"),
)
_THINGS = (
    "gardener",
    "panda",
    "channel",
    "irrigate",
    "water",
    "chip",
    "rain",
    "storm",
    "claim",
    "place",
    *IMPROVEMENTS,
)
_NEEDS = {
    "weather": (N_("That step needs one face of the die."), "weather sun"),
    "clouds": (N_("That step needs one kind of chip."), "clouds watershed"),
    "place": (N_("That step needs a colour and one free place."), "place green 8"),
    "plot": (
        N_("That step needs no more words, or else one free place and the plots you want, best first."),
        "plot 8 green-watershed pink any",
    ),
    "objective": (N_("That step needs one deck (plot, gardener or panda)."), "objective panda"),
    "channel": (N_("That step needs the two plots that the channel lies between."), "channel 1-2"),
    "irrigate": (N_("That step needs the two plots that the channel lies between."), "irrigate 1-2"),
    "chip": (N_("That step needs one kind of chip and one plot."), "chip enclosure 7"),
    "claim": (N_("That step needs a card's number."), "claim 2"),
}


def read(state: State, text: str) -> str:
    line = read_line(text.lower())
    if line.odd or len(line.phrases) != 1:
        hint = worded(N_("By %(word)s, did you mean %(meant)s?"), word=line.odd, meant=Step(line.meant))
        raise Unreadable(sentences(hint if line.meant and is_step(text) else None, _HOW))
    phrase = normalized(state, line.phrases[0])
    if phrase.verb != "place":
        checks.check_not_choosing(state)
    return _READERS.get(phrase.verb, _verb_only)(state, phrase)


def hints(state: State, text: str) -> list[str]:
    """Detect a possible step in talk: cell numbers, alone or with a word of the game, or a lone chip."""
    words = known_words(text)
    places = state.garden.free_places()
    cells = {POND, *state.garden.plots, *places, *(cell for place in places for cell in neighbours(place))}
    numbers = [word for word in words if word in map(str, cells)]
    things = [word for word in words if word in _THINGS]
    if numbers and (things or len(words) == len(numbers)):
        return [*things[:1], *numbers]
    return things if len(words) <= 2 and set(things) & set(IMPROVEMENTS) else []


def in_words(step: str) -> str:
    """Return a claim in words that read back as it, since no mail teaches the names that cards have."""
    verb, _, name = step.partition(" ")
    if verb != "claim" or name not in CARDS:
        return step
    deck, *words = name.split("-")
    if deck == "plot":
        return f"claim the {' and '.join(words[1:])} {words[0]}"
    if deck == "panda":
        return f"claim the {words[0]} panda card"
    if words[1] == "group":
        return f"claim the {words[0]} group"
    return f"claim the {words[0]} stalk with {CARDS[name].improvement or 'no improvement'}"


def picked(state: State, text: str) -> State | None:
    """Put the card that `text` claims by its number first in the hand, so that its twin is not taken."""
    (phrase,) = read_line(text.lower()).phrases
    if phrase.verb != "claim" or not phrase.numbers:
        return None
    number = phrase.numbers[0]
    if number == next(at for at, name in state.hand.items() if name == state.hand[number]):
        return None
    return state.changed(hands=put(state.hands, state.mover, {number: state.hand[number]} | state.hand))


def normalized(state: State, phrase: Phrase) -> Phrase:
    """Return the phrase with the verb that records use for it."""
    verb, words = phrase.verb, phrase.words
    if verb in WEATHERS and not words and (state.due == "weather" or verb in ("sun", "wind")):
        return Phrase("weather", [verb])
    if verb == "weather" and len(words) > 1 and words[0] in WEATHERS:
        return Phrase(words[0], words[1:])
    names_one_plot = len(phrase.among((*COLOURS, "any"))) == len(phrase.numbers) == 1 and words[0] in COLOURS
    if verb == "plot" and state.due == "place" and names_one_plot:  # "parcelle verte en 3"
        return Phrase("place", words)
    pieces = phrase.among(("channel", "chip", *IMPROVEMENTS))
    if verb == "place" and pieces and not phrase.among(COLOURS) and state.due != "place":
        return Phrase("channel" if pieces[0] == "channel" else "chip", words)
    if verb == "water":
        return Phrase("channel" if words and state.store.channels else "irrigate", words)
    if verb == "chip" and state.due in ("clouds", "weather") and not phrase.numbers:
        return Phrase("clouds", words)
    if verb == "draw" and words in ([], ["plot"]):
        raise Ambiguous(
            N_('Send "%(plots)s" to draw plots for the garden, or "%(card)s" to draw a plot card.'),
            plots=Step("plot"),
            card=Step("objective plot"),
        )
    return Phrase("objective", words) if verb == "draw" else phrase


def incomplete(phrase: Phrase) -> Ambiguous:
    needs, example = _NEEDS.get(
        phrase.verb, (N_("That step needs the number of one tile."), f"{phrase.verb} 7")
    )
    return Ambiguous(sentences(worded(needs), worded(N_('"%(step)s" is an example.'), step=Step(example))))


def _single(phrase: Phrase, found: list[str] | list[int]) -> str:
    if len(found) != 1:
        raise incomplete(phrase)
    return str(found[0])


def _verb_only(state: State, phrase: Phrase) -> str:
    if phrase.words not in ([], ["channel"]):
        raise Unreadable(_HOW)
    return phrase.verb


def _to_cell(state: State, phrase: Phrase) -> str:
    cells = phrase.numbers
    if (
        len(cells) == 2
        and phrase.verb in ("gardener", "panda")
        and cells[0] == getattr(state.garden, phrase.verb)
    ):
        cells = cells[1:]  # The player wrote something like "from 0 to 2".
    return f"{phrase.verb} {_single(phrase, cells)}"


def _choice_reader(choices: tuple[str, ...]) -> Callable[[State, Phrase], str]:
    def reader(state: State, phrase: Phrase) -> str:
        if phrase.numbers:
            raise incomplete(phrase)
        return f"{phrase.verb} {_single(phrase, phrase.among(choices))}"

    return reader


def _channel(state: State, phrase: Phrase) -> str:
    if len(phrase.numbers) != 2:
        raise incomplete(phrase)
    return "channel {}-{}".format(*edge(*phrase.numbers))


def _chip(state: State, phrase: Phrase) -> str:
    chips = phrase.among(IMPROVEMENTS) or list(dict.fromkeys(state.store.chips))
    return f"chip {_single(phrase, chips)} {_single(phrase, phrase.numbers)}"


def _place(state: State, phrase: Phrase) -> str:
    """Read a placement. If in doubt, an improvement before the cell is printed, and one after is a chip."""
    cell = _single(phrase, phrase.numbers)
    colours, named = phrase.among(COLOURS), phrase.among(IMPROVEMENTS)
    if len(colours) > 1 or len(named) > 2:
        raise incomplete(phrase)
    fitting = [name for name in dict.fromkeys(state.drawn) if Plot.named(name).colour in (colours or COLOURS)]
    plain = [name for name in fitting if Plot.named(name).takes_chip]
    printed = [name for name in fitting if Plot.named(name).improvement in named[:1]]
    chip = named[-1] if named else ""
    is_after_cell = bool(named) and phrase.words.index(chip) > phrase.words.index(cell)
    could_be_chip = plain and chip in state.store.chips
    if len(named) == 1 and printed and "chip" not in phrase.words and not (is_after_cell and could_be_chip):
        fitting, chip = printed, ""
    elif len(named) == 2:
        fitting = printed
    elif named or "none" in phrase.words or (colours and plain):
        fitting = plain
    if len(fitting) > 1:
        raise Ambiguous(
            N_("Please say what you put on %(cell)s: %(plots)s."),
            cell=cell,
            plots=one_of(map(plot_words, fitting)),
        )
    if not (fitting or colours):
        raise incomplete(phrase)
    name = fitting[0] if fitting else "-".join([*colours, *named[: len(named) - bool(chip)]])
    return f"place {name} {cell}{f' with {chip}' if chip else ''}"


def _claim(state: State, phrase: Phrase) -> str:
    words = [word for word in phrase.words if word not in ("objective", "with")]
    if phrase.numbers:
        number = int(_single(phrase, words))
        if number in state.just_claimed:
            raise Illegal(N_("You have claimed card %(number)s already."), number=str(number))
        if not (name := state.hand.get(number)):
            message = (
                N_("You have no card %(number)s, only %(numbers)s.")
                if state.hand
                else N_("You hold no cards.")
            )
            raise Illegal(message, number=number, numbers=all_of(state.hand))
        return f"claim {name}"
    if "-".join(words) in CARDS:
        return f"claim {'-'.join(words)}"
    fitting = [name for name in dict.fromkeys(state.hand.values()) if set(words) <= set(name.split("-"))]
    # "The green diamond" is the one that is all green, if the player holds it.
    fitting = [name for name in fitting if set(words) == set(name.split("-")[1:])] or fitting
    met = [name for name in fitting if is_met(CARDS[name], state.garden, state.store.eaten)]
    if not fitting:
        raise Illegal(checks.NO_SUCH_CARD)
    if len(met or fitting) > 1:
        raise Ambiguous(
            N_('More than one of your cards fits that; name one by its number, or send "%(step)s" instead.'),
            step=Step("claim all"),
        )
    return f"claim {(met or fitting)[0]}"


_READERS = {
    "weather": _choice_reader(WEATHERS),
    "clouds": _choice_reader(IMPROVEMENTS),
    "objective": _choice_reader(DECKS),
    **dict.fromkeys(("rain", "storm", "gardener", "panda"), _to_cell),
    "channel": _channel,
    "chip": _chip,
    "place": _place,
    "claim": _claim,
}
