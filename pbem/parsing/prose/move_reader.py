"""Weigh a move against the words around it, and guess the move in a message that has no clear one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from pbem.games import Ambiguous, Illegal, Incomplete, Refusal
from pbem.games.position import Position
from pbem.games.turns import TooManySteps
from pbem.parsing import hedges
from pbem.parsing.language_files import pattern
from pbem.parsing.normalize import plain, unpunctuated
from pbem.parsing.prose import classifier
from pbem.parsing.prose.asides import Aside
from pbem.parsing.prose.courtesy import WORD
from pbem.parsing.prose.doubts import DOUBT_CUT, around_order, is_doubtful
from pbem.parsing.prose.game_words import GameWords, Token, is_place, words_in, words_of_step
from pbem.parsing.prose.readings import Move, Readings
from pbem.parsing.prose.signatures import Role
from pbem.spelling import one_slip
from pbem.wording import Wording

_MOST_CHOICES = 3
_FEW_WORDS, _TERSE = 3, 6


@dataclass(frozen=True)
class Proposal:
    """What to ask about, in place of playing."""

    moves: Sequence[Move]
    """The first is the likeliest."""
    because_of: Sequence[Aside] = ()
    is_even: bool = False
    """No move is likelier than the others, so a yes chooses none."""
    is_as_written: bool = False
    """The first move is the clear one that was written, and nothing corrects or withdraws it."""
    reason: str | Wording = ""
    """The rules' own words for why the steps could not be played as they were written."""


class MoveReader:
    """Reads for the seat that is to move. `recent` gives the others' last steps, which talk may name."""

    def __init__(self, position: Position, seat: int, recent: Callable[[], Collection[str]] = tuple) -> None:
        self._words = GameWords(position, seat)
        self._readings = Readings(self._words)
        self._recent = recent

    @cached_property
    def _theirs(self) -> set[str]:
        return {word for step in self._recent() for word in step.split() if is_place(word)}

    def weigh(self, texts: Sequence[str], asides: Sequence[Aside], first_order: int = 0) -> Proposal | None:
        """Return None if the steps may go to the rules as they are, to be played or refused."""
        written = self._readings.move(texts)
        if written and (stray := self._stray(texts)):
            kept = self._readings.move([text for text in texts if text not in stray])
            return Proposal([kept or written])
        own = {word for step in (*texts, *(written.steps if written else ())) for word in words_of_step(step)}
        naming = [each for each in asides if self._names_more(each, own, written)]
        suspect = [*naming, *around_order(asides)]
        doubtful = [each for each in asides if each in suspect or is_doubtful(each, DOUBT_CUT)]
        if written and not written.is_tried:  # Steps after a draw and a sign-off may be a second attempt.
            doubtful += [each for each in asides if each.parts_orders and each not in doubtful]
        if written and not doubtful:
            return None
        talk = [each for each in naming if each.role is Role.TALK or " " not in each.text]
        lines = [plain(text) for each in doubtful for text in each.sentences]
        is_changed = any(hedges.retracts(line) or hedges.corrects(line) for line in lines)
        if written is None:
            # Wishes for a set-up fail the trial too, and must not escape a doubt that way.
            are_wishes, move = self._are_wishes(texts), Move(tuple(texts), tuple(texts), is_tried=False)
            untried = Proposal([move], doubtful, is_as_written=are_wishes and not is_changed)
            instead = None if are_wishes else self._instead_of_refusal(texts, talk)
            return instead or (untried if doubtful else None)
        others = self._others(written, talk, first_order)
        is_meant = any(is_doubtful(each, DOUBT_CUT) or _is_terse(each) for each in talk)
        is_musing = any(_muses(line) for line in lines)
        if others and (is_changed or (is_meant and not is_musing)):
            is_even = not is_changed and any(pattern("alternatives").match(line) for line in lines)
            return Proposal([others[0], written], doubtful, is_even=is_even)
        is_withdrawn = any(map(hedges.retracts, lines)) or (is_changed and _any_likely_doubt(doubtful))
        return Proposal([written, *others[:1]], doubtful, is_as_written=not is_withdrawn)

    def is_clear(self, texts: Sequence[str], asides: Sequence[Aside]) -> bool:
        """Return whether the steps are a legal move that nothing beside them puts in doubt."""
        return bool(self._readings.move(texts)) and self.weigh(texts, asides) is None

    def choose_after_no(self, before: Sequence[str], after: Sequence[str]) -> Proposal:
        """Return the question about steps around a bare "no". Those after it are the likelier."""
        moves = [move for move in dict.fromkeys(map(self._readings.move, (after, before))) if move]
        texts = tuple(after or before)
        return Proposal(moves or [Move(texts, texts, is_tried=False)])

    def guess(self, talk: Sequence[Aside]) -> Proposal | None:
        """Return the moves that talk without any clear step may be meant as."""
        text = " ".join(each.text for each in talk)
        moves = [move for move in self._readings.best(self._tokens(text)) if _is_worth_asking(move, text)]
        # In "a1, no, b3" the later move is meant.
        if len(moves) > 1 and _is_corrected(text, moves):
            return Proposal(sorted(moves, key=lambda move: -move.tokens[0].at)[:2], talk)
        return Proposal(moves, talk, is_even=len(moves) > 1) if 0 < len(moves) <= _MOST_CHOICES else None

    def names_anything(self, aside: Aside) -> bool:
        return self._names_more(aside, set(), None)

    def _stray(self, texts: Sequence[str]) -> list[str]:
        """Return the texts after a draw that read more like a correction than a step, such as "gardener".

        The rules would refuse them only after the draw, which cannot be taken back.
        """
        unread = self._readings.trial(texts).unplayed[1:]
        return [text for text in unread if hedges.retracts(text) or self._is_half_a_step(text)]

    def _is_half_a_step(self, text: str) -> bool:
        is_word = text.isalpha() and text not in self._words.legal
        return is_word and isinstance(self._readings.trial([text]).refusal, Ambiguous)

    def _tokens(self, text: str) -> list[Token]:
        """Return the tokens of the text. An ordinary word counts as a typo only next to another token."""
        tokens = self._words.tokens_in(text)
        if len(words_in(text)) <= 2:
            return tokens
        near = {each.at + gap for each in tokens if not each.is_mended for gap in (-2, -1, 1, 2)}
        return [t for t in tokens if not t.is_mended or t.is_place or t.at in near or _is_misspelt(t)]

    def _names_more(self, aside: Aside, own: set[str], written: Move | None) -> bool:
        """Return whether the line names something playable, other than this move or the others' last."""
        if aside.role is Role.FOOTER or (aside.role is Role.COURTESY and not WORD.search(aside.text)):
            return False
        tokens = self._words.tokens_in(aside.text)
        if any(_is_bare_number(each, aside) and each.forms[0] not in own for each in tokens):
            return True
        tokens = [each for each in tokens if not each.is_weak]
        if aside.role is not Role.TALK:
            others = [each for each in tokens if each.forms[0] not in own]
            return _questions(aside, tokens, own) or self._is_no_signature(aside, others)
        if len(aside.text) == 1 and self._words.is_letter_of_cell(aside.text.lower()):
            return True
        is_alone = len(words_in(aside.text)) == 1
        named = [
            t
            for t in tokens
            if not t.is_mended or t.is_place or _is_misspelt(t) or (is_alone and len(t.written) > 4)
        ]
        if not _is_terse(aside) and all(map(self._is_incidental, named)):
            named = []
        harmless = own | (self._theirs - self._words.legal_words)
        if any(each.is_negated for each in named) or _questions(aside, named, own):
            return True
        if any(not (each.is_place and each.forms[0] in harmless) for each in named):
            same = self._readings.best(named) if written else []
            is_other = same != [written] or len(same[0].tokens) < len(named)
            return is_other or _questions(aside, named, {form for each in named for form in each.forms})
        return not named and self._is_hinted(aside, own)

    def _is_incidental(self, token: Token) -> bool:
        """Return whether chat may have the word by chance, like "card", "60" or one near a piece's name."""
        if token.is_place:
            return token.forms[0].isdigit() and token.written not in self._words.legal_words
        is_everyday = pattern("everyday_words").fullmatch(token.written)
        return bool(is_everyday) or (token.is_mended and not _is_slip(token))

    def _is_no_signature(self, aside: Aside, tokens: Sequence[Token]) -> bool:
        """Return whether a line that looks like a name or an address may name a cell or a piece."""
        words, remark = aside.text.split(), aside.remark
        is_in_address = len(words) > 1 and aside.is_set_apart and not remark.opens_paragraph
        if len(words) == 1 and not remark.is_signed and any(_is_slip(each) for each in tokens):
            return True
        for token in (each for each in tokens if not each.is_mended):
            if token.is_place and token.written in self._words.legal_words and not token.written.isdigit():
                is_postcode = is_in_address and token.written.upper() in aside.text
                if hedges.corrects(plain(aside.text)) or not is_postcode:
                    return True
            elif not token.is_place and len(words) <= _FEW_WORDS and not (remark.is_signed or is_in_address):
                return True
        return False

    def _is_hinted(self, aside: Aside, own: set[str]) -> bool:
        """Ask the game itself whether a sentence may be one more step."""
        position, seat = self._words.position, self._words.seat
        texts = {unpunctuated(plain(each).replace("?", " ")) for each in aside.sentences}
        texts |= {each.to_english(text).text for text in texts for each in self._words.glossaries}
        return any(not own.issuperset(position.rules.hints(position.state, seat, text)) for text in texts)

    def _others(self, written: Move, talk: Sequence[Aside], first_order: int) -> list[Move]:
        """Return the moves that the talk may make of the written one, the likeliest first."""
        above = " ".join(each.text for each in talk if each.remark.orders_above <= first_order)
        below = " ".join(each.text for each in talk if each.remark.orders_above > first_order)
        before, after = self._tokens(above), self._tokens(below)
        if not (before or after):
            return []
        whole = self._readings.best(self._tokens(" ".join([above, *written.texts, below])))[:1]
        longer = [move for move in whole if set(move.steps) > set(written.steps)]
        alone = self._readings.best(after or before)[:1]
        amended = [move for move in [self._readings.amended(written, after or before)] if move]
        if (
            not (after or before)[0].is_place
            and len(written.texts) == 1
            and alone
            and len(alone[0].tokens) > 1
        ):
            amended = []
        lower = plain(f"{above} {below}")
        is_added = pattern("additions").search(lower) or not hedges.corrects(lower)
        ranked = [*longer, *amended, *alone] if is_added else [*amended, *alone, *longer]
        return [move for move in dict.fromkeys([*ranked, *whole]) if move != written]

    def _are_wishes(self, texts: Sequence[str]) -> bool:
        position, seat = self._words.position, self._words.seat
        try:
            return bool(position.setup_part and position.rules.wishes(position.state, seat, texts))
        except Refusal:
            return False

    def _instead_of_refusal(self, texts: Sequence[str], talk: Sequence[Aside]) -> Proposal | None:
        """Return what to ask about steps that the rules refuse: two moves, a corrected one, or a typo."""
        refusal = self._readings.trial(texts).refusal
        apart = list(dict.fromkeys(self._readings.move([text]) for text in texts[: _MOST_CHOICES + 1]))
        moves = [move for move in apart if move]
        if isinstance(refusal, TooManySteps) and len(texts) <= _MOST_CHOICES and len(moves) == len(texts):
            return Proposal(moves, is_even=True)
        whole = self._readings.best(self._words.tokens_in(" ".join([*texts, *(each.text for each in talk)])))
        if talk and len(whole) == 1 and len(whole[0].steps) > len(texts):
            return Proposal(whole, talk)
        if talk and (guess := self.guess(talk)):
            return Proposal(guess.moves, talk, guess.is_even, reason=refusal.wording if refusal else "")
        # Every word that names something must be used, or we would propose half a turn.
        tokens = self._words.tokens_in(" ".join(texts))
        wanted = {token for token in tokens if not token.is_weak}
        is_typo = any(each.is_mended or each.written != each.forms[-1] for each in tokens if each.is_place)
        if isinstance(refusal, Incomplete) or (isinstance(refusal, Illegal) and not is_typo):
            return None
        moves = self._readings.best(tokens)
        if len(texts) == 1 and len(moves) > 1 and wanted <= {t for move in moves for t in move.tokens}:
            return Proposal(moves, is_even=True) if len(moves) <= _MOST_CHOICES else None
        if len(moves) == 1 and wanted <= set(moves[0].tokens) and len(moves[0].steps) >= len(texts):
            return Proposal(moves, reason=refusal.wording if isinstance(refusal, Illegal) else "")
        return None


def _is_misspelt(token: Token) -> bool:
    return len(token.written) > 3 and not classifier.is_known(token.written)


def _is_bare_number(token: Token, aside: Aside) -> bool:
    """Return whether a line is little but a number in words, like "five" or "number five"."""
    most = 1 if token.written == "one" else 2
    return token.forms[0].isdigit() and token.written.isalpha() and len(words_in(aside.text)) <= most


def _is_slip(token: Token) -> bool:
    """Return whether a word that could be a name is more likely a typo, like "Mapel"."""
    return token.is_mended and _is_misspelt(token) and one_slip(token.written, token.forms[0])


def _questions(aside: Aside, tokens: Sequence[Token], own: set[str]) -> bool:
    """Return whether a line repeats a word of the move itself, and says more than that it is the move."""
    repeated = [each for each in tokens if not each.is_mended and own.intersection(each.forms)]
    is_finished_above = aside.is_above and not aside.may_run_on and "?" not in aside.text
    if aside.role is Role.TALK and not is_finished_above:
        return bool(repeated) and (len(words_in(aside.text)) > len(tokens) or "?" in aside.text)
    return bool(repeated) and hedges.qualifies(plain(aside.text))


def _muses(line: str) -> bool:
    """Return whether a line only supposes a move, as "if you go there I might take c2" does."""
    return bool(pattern("hedges").search(line) and not pattern("alternatives", "additions").match(line))


def _is_terse(aside: Aside) -> bool:
    return len(words_in(aside.text)) <= _TERSE


def _any_likely_doubt(asides: Sequence[Aside]) -> bool:
    return any(classifier.doubt_in(sentence) > 0.5 for each in asides for sentence in each.sentences)


def _is_worth_asking(move: Move, text: str) -> bool:
    """Tell a move among other words from talk that only has a word of the game, like "the plot thickens"."""
    if any(token.is_place and not token.written.isdigit() for token in move.tokens) or move.merit > 1:
        return True
    if len(words_in(text)) <= len(move.tokens) + 1 and (move.merit >= 1 or len(move.tokens[0].written) > 3):
        return True
    return move.merit >= 1 and classifier.intents_in(text)["chat"] < 0.5


def _is_corrected(text: str, moves: Sequence[Move]) -> bool:
    first, last = min(move.tokens[-1].at for move in moves), max(move.tokens[0].at for move in moves)
    between = " ".join(words_in(text)[first + 1 : last])
    return hedges.corrects(between) and not pattern("alternatives").search(between)
