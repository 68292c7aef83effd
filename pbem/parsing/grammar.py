"""Read a message's own lines as orders. All other lines are kept as remarks, to be weighed later."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from pbem.parsing import hedges
from pbem.parsing.arguments import with_name_as_written
from pbem.parsing.chat import may_be_speech, read_speech, with_speech_whole
from pbem.parsing.lines import (
    LONGEST_ORDER,
    bare_words,
    ends_in_step,
    is_signed,
    near_verb,
    read_casual_steps,
    read_line,
)
from pbem.parsing.new_game import names_a_game, read_new_game
from pbem.parsing.normalize import plain
from pbem.parsing.verbs import CHANGES_POSITION, MOST_ORDERS, MOST_TALK, SPEECH, Order, Verb
from pbem.parsing.vocabulary import Fault, Found, Vocabulary

_MOST_REMARKS, _MOST_CHARACTERS = 100, 8000
"""No more of the other lines is weighed. A move beside more is asked about."""
_CUT_WORD = re.compile("[a-z]-")  # A client has wrapped a line of ours at a hyphen.
_NO_WORD = re.compile(r"(?<![!-~])[!-~]{200,}")  # This is a key or a tracking link, and says nothing.


class Remark(NamedTuple):
    """A line that holds no order."""

    written: str
    orders_above: int = 0
    is_courtesy: bool = False
    is_signed: bool = False
    """It stands in a paragraph that has the sender's name alone on a line, at or below that name."""
    opens_paragraph: bool = False
    is_first_line: bool = False


@dataclass
class Reading:
    orders: list[Order] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    is_cut_short: bool = False
    """There were more remarks, or longer ones, than are kept."""
    fault: Fault | None = None
    typo: str = ""
    """These words were mended into one of the orders."""
    first_talk: str = ""
    first_words: str = ""
    """The first line that was neither order nor courtesy, as it was written and without its courtesy."""
    games_mentioned: set[int] = field(default_factory=set)
    """The games whose numbers stand alone on a line."""
    is_over_limit: bool = False
    lines: list[str] = field(default_factory=list)
    """All the lines that were read, as they were written."""
    asks_for_preview: bool = False
    """No order could be read, but a line asks for a preview."""
    may_cancel: bool = False
    """The word for `undo` also cancels, as "annuler" does. Beside a move it is read as a retraction."""


class _Line(NamedTuple):
    written: str
    plain: str
    found: list[Found] | None
    in_signature: bool
    blanks_above: int = 0


def read_orders(lines: Iterable[str], vocabulary: Vocabulary, *, mends_typos: bool = False) -> Reading:
    """Read the lines. A mistyped order is a fault, unless it may be mended and noted as a typo."""
    lines = list(lines)
    reading = _read_orders(lines, vocabulary, mends_typos)
    if reading.may_cancel and any(order.verb in CHANGES_POSITION for order in reading.orders):
        reading = _read_orders(lines, vocabulary, mends_typos, has_move=True)
    reading.lines = lines
    if not reading.orders:
        starts = (plain(line[:LONGEST_ORDER]) for line in lines[:_MOST_REMARKS])
        reading.asks_for_preview = any(hedges.manner_asked(each) is Verb.PREVIEW for each in starts)
    return reading


def _read_orders(
    lines: list[str], vocabulary: Vocabulary, mends_typos: bool, has_move: bool = False
) -> Reading:
    reader = _Reader()
    for line in _read_lines(lines, vocabulary):
        may_cancel = Verb.UNDO in _verbs_in(line) and hedges.retracts(line.plain)
        reader.reading.may_cancel |= may_cancel
        if reader.may_be_in_footer(line, vocabulary) or reader.may_correct(line) or (may_cancel and has_move):
            line = line._replace(found=None)
        if fault := reader.take(reader.mended(line, vocabulary) if mends_typos else line):
            return Reading(fault=fault)
    reading = reader.reading
    if any(not _is_faint(order, vocabulary) for order in reading.orders):
        reading = _without(reading, [_is_faint(order, vocabulary) for order in reading.orders])
    if has_too_much_talk(reading.orders):
        return Reading(fault=Fault("too_much_talk"))
    if reader.follows_talk:  # It may be a footer's "Unsubscribe", or "Stop! You are too good".
        reading.orders = [replace(o, is_sure=False) if o.verb is Verb.STOP else o for o in reading.orders]
    reading.first_words = bare_words(reading.first_talk, vocabulary)
    if not reading.orders and (guess := near_verb(reading.first_words, vocabulary)):
        reading.fault = Fault("typo", reading.first_words, guess)
    return reading


def _verbs_in(line: _Line) -> list[Verb]:
    return [each.verb for each in line.found or () if isinstance(each, Order)]


def has_too_much_talk(orders: list[Order]) -> bool:
    return any(sum(len(order.text) for order in orders if order.verb is verb) > MOST_TALK for verb in SPEECH)


def _without(reading: Reading, is_dropped: list[bool]) -> Reading:
    """Drop some orders, and count again the orders above each remark."""
    orders = [order for order, dropped in zip(reading.orders, is_dropped, strict=True) if not dropped]
    remarks = [r._replace(orders_above=is_dropped[: r.orders_above].count(False)) for r in reading.remarks]
    return replace(reading, orders=orders, remarks=remarks)


def is_order(line: str, vocabulary: Vocabulary) -> bool:
    """Return whether a message of this one line would hold an order. It is asked of every line we write."""
    text = plain(line)
    could_be = may_be_speech(text) or read_line(text, vocabulary)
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
    def __init__(self) -> None:
        self.reading = Reading()
        self.follows_talk = False
        self._game: int | None = None
        self._is_at_top = True
        self._has_stars = False
        self._room = _MOST_CHARACTERS
        self._kept: set[str] = set()

    def may_be_in_footer(self, line: _Line, vocabulary: Vocabulary) -> bool:
        """Return whether the line is a common word such as "Events", below a signature or a mail's point."""
        found = [each for each in line.found or () if isinstance(each, Order)]
        if not found or not all(vocabulary.syntax[o.verb].is_common_word and not o.text for o in found):
            return False
        talk = [each for each in self.reading.remarks if not each.is_courtesy]
        is_signed = any(each.is_signed for each in self.reading.remarks)
        return is_signed or len(talk) > 1 or bool(talk and self.reading.orders)

    def may_correct(self, line: _Line) -> bool:
        """Return whether steps may replace the ones before them, as "*plot" and "sorry, plot" do."""
        if set(verbs := _verbs_in(line)) != {Verb.STEP}:
            return False
        words = line.plain.replace("*", "") if self._has_stars else line.plain
        if any(order.verb is Verb.STEP for order in self.reading.orders):
            return hedges.corrects(words)
        self._has_stars = "*" in line.plain  # They are bullets or bold type, and no mark of a correction.
        return len(verbs) > 1 and hedges.corrects(" ".join(re.split("[,;.!]+", words)[1:-1]).replace("*", ""))

    def mended(self, line: _Line, vocabulary: Vocabulary) -> _Line:
        found: list[Found] = []
        for each in line.found or ():
            if (
                isinstance(each, Fault)
                and each.cause == "typo"
                and (meant := read_line(each.guess, vocabulary))
            ):
                self.reading.typo = each.words
                found += [with_name_as_written(o, line.written) if isinstance(o, Order) else o for o in meant]
            else:
                found.append(each)
        return line._replace(found=found) if found else line

    def take(self, line: _Line) -> Fault | None:
        if not line.found:
            self._keep_remark(line)
        self._is_at_top = False
        for each in line.found or ():
            if fault := self._take_found(each):
                return fault
        return None

    def _keep_remark(self, line: _Line) -> None:
        reading, is_courtesy = self.reading, line.found is not None
        if not is_courtesy:
            reading.first_talk = reading.first_talk or line.written
        written = _NO_WORD.sub("", line.written)
        has_room = len(reading.remarks) < _MOST_REMARKS and self._room > 0
        if has_room or not (is_courtesy or written in self._kept):
            reading.is_cut_short |= not has_room or len(written) > self._room
        if has_room:
            written = written[: self._room]
            self._room -= len(written)
            self._kept.add(written)
            reading.remarks.append(
                Remark(
                    written,
                    len(reading.orders),
                    is_courtesy,
                    is_signed=line.in_signature,
                    opens_paragraph=self._is_at_top or line.blanks_above > 0,
                    is_first_line=self._is_at_top and not line.blanks_above,
                )
            )

    def _take_found(self, found: Found) -> Fault | None:
        if isinstance(found, Fault):
            return found
        if isinstance(found, int):
            self._game = found
            self.reading.games_mentioned.add(found)
            return None
        self.follows_talk |= bool(self.reading.first_talk)
        self.reading.orders.append(found if found.game is not None else replace(found, game=self._game))
        return Fault("too_many_orders") if len(self.reading.orders) > MOST_ORDERS else None


def _read_lines(lines: Iterable[str], vocabulary: Vocabulary) -> Iterator[_Line]:
    """Yield each line that is not blank. A signature is talk to the end of its paragraph.

    Roundcube opens a signature with three hyphens, but people type those above an order too.
    """

    @lru_cache(maxsize=20_000)  # A hostile megabyte of very short lines must repeat itself.
    def read(
        written: str, below_a_step: bool, is_first: bool = False
    ) -> tuple[str, list[Found] | None, bool]:
        line = plain(written)
        found = read_speech(written, vocabulary) if may_be_speech(line) else None
        found = found or read_line(line, vocabulary, below_a_step=below_a_step)
        if found is None:
            found = read_casual_steps(line, vocabulary, is_first=is_first)
        if found:
            found = [
                with_name_as_written(each, written) if isinstance(each, Order) else each for each in found
            ]
        return line, found, is_signed(line, vocabulary)

    talk_above, in_signature, below_a_step, blanks, is_below_rule = "", False, False, 0, False
    is_first = True
    for written in with_speech_whole(
        lines, lambda each: read(each, False)[1], lambda each: read(each, False)[2]
    ):
        if isinstance(written, Fault):
            yield _Line("", "", [written], in_signature)
            continue
        line, found, signed = read(written, below_a_step, is_first)
        is_first &= found == []
        in_signature = bool(line) and (in_signature or signed or (is_below_rule and not found))
        is_below_rule = line == "---"
        found = [] if is_below_rule else found
        is_cut = bool(_CUT_WORD.search(line[-2:]) or _CUT_WORD.search(talk_above[-2:]))
        if found and (in_signature or is_cut or hedges.runs_on(talk_above[-LONGEST_ORDER:])):
            found = None
        talk_above = line if found is None else ""
        if not written.strip():
            blanks += 1
            continue
        below_a_step = ends_in_step(found) if line else below_a_step
        yield _Line(written, line, found, in_signature, blanks)
        blanks = 0
