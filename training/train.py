"""Train the classifier of talk on the examples in this folder, and write its weights into the package.

Run `python -m training.train` after a change to the examples or the features. The same input gives the
same weights. With `--folds 5` it writes nothing, and reports how it does on examples that it has not seen.
"""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from pbem.parsing.prose.classifier import WEIGHTS
from pbem.parsing.prose.features import WORD, features_of, words_of

# Beside a move, these labels are a reason to ask, and those are not. The others teach nothing about that.
DOUBTFUL, HARMLESS = ("doubt", "undo", "resign"), ("chat",)
SMALLEST_WEIGHT = 0.1  # Smaller weights of the requests are dropped, which keeps the file small.


def examples():
    """Return the labels and the sentences of every language."""
    files = sorted(Path(__file__).parent.glob("*.tsv"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    rows = dict.fromkeys(tuple(line.split("\t")) for line in lines if line and not line.startswith("#"))
    return np.array([label for label, _ in rows]), [sentence for _, sentence in rows]


def vectorize(sentences):
    """Return the features' names, and a row for each sentence. Of features seen once, only words are kept."""
    found = [features_of(sentence) for sentence in sentences]
    counts = Counter(feature for features in found for feature in features)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {each: value for each, value in features.items() if counts[each] > 1 or each.startswith(WORD)}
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
    beside_moves = np.isin(labels, DOUBTFUL + HARMLESS)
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


def cross_validate(labels, matrix, folds):
    beside_moves = np.isin(labels, DOUBTFUL + HARMLESS)
    kept, matrix = labels[beside_moves], matrix[beside_moves]
    doubt = np.zeros(len(kept))
    for seen, unseen in StratifiedKFold(folds, shuffle=True, random_state=0).split(matrix, kept):
        weights, intercept = fit_doubt(matrix[seen], np.isin(kept[seen], DOUBTFUL))
        doubt[unseen] = 1 / (1 + np.exp(-(matrix[unseen] @ weights[0] + intercept)))
    for cut in (0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.4, 0.55):
        missed, held = (doubt[kept == "doubt"] < cut).mean(), (doubt[kept == "chat"] >= cut).mean()
        print(f"At {cut:.2f}, {missed:.1%} of doubts pass and {held:.1%} of chat is held.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int)
    folds = parser.parse_args().folds
    labels, sentences = examples()
    names, matrix = vectorize(sentences)
    if folds:
        cross_validate(labels, matrix, folds)
    else:
        train(labels, sentences, names, matrix)
