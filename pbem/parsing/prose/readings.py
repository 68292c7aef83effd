"""Find the moves that some words could mean, by trying spans of them against the legal steps.

A trial stops before a reveal, so the steps after one are only checked for their form.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from pbem.games import Refusal
from pbem.games.turns import Attempt, Manner, attempt
from pbem.parsing.prose.game_words import GameWords, Token, is_place, words_of_step

_TRIAL = Manner(by_mail=True, is_trial=True)
_MOST_TOKENS, _LONGEST_STEP, _MOST_FORMS, _MOST_TRIALS = 24, 6, 4, 400
_FEW_STEPS = 20


@dataclass(frozen=True)
class Move:
    """Two moves are equal if they would play the same steps."""

    steps: tuple[str, ...]
    texts: tuple[str, ...] = field(compare=False)
    tokens: tuple[Token, ...] = field(default=(), compare=False)
    is_tried: bool = field(default=True, compare=False)
    """No reveal kept any of its steps from being read, so they are all canonical."""

    @property
    def is_likely(self) -> bool:
        """It rests on more than a word or two that other talk could have."""
        return self.merit > 2 or any(token.is_place and not token.written.isalpha() for token in self.tokens)

    @property
    def merit(self) -> float:
        """How much of what was written the move explains."""
        return sum(0.5 if token.is_mended or token.is_weak else 1 for token in self.tokens)


class Readings:
    def __init__(self, words: GameWords) -> None:
        self.words = words
        self._position, self._seat = words.position, words.seat
        self._trials: dict[tuple[str, ...], Attempt] = {}

    def trial(self, texts: Sequence[str]) -> Attempt:
        key = tuple(texts)
        if key not in self._trials:
            self._trials[key] = attempt(self._position, self._seat, key, _TRIAL)
        return self._trials[key]

    def move(self, texts: Sequence[str], tokens: Sequence[Token] = ()) -> Move | None:
        """Return the move that these texts make, if it is legal."""
        if not texts or (len(self._trials) > _MOST_TRIALS and tuple(texts) not in self._trials):
            return None
        trial = self.trial(texts)
        if trial.refusal:
            return None
        return Move((*trial.steps, *trial.unplayed), tuple(texts), tuple(tokens), len(trial.unplayed) <= 1)

    def best(self, tokens: Sequence[Token]) -> list[Move]:
        """Return the likeliest move, and after it those that are as likely or that other words spell out."""
        tokens = [token for token in tokens if not token.is_negated][:_MOST_TOKENS]
        playable = [token for token in tokens if self.words.legal_words.intersection(token.forms)]
        starts = [playable, *(tokens[at:] for at in range(len(tokens)))]
        found = [self._longest_first(each, pick) for each in starts for pick in (0, -1)]
        moves = sorted((move for move in found if move), key=lambda move: -move.merit)
        if not moves:
            return []
        rivals = [
            move
            for move in moves
            if move.merit == moves[0].merit
            or (move.merit >= 1 and set(move.tokens).isdisjoint(moves[0].tokens))
        ]
        return list(dict.fromkeys(rivals))

    def amended(self, move: Move, tokens: Sequence[Token]) -> Move | None:
        """Return the move with one word replaced by one of the tokens, as after "no, the green one"."""
        for token in (each for each in tokens if not (each.is_negated or each.is_weak or each.is_mended)):
            for at, text in reversed(list(enumerate(move.texts))):
                words = text.split()
                for index in reversed(range(len(words))):
                    changed = " ".join([*words[:index], token.forms[0], *words[index + 1 :]])
                    is_alike = is_place(words[index]) == token.is_place and self._is_step(changed)
                    other = (
                        self.move([*move.texts[:at], changed, *move.texts[at + 1 :]]) if is_alike else None
                    )
                    if other and other != move:
                        return other
        return None

    def _longest_first(self, tokens: Sequence[Token], pick: int) -> Move | None:
        """Go through the tokens, and always take the longest span that is a legal next step."""
        move, at = Move((), ()), 0
        while at < len(tokens):
            size = 1
            for size in range(min(_LONGEST_STEP, len(tokens) - at), 0, -1):
                if longer := self._extended(move, tokens[at : at + size]):
                    move = longer[pick]
                    break
            at += size
        return move if any(not token.is_weak for token in move.tokens) else None

    def _extended(self, move: Move, span: Sequence[Token]) -> list[Move]:
        """Return the move with the span as its next step: one reading, or two that cannot be told apart."""
        tokens = (*move.tokens, *span)
        for forms in islice(product(*(token.forms for token in span)), _MOST_FORMS):
            text = " ".join(forms)
            if self._is_step(text) and (longer := self.move([*move.texts, text], tokens)) and longer != move:
                return [longer]
        if move.texts or (all(token.is_weak or token.is_mended for token in span) and len(span) == 1):
            return []
        fitting = list(self._fitting(span))
        fewest = [s for s in fitting if len(words_of_step(s)) == min(len(words_of_step(f)) for f in fitting)]
        moves = (self.move([step], tokens) for step in (fewest if len(fewest) <= 2 else ()))
        return [each for each in moves if each]

    def _fitting(self, span: Sequence[Token]) -> Iterator[str]:
        """Yield the legal steps that have all of the span's words, or that those words describe."""
        legal, wanted = self.words.legal, {word for token in span for word in token.forms[-1].split()}
        if wanted <= self.words.legal_words:
            if len(wanted) > 1 or any(token.is_place and token.written.isalnum() for token in span):
                yield from islice((step for step in legal if wanted <= words_of_step(step)), _FEW_STEPS)
        elif len(legal) <= _FEW_STEPS and wanted.isdisjoint(self.words.legal_words):
            yield from (step for step in legal if " " not in step and self._describes(wanted, step))

    def _describes(self, words: set[str], step: str) -> bool:
        try:
            return self._position.read(self._seat, " ".join([step, *sorted(words)])) == step
        except Refusal:
            return False

    def _is_step(self, text: str) -> bool:
        return self._position.rules.is_step(text)
