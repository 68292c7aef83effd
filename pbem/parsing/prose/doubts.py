"""Judge whether a line beside the orders is plainly harmless, or puts them in doubt."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbem.parsing import hedges
from pbem.parsing.language_files import pattern
from pbem.parsing.normalize import has_picture_of_doubt, plain, unpunctuated, without_courtesy
from pbem.parsing.prose import classifier, signatures
from pbem.parsing.prose.asides import Aside
from pbem.parsing.prose.courtesy import WORD, clauses_of, without_kisses
from pbem.parsing.prose.signatures import Role

DOUBT_CUT = 0.07
"""Talk beside a move is plainly harmless only below this probability of doubt.

`python -m training.cuts` shows what a cut lets through. The fixed words catch some of that.
"""
LIKELY_DOUBT = 0.55
"""This is the cut for a signature, beside a yes, and beside an order that is easily put right."""

_CUT_ABOVE = 0.25  # A finished sentence above an order is seldom a second thought.
_CUT_UNDER_NAME = 0.15  # Nor is a whole sentence under the writer's name, unless it is a postscript.
_SURE_DOUBT, _CUT_FOR_PARTS = 0.7, 0.9
_SHORT_SENTENCE, _LONG_SENTENCE = 4, 16
_SHORT_WORD = 3
_HOUSE_OR_MAILBOX = re.compile(
    r"\b\d{1,5}\w?(?: [A-Z][a-z]+\.?){2,3}|(?:\b[A-Z]\w{1,30} ){1,3}(?=<\S{1,64}@)"
)


def around_order(asides: Sequence[Aside]) -> list[Aside]:
    """Return the halves of a sentence that has an order on a line in its middle."""
    for head, tail in pairwise(asides):
        is_open = head.may_run_on and head.text[:1].isupper() and head.text[-1].isalpha()
        if (
            is_open
            and tail.may_run_on
            and tail.remark.orders_above > head.remark.orders_above
            and not tail.is_above
        ):
            return [head, tail]
    return []


def is_doubtful(aside: Aside, cut: float, *, foreign: bool = True) -> bool:
    """Return whether the line may correct, doubt or continue an order, or is in no language that we know."""
    if aside.role is not Role.FOOTER and hedges.retracts(plain(without_kisses(aside.text))):
        return True
    is_gesture = has_picture_of_doubt(aside.text) and len(aside.text.split()) <= _SHORT_SENTENCE
    if aside.role is Role.TALK and (is_gesture or _runs_into_order(aside)):
        return True
    cut = max(cut, _cut_by_place(aside))
    if aside.role is Role.SIGNATURE:
        return _is_doubtful_signature(aside)
    sentences = aside.sentences
    if any(hedges.retracts(plain(each)) for each in sentences):
        return True
    longer = (each for each in sentences if len(each.split()) > 2)
    if foreign and (_is_foreign(*sentences) or any(map(_is_foreign, longer))):
        return True
    return any(_sounds_doubtful(sentences, at, cut) for at in range(len(sentences)))


def may_be_signature(aside: Aside) -> bool:
    """Return whether a line that we asked about can be trusted from now on, if the order is confirmed."""
    if not aside.is_set_apart or hedges.POSTSCRIPT.match(aside.text) or hedges.retracts(plain(aside.text)):
        return False
    known = (each for each in aside.sentences if not _is_foreign(each))
    return aside.role is Role.SIGNATURE or all(classifier.doubt_in(each) < LIKELY_DOUBT for each in known)


def _cut_by_place(aside: Aside) -> float:
    """Return how much more it takes to doubt a line that stands where second thoughts are rare."""
    if aside.is_above:
        return 0 if aside.may_run_on else _CUT_ABOVE
    text = aside.text
    is_sentence = text[:1].isupper() and len(text.split()) > _SHORT_SENTENCE
    return _CUT_UNDER_NAME if aside.is_under_name and is_sentence and not hedges.POSTSCRIPT.match(text) else 0


def _runs_into_order(aside: Aside) -> bool:
    """Return whether a line is half a sentence, like "and then", "Dad voted for" or "is too risky"."""
    line = plain(aside.text)
    is_right_below = aside.remark.orders_above and not aside.is_set_apart
    if (
        is_right_below
        and aside.text[:1].islower()
        and "?" not in line
        and pattern("continuations").match(line)
    ):
        return True
    return bool(pattern("additions").fullmatch(unpunctuated(line))) or (
        aside.is_above and hedges.dangles(line)
    )


def _is_doubtful_signature(aside: Aside) -> bool:
    """Return whether a line with the shape of a name or an address reads like second thoughts."""
    words = signatures.words_beside_contacts(_HOUSE_OR_MAILBOX.sub("", without_kisses(aside.text)))
    if len(words) == 1:
        is_signed = aside.remark.opens_paragraph or aside.text != words[0]
        # "Nan" is a grandmother where she signs, and a French "no" right below the move.
        is_pet_name = is_signed and pattern("pet_names").fullmatch(words[0].lower())
        return len(words[0]) > 1 and not is_pet_name and _is_doubtful_word(words[0])
    words = [word for word in words if not pattern("addresses").fullmatch(word.lower())]
    if len(words) <= 1:
        return False
    if aside.is_name_expected and signatures.is_like_full_name(" ".join(words)):
        return _is_doubtful_word(words[0])  # People sign like this, and a surname can be any word.
    if signatures.is_capitalised(words):  # The classifier has nothing to say about most names.
        return _known_share(words) == 1 and classifier.doubt_in_signature(" ".join(words)) >= _SURE_DOUBT
    return _known_share(words) > 0.6 and classifier.doubt_in_signature(" ".join(words)) >= LIKELY_DOUBT


def _is_doubtful_word(word: str) -> bool:
    """Return whether a word where a name could stand is one of doubt, or a slip of the finger from one."""
    return any(classifier.doubt_in_signature(each) >= LIKELY_DOUBT for each in (word, *_meant_by(word)))


def _meant_by(word: str) -> list[str]:
    may_be_slip = len(word) > _SHORT_WORD and not classifier.is_known(word)
    return classifier.ordinary_words_near(word) if may_be_slip else []


def _sounds_doubtful(sentences: Sequence[str], at: int, cut: float) -> bool:
    """Score one of a line's sentences. The one before may explain it, as "New haircut" does "Big mistake"."""
    sentence = sentences[at]
    doubt = classifier.doubt_in(sentence)
    if cut <= doubt < _SURE_DOUBT and at:
        doubt = classifier.doubt_in(f"{sentences[at - 1]} {sentence}")
    if doubt >= cut or any(classifier.doubt_in(each) >= _CUT_FOR_PARTS for each in _later_parts(sentence)):
        return True
    if len(sentence.split()) > _SHORT_SENTENCE:
        return False
    bare = without_courtesy(unpunctuated(plain(sentence)), ())
    meant = [bare, *(each for word in bare.split() for each in _meant_by(word))]
    return any(classifier.doubt_in(each) >= LIKELY_DOUBT for each in meant if len(each.split()) == 1)


def _later_parts(sentence: str) -> list[str]:
    """Return the clauses that are scored alone too, since chat before a few words of doubt drowns them."""
    clauses = clauses_of(sentence)
    if len(sentence.split()) <= _LONG_SENTENCE:
        return clauses[1:]
    halves = (half.strip() for each in clauses for half in pattern("conjunctions").split(each))
    return [*clauses[1:], *(each for each in halves if len(each.split()) > 2)]


def _is_foreign(*sentences: str) -> bool:
    """Return whether too few of the words are known. Names within a sentence are not counted."""
    found = (enumerate(WORD.findall(each)) for each in sentences)
    words = [word for each in found for at, word in each if not (at and word.istitle())]
    known = sum(
        classifier.is_ordinary(each) if each.islower() else classifier.is_known(each) for each in words
    )
    return bool(sentences) and known <= len(words) / 2


def _known_share(words: list[str]) -> float:
    return sum(map(classifier.is_known, words)) / max(len(words), 1)
