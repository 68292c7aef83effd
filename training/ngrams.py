"""Train the n-gram classifier on the examples in this folder, and write its weights into the package.

Run `python -m training.ngrams` after a change to the examples or the features. The same input gives the
same weights.
"""

import gzip
import json
from collections import Counter

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from pbem.parsing.prose.classifier.features import WORD, features_of, words_of
from pbem.parsing.prose.classifier.ngrams import WEIGHTS
from training.examples import DOUBTFUL, examples

FEWEST_USES = 5  # Of the features that fewer examples have, only words are kept.
SMALLEST_WEIGHT = 0.1  # Smaller weights of the requests are dropped, which keeps the file small.


def vectorize(sentences):
    """Return the features' names, and a row for each sentence."""
    found = [features_of(sentence) for sentence in sentences]
    counts = Counter(feature for features in found for feature in features)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {
            each: value
            for each, value in features.items()
            if counts[each] >= FEWEST_USES or each.startswith(WORD)
        }
        for features in found
    )
    return vectorizer.feature_names_, matrix


def rarity(matrix):
    """Return each feature's inverse document frequency, scaled to lie around 1."""
    return np.log(matrix.shape[0] / (1 + (matrix > 0).sum(axis=0).A1)) / 5


def fit_doubt(matrix, is_doubt):
    """Return the weights and the intercept. A feature counts for more if it is much commoner in one class."""
    shares = [(matrix[rows] > 0).sum(axis=0).A1 + 0.5 for rows in (is_doubt, ~is_doubt)]
    ratio = np.log(shares[0] / shares[0].sum()) - np.log(shares[1] / shares[1].sum())
    emphasis = rarity(matrix) * np.sqrt(abs(ratio))
    model = LogisticRegression(C=5, max_iter=500).fit(matrix.multiply(emphasis).tocsr(), is_doubt)
    return model.coef_ * emphasis, model.intercept_


def ordinary_words(labels, sentences):
    """Return the words that some example has in lower case, or that are a doubt by themselves."""
    written = [word for sentence in sentences for word in sentence.split() if word.islower()]
    alone = [
        each for label, each in zip(labels, sentences, strict=True) if label == "doubt" and " " not in each
    ]
    return sorted(set(words_of(" ".join([*written, *alone]))))


def train(labels, sentences, names, matrix):
    beside_moves = np.isin(labels, (*DOUBTFUL, "chat"))
    doubt, doubt_intercept = fit_doubt(matrix[beside_moves], np.isin(labels[beside_moves], DOUBTFUL))
    intents = LogisticRegression(C=10, max_iter=500, class_weight="balanced")
    intents.fit(matrix.multiply(rarity(matrix)).tocsr(), labels)
    weights = np.vstack([doubt, intents.coef_ * rarity(matrix)]).T
    weights[:, 1:][abs(weights[:, 1:]) < SMALLEST_WEIGHT] = 0
    scale = round(abs(weights).max() / 127 + 0.0005, 3)
    head = {
        "labels": intents.classes_.tolist(),
        "intercepts": np.concatenate([doubt_intercept, intents.intercept_]).round(3).tolist(),
        "scale": scale,
        "features": names,
        "ordinary": ordinary_words(labels, sentences),
    }
    rows = (weights / scale).round().astype(np.int8).tobytes()
    WEIGHTS.write_bytes(gzip.compress(json.dumps(head).encode() + b"\n" + rows, mtime=0))
    print(f"{len(labels)} examples, {len(names)} features, {WEIGHTS.stat().st_size // 1000} kB")


if __name__ == "__main__":
    labels, sentences = zip(*examples(), strict=True)
    train(np.array(labels), sentences, *vectorize(sentences))
