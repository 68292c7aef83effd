"""Detecting corrections and doubts near an order. They can block an order, but never cause one.

The one exception is a yes to an invitation.
"""

import re
from collections.abc import Callable, Sequence

from pbem.games.position import Position
from pbem.parsing.normalize import plain, unpunctuated, without_courtesy_first, without_preamble
from pbem.parsing.verbs import Verb
from pbem.spelling import one_slip

_HEDGE = re.compile(
    r"""n't\b | \b(?: not|dont|wont|cant|cannot|never|if|or|maybe|perhaps|might|should|would|could|i'd|whether
      | why|what|how|than|about|avoid|except|unless|considered|considering|thinking|thought|nearly|almost
      | you\ (?:took|played) | was\ going | told\ me | your\ last )\b""",
    re.VERBOSE,
)
_DANGLING = re.compile(
    r"""(?: n't | \b(?: not|never|if|or|maybe|perhaps|than|about|of|on|at|to|with|for|is|was|be|i|the
      | should|would|could|might|will|want|avoid|except|choose|took|tak(?:e|ing)|type|write|send|allowed
      | (?:play|try|pick|answer|reply|consider)(?:ed|ing)? | last\ move ) ) :?$""",
    re.VERBOSE,
)
_OPEN_ENDED = re.compile(
    r"(?:,|\w(?:ed|ing)|\b(?:and|but|then|after|before|in|by|from|like|as|a|that|your|my|just|only|even|been"
    r"|saw|sees?|seen|miss|left|gave|had|have|got|need|takes|plays|taken|me|namely|cell|tile))$"
)
_GLADLY = re.compile(r"(?:(?:i )?accept|yes|sure|i'm in|i am in|count me in|let's play)(?:[,.!]| -|$)")
_RESERVATION = re.compile(r"\?|\b(?:no|not|but|if|later|maybe|unless|as|call me)\b|n't\b(?! wait)")
_COMMITS = re.compile(r"\b(?:my (?:next )?move is|i(?:'ll| will) (?:play|take|try|go with)):?$")
_ABOUT_IT = re.compile(
    r"\b(?:is|would|can|what|does|may)\b.*\b(?:this|that|it)\b.*\b(?:legal|allowed|valid|do|mean|work)\b.*\?"
    r"|\bwhat (?:happens|if)\b.*\?"
)
_LOOKS_BACK = re.compile(r"\b(?:for|liked|in) (?:the|that|my) preview|preview (?:looks?|looked|was|showed)\b")
_KEEP_OPEN = re.compile(
    r"\bhold (?:please|(?:my|the|this) turn)|\b(?:don't|do not) (?:end|finish)\b|\bturn open\b"
)
_FOR_LATER = re.compile(r"^(?:if|when|unless|(?:for |my )?(?:next (?:turn|time|round)|later|plan))\b.*:$")
_RETRACTION = re.compile(
    r"""\b(?: (?:ignore|cancel|disregard|forget|undo|not)\ (?:that|it|the\ above)(?:\ one|\ move)?$
      | scratch\ that | take\ (?:that|it)\ back | never\ ?mind$ | kidding | joking | changed\ my\ mind
      | no\ wait | wait\ no | actually\ no | maybe\ not$ | on\ second\ thought | wrong\ (?:game|move)
      | not\ (?:yet|final|my\ move)$
      | (?:don't|do\ not)\ (?:(?:play|move|do)\ (?:this|that|it|yet)|resign)\b )
      | ^(?: (?:or\ )?(?:no|nope|not) | wait | jk | hold\ on | please\ ignore )$""",
    re.VERBOSE,
)
_CORRECTION = re.compile(
    r"^(?:actually|no|not|nope|wait|oops|whoops|or|rather|correction|edit|better|maybe|hm+)\b"
    r"|\b(?:instead$|i meant?|make (?:that|it)|change (?:that|it|to|my)|should (?:be|have been|read))\b"
)
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_ABOUT_THEIRS = re.compile(r"\byour (?!turn|move|go)")


def stray_step(position: Position, seat: int, steps: Sequence[str], talk: Sequence[str]) -> str | None:
    """Return the first sentence of talk that hints at a step which is not among `steps`.

    Passing over such a sentence would play half a turn, and perhaps end it.
    """
    # A hint may lack the number that its word has in the step.
    known = [{form for w in re.split("[ -]", step) for form in (w, w.rstrip("0123456789"))} for step in steps]
    for sentence in (each for line in talk for each in _SENTENCE_END.split(line)):
        text = unpunctuated(plain(sentence).replace("?", " "))
        hints = () if _ABOUT_THEIRS.search(text) else position.rules.hints(position.state, seat, text)
        if hints and not any(words.issuperset(hints) for words in known):
            return sentence
    return None


def runs_on(line: str) -> bool:
    """Return whether a line of talk breaks off in mid-doubt, like "I would never play" above "b3"."""
    if _COMMITS.search(line) and not re.search(r"\b(?:if|whether|maybe|perhaps|don't think)\b", line):
        return False
    return bool(_FOR_LATER.search(line) or (_DANGLING.search(line) and _HEDGE.search(line)))


def may_go_on(line: str) -> bool:
    """Return whether the last sentence of a line could take a step as its next word."""
    sentence = re.split(r"[.!?] ", line)[-1]
    return bool(_DANGLING.search(sentence) or _HEDGE.search(sentence) or _OPEN_ENDED.search(sentence))


def asks_about_it(line: str) -> bool:
    """Detect a line like "Is this legal?", which makes the order next to it a question too."""
    return "?" in line and bool(_ABOUT_IT.search(line))


def manner_asked(line: str) -> Verb | None:
    """Detect a line like "just a preview, please", next to which no step may simply be played."""
    words = unpunctuated(_LOOKS_BACK.sub("", line).replace("?", " ")).split()
    if any(word == "preview" or (word[0] == "p" and one_slip(word, "preview")) for word in words):
        return Verb.PREVIEW
    if words[:1] == [Verb.AUTO] and len(words) <= 3:
        return Verb.AUTO
    return Verb.HOLD if _KEEP_OPEN.search(line) else None


def takes_back(line: str, is_step: Callable[[str], bool]) -> bool:
    """Return whether a line of talk below an order withdraws it, or offers a move in its place."""
    text = unpunctuated(line.replace("?", " "))
    if _RETRACTION.search(text) or asks_about_it(line):
        return True
    if not _CORRECTION.search(text):
        return False
    words = text.split()
    return any(is_step(" ".join(words[at : at + size])) for at in range(len(words)) for size in (1, 2, 3))


def answer_to_invitation(lines: Sequence[str]) -> Verb | None:
    """Read an answer like "Sure, I'm in! See you soon", since a newcomer does not know our orders yet."""
    texts = [without_preamble(plain(line)) for line in lines[:6]]
    first = next((text for text in map(without_courtesy_first, texts) if text), "")
    if _GLADLY.match(first) and not any(_RESERVATION.search(text) for text in texts):
        return Verb.ACCEPT
    return Verb.DECLINE if re.match(r"(?:i )?decline\b(?!.*\?)", first) else None
