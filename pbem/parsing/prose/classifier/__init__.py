"""Judge words by what two models have learnt from the examples in `training/`. They only hold or propose."""

import math

from pbem.parsing.prose.classifier import ngrams, transformer
from pbem.parsing.prose.classifier.ngrams import intents_in, is_known, is_ordinary, ordinary_words_near

__all__ = ["doubt_in", "doubt_in_signature", "intents_in", "is_known", "is_ordinary", "ordinary_words_near"]

_PLAINLY_HARMLESS = 0.1


def doubt_in(talk: str) -> float:
    """Return the probability that the talk corrects, doubts or continues the order beside it.

    The transformer follows the sense, and the n-grams know slang and typos. Together they err least.
    """
    return _probability((transformer.log_odds_of_doubt(talk) + ngrams.log_odds_of_doubt(talk)) / 2)


def doubt_in_signature(words: str) -> float:
    """Judge a name or a footer. The n-grams clear most of them alone, without loading the transformer."""
    doubt = _probability(ngrams.log_odds_of_doubt(words))
    return doubt if doubt < _PLAINLY_HARMLESS else doubt_in(words)


def _probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
