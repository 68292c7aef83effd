"""Show what each cut lets through, on the examples that were kept back: `python -m training.cuts`."""

from statistics import mean

from pbem.parsing.prose.classifier import doubt_in
from training.examples import examples

if __name__ == "__main__":
    scores = [(label, doubt_in(line)) for label, line in examples(kept_back=True)]
    for cut in (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5):
        missed = mean(score < cut for label, score in scores if label == "doubt")
        held = mean(score >= cut for label, score in scores if label == "chat")
        print(f"At {cut:.2f}, {missed:.1%} of doubts pass and {held:.1%} of chat is held.")
