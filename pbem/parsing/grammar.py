"""Reading a message's own lines as orders. Talk is passed over, unless it puts an order in doubt."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from pbem.parsing import hedges
from pbem.parsing.arguments import with_name_as_written
from pbem.parsing.chat import read_speech, with_speech_whole
from pbem.parsing.lines import LONGEST_ORDER, bare_words, ends_in_step, is_signed, near_verb, read_line
from pbem.parsing.new_game import names_a_game, read_new_game
from pbem.parsing.normalize import plain
from pbem.parsing.verbs import MOST_ORDERS, MOST_TALK, SPEECH, Order, Verb
from pbem.parsing.vocabulary import Fault, Found, Vocabulary

_WATCHED_LINES = 40
"""So many lines below an order are searched for second thoughts."""
_MOST_TALK, _LONGEST_TALK = 60, 1000


@dataclass
class Reading:
    orders: list[Order] = field(default_factory=list)
    fault: Fault | None = None
    first_talk: str = ""
    first_words: str = ""
    """The first line that was passed over, as it was written and without its courtesy."""
    talk: list[str] = field(default_factory=list)
    """The lines that were passed over, in case one was meant as a step."""
    games_mentioned: set[int] = field(default_factory=set)
    """The games whose numbers occur, other than plainly in front of an order."""
    is_over_limit: bool = False


class _Line(NamedTuple):
    written: str
    plain: str
    found: list[Found] | None
    in_signature: bool


def read_orders(lines: Iterable[str], vocabulary: Vocabulary) -> Reading:
    reader = _Reader(vocabulary)
    for line in _read_lines(lines, vocabulary):
        if fault := reader.take(line):
            return Reading(fault=fault)
    reading = reader.reading
    reading.orders = [order for order in reading.orders if not _is_faint(order, vocabulary)] or reading.orders
    verbs = {order.verb for order in reading.orders}
    if any(
        sum(len(order.text) for order in reading.orders if order.verb is verb) > MOST_TALK for verb in SPEECH
    ):
        return Reading(fault=Fault("too_much_talk"))
    for written in reading.talk if Verb.STEP in verbs and Verb.PREVIEW not in verbs else ():
        if hedges.manner_asked(plain(written)) not in (None, *verbs):
            return Reading(fault=Fault("doubt", written))
    if reader.follows_talk:  # It may be a footer's "Unsubscribe", or "Stop! You are too good".
        reading.orders = [replace(o, is_sure=False) if o.verb is Verb.STOP else o for o in reading.orders]
    reading.first_words = bare_words(reading.first_talk, vocabulary)
    if not reading.orders and (guess := near_verb(reading.first_words, vocabulary)):
        reading.fault = Fault("typo", reading.first_talk, guess)
    return reading


def is_order(line: str, vocabulary: Vocabulary) -> bool:
    """Return whether a message of this one line would hold an order. It is asked of every line we write."""
    text = plain(line)
    could_be = "say" in text or "note" in text or read_line(text, vocabulary)
    return bool(could_be and read_orders([line], vocabulary).orders)


def _is_faint(order: Order, vocabulary: Vocabulary) -> bool:
    """Return whether the order could be a signature's "Challenge Manager". Then it counts only if alone."""
    if order.verb in (Verb.CHALLENGE, Verb.OPEN):
        wanted = read_new_game(order.text, vocabulary.rules)
        return not (names_a_game(wanted, vocabulary.rules) or "@" in order.text or wanted.options)
    if order.verb in (Verb.JOIN, Verb.WATCH):
        return order.game is None
    return order.verb is Verb.ADDRESS and "@" not in order.text


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.reading = Reading()
        self.follows_talk = False
        self._is_step, self._syntax = vocabulary.is_step, vocabulary.syntax
        leads = "|".join(("game", *map(re.escape, vocabulary.rules)))
        self._game_in_talk = re.compile(rf"(?:# ?|^(?:{leads}) |\bgame )([0-9]{{1,9}})\b")
        self._game: int | None = None
        self._to_watch = 0
        self._question = ""

    def take(self, line: _Line) -> Fault | None:
        is_short = len(line.plain) <= LONGEST_ORDER
        if self._to_watch and (not line.found or line.found == [Order(Verb.NO)]):
            self._to_watch -= 1
            if is_short and hedges.takes_back(line.plain, self._is_step):
                return Fault("doubt", line.written)
        if line.found is None:
            self.reading.first_talk = self.reading.first_talk or line.written
            if len(self.reading.talk) < _MOST_TALK and not line.in_signature:
                self.reading.talk.append(line.written[:_LONGEST_TALK])
            self.reading.games_mentioned.update(map(int, self._game_in_talk.findall(line.plain)))
            self._question = line.written if is_short and hedges.asks_about_it(line.plain) else ""
        for each in line.found or ():
            if fault := self._take_found(each):
                return fault
        return None

    def _take_found(self, found: Found) -> Fault | None:
        if isinstance(found, Fault):
            return found
        if isinstance(found, int):
            self._game = found
            self.reading.games_mentioned.add(found)
            return None
        if not (self._syntax[found.verb].only_asks or found.verb in (*SPEECH, Verb.NO)):
            if self._question:
                return Fault("doubt", self._question)
            self._to_watch = _WATCHED_LINES
        self.follows_talk |= bool(self.reading.first_talk)
        self.reading.orders.append(found if found.game is not None else replace(found, game=self._game))
        return Fault("too_many_orders") if len(self.reading.orders) > MOST_ORDERS else None


def _read_lines(lines: Iterable[str], vocabulary: Vocabulary) -> Iterator[_Line]:
    """Yield each line that is not blank. A signature is talk to the end of its paragraph."""

    @lru_cache(maxsize=20_000)  # A hostile megabyte of very short lines must repeat itself.
    def read(written: str, below_a_step: bool) -> tuple[str, list[Found] | None, bool]:
        line = plain(written)
        found = read_speech(written, vocabulary) if "say" in line or "note" in line else None
        found = found or read_line(line, vocabulary, below_a_step=below_a_step)
        if found:
            found = [
                with_name_as_written(each, written) if isinstance(each, Order) else each for each in found
            ]
        return line, found, is_signed(line, vocabulary)

    talk_above, in_signature, below_a_step = "", False, False
    for written in with_speech_whole(
        lines, lambda each: read(each, False)[1], lambda each: read(each, False)[2]
    ):
        if isinstance(written, Fault):
            yield _Line("", "", [written], in_signature)
            continue
        line, found, signed = read(written, below_a_step)
        in_signature = bool(line) and (in_signature or signed)
        if found and (in_signature or hedges.runs_on(talk_above[-LONGEST_ORDER:])):
            found = None
        talk_above = line if found is None else ""
        if line:
            below_a_step = ends_in_step(found)
            yield _Line(written, line, found, in_signature)
