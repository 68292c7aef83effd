"""Score a sentence with the two logistic regressions that `training/ngrams.py` has fitted.

One says how likely a sentence beside an order is to put that order in doubt, and the other what a sentence
asks for. The weights are read when the first sentence is scored.
"""

import gzip
import json
import math
from array import array
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from pbem.parsing.prose.classifier.features import WORD, features_of, words_of

WEIGHTS = Path(__file__).with_suffix(".gz")
"""A line of JSON, and then a row of signed bytes for each feature: one for doubt, and one for each label."""


class _Model(NamedTuple):
    labels: list[str]
    intercepts: list[float]
    scale: float
    rows: dict[str, int]
    ordinary: frozenset[str]
    weights: "array[int]"


def log_odds_of_doubt(sentence: str) -> float:
    return _scores(sentence)[0]


def intents_in(sentence: str) -> dict[str, float]:
    """Return the probability of each label of the training examples."""
    odds = [math.exp(score) for score in _scores(sentence)[1:]]
    return {label: each / sum(odds) for label, each in zip(_model().labels, odds, strict=True)}


def is_known(word: str) -> bool:
    """Return whether the word occurs in the training examples."""
    return all(WORD + each in _model().rows for each in words_of(word))


def is_ordinary(word: str) -> bool:
    """Return whether the word occurs in the training examples in lower case, which a name seldom does."""
    return _model().ordinary.issuperset(words_of(word))


def ordinary_words_near(word: str) -> list[str]:
    """Return the ordinary words that this one is with two letters swapped, or with one typed twice."""
    text = "".join(words_of(word))
    swaps = (text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in range(len(text) - 1))
    singled = (text[:at] + text[at + 1 :] for at in range(len(text) - 1) if text[at] == text[at + 1])
    return [each for each in (*swaps, *singled) if each in _model().ordinary]


@lru_cache(maxsize=256)
def _scores(sentence: str) -> list[float]:
    model = _model()
    scores, width = list(model.intercepts), len(model.intercepts)
    for feature, value in features_of(sentence).items():
        if (row := model.rows.get(feature)) is not None:
            weights = model.weights[row * width : (row + 1) * width]
            scores = [score + value * model.scale * each for score, each in zip(scores, weights, strict=True)]
    return scores


@cache
def _model() -> _Model:
    line, _, weights = gzip.decompress(WEIGHTS.read_bytes()).partition(b"\n")
    head = json.loads(line)
    rows = {feature: row for row, feature in enumerate(head["features"])}
    ordinary = frozenset(head["ordinary"])
    return _Model(head["labels"], head["intercepts"], head["scale"], rows, ordinary, array("b", weights))
