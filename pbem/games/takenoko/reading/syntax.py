"""Group the words of a line into phrases of one verb each. This needs no position."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from pbem.games.takenoko.components import COLOURS, DECKS, IMPROVEMENTS, WEATHERS
from pbem.spelling import one_slip

_VERBS = frozenset(
    (*WEATHERS, *DECKS, *"weather skip place irrigate water objective draw channel chip claim end".split())
)
_DETAILS = frozenset(
    (*COLOURS, *IMPROVEMENTS, *"line bend triangle diamond group mixed none all any with".split())
)
_SPELLINGS = {
    **{word: word for word in _VERBS | _DETAILS},
    **{f"{word}s": word for word in ("objective", "channel", "chip", *COLOURS)},
    **{colour[0]: colour for colour in COLOURS},
    "fertiliser": "fertilizer",
    "fence": "enclosure",
    "improvement": "chip",
    "plain": "none",
    "gardner": "gardener",
    "farmer": "gardener",
    "irrigation": "irrigate",
    "canal": "channel",
    "cloud": "clouds",
    "lightning": "storm",
    "card": "objective",
    "cards": "objective",
    "plots": "plot",
    "pond": "0",
    "done": "end",
    "pass": "end",
    "everything": "all",
    "anything": "any",
    "whatever": "any",
    "stalk": "gardener",
}
_FILLERS = frozenset(
    "a an the my to on onto at in and then or else otherwise between @".split()
    + "move moves go goes from it put lay use play cell tile number action".split()
)
_REWRITES = (
    (re.compile(rf"\b({'|'.join(COLOURS)})-plain\b"), r"plain \1"),
    (re.compile(rf"^plain (?=(?:{'|'.join(COLOURS)})\b)"), "place plain "),
    (re.compile(r"\bany(?: other)?(?: colou?r| sort)?\b"), "any"),
    (re.compile(r"(?<=[a-z])(?=[0-9])|[-#]"), " "),
    (re.compile(r"\b0+(?=[0-9])"), ""),
    (re.compile(r"^(?:i'll|i will|i) "), ""),
    (re.compile(r"\b(?:end|finish)(?: of)?(?: my| the)? turn\b"), "end"),
    (re.compile(r"\b(?:skip|decline|no)(?: the)? (?:weather|rain|storm|clouds)\b"), "skip"),
    (
        re.compile(
            r"\b(?:choose|pick|take)(?: the)? (?=sun|wind|rain|storm|clouds|enclosure|fertili|watershed)"
        ),
        "",
    ),
    (re.compile(r"\b(?:take|get)(?: an?)? (?:irrigation )?(?:channel|canal|irrigation)\b"), "irrigate"),
    (re.compile(r"\bdraw (?:3 |three )?plots\b"), "plot"),
    (
        re.compile(r"^(?:(?:draw|take)(?: an?)? )?(plot|gardener|panda) (?:card|objective)(?: card)?\b"),
        r"objective \1",
    ),
    (
        re.compile(r"\b(?:draw|take)(?: an?)? (plot|gardener|panda) (?:card|objective)(?: card)?\b"),
        r"objective \1",
    ),
    (re.compile(r"\bdraw(?: an?)? (?:objective(?: card)?|card)\b"), "objective"),
    (re.compile(r"\bno improvement\b"), "none"),
    (re.compile(r"\b(?:panda|gardener) (?:to|on|onto) plot\b"), lambda match: match[0].removesuffix("plot")),
)
# After each key, the listed verbs count as plain words, until the key's phrase is complete.
_SERVES = {
    "weather": WEATHERS,
    "objective": (*DECKS, "objective"),
    "draw": DECKS,
    "claim": (*DECKS, "objective"),
    "place": ("plot", "channel", "chip"),
    "storm": ("panda", "plot"),
    "rain": ("plot",),
    "irrigate": ("channel",),
    "chip": ("plot",),
}
_TAKES_DETAILS = ("place", "plot", "claim", "chip", "clouds", "weather")
_NEEDS_NOTHING = ("plot", "irrigate", "skip", "end", "sun", "wind")


@dataclass
class Phrase:
    verb: str
    words: list[str] = field(default_factory=list)
    """The words are in their standard spelling, in the order written."""

    def __str__(self) -> str:
        return " ".join([self.verb, *self.words])

    @property
    def numbers(self) -> list[int]:
        return [int(word) for word in self.words if word.isdigit()]

    def among(self, wanted: tuple[str, ...]) -> list[str]:
        return [word for word in self.words if word in wanted]

    def takes(self, word: str) -> bool:
        if word == "chip" and self.among(IMPROVEMENTS):
            return self.words[-1] in IMPROVEMENTS
        if word in _VERBS:
            decks = () if word == "objective" else DECKS
            is_complete = self.numbers or self.among(("all", *WEATHERS, *decks))
            return word in _SERVES.get(self.verb, ()) and not is_complete
        return word.isdigit() or self.verb in _TAKES_DETAILS


@dataclass(frozen=True)
class Line:
    phrases: tuple[Phrase, ...] = ()
    odd: str = ""
    """This is a word that the game does not know."""
    meant: str = ""


def known_words(text: str) -> list[str]:
    """List the words of `text` without fillers. Words of the game get their standard spelling."""
    return [_SPELLINGS.get(word, word) for word in _written_words(text)]


def _written_words(text: str) -> list[str]:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return [word for word in text.split() if word not in _FILLERS]


@lru_cache(maxsize=1024)
def read_line(text: str) -> Line:
    phrases: list[Phrase] = []
    odd = meant = ""
    for written in _written_words(text):
        word = written if re.fullmatch("[0-9]{1,3}", written) else _SPELLINGS.get(written)
        if word is None:
            if odd or not (word := _meant_by(written)):
                return Line(odd=odd or written)
            odd, meant = written, word
        if phrases and phrases[-1].takes(word):
            phrases[-1].words.append(word)
        elif word in _VERBS:
            phrases.append(Phrase(word))
        elif written in COLOURS or word in IMPROVEMENTS:
            phrases.append(Phrase("place" if word in COLOURS else "chip", [word]))
        else:
            return Line(odd=written)
    return Line(tuple(phrases), odd, meant)


@lru_cache(maxsize=1024)
def _meant_by(slip: str) -> str | None:
    near = (word for known, word in _SPELLINGS.items() if len(known) > 3 and one_slip(slip, known))
    return next(near, None)


def _offers_a_choice(text: str) -> bool:
    """Return whether a step follows "or" or "between". Within a step, they rank wishes and name a channel."""
    for match in re.finditer(r"\b(?:or|else|otherwise|between)\b", text):
        before = text[: match.start()]
        with_next = " ".join([before, *known_words(text[match.end() :])[:1]])
        if len(read_line(with_next).phrases) > len(read_line(before).phrases):
            return True
    return False


def is_step(text: str) -> bool:
    line = read_line(text)
    if not line.phrases or _offers_a_choice(text):
        return False
    first = line.phrases[0]
    has_number = any(phrase.numbers for phrase in line.phrases)
    if line.odd:
        return has_number or len(line.meant) > 6 or bool(first.words and first.verb in ("objective", "claim"))
    # A verb by itself counts as a step, but "the panda" and "pink" are talk.
    is_whole = first.verb in _NEEDS_NOTHING or "draw" in text or (first.words and first.verb != "place")
    return has_number or (bool(is_whole) and not text.startswith(("the ", "a ", "my "))) or text in _VERBS
