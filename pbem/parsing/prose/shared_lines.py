"""Split a line that steps share with talk, like "Sorry I'm late. b3, and how is your knee?"."""

from itertools import combinations

import regex

from pbem.parsing.lines import ends_in_step, read_casual_steps, read_line
from pbem.parsing.normalize import plain
from pbem.parsing.prose.courtesy import is_formula, sentences_of
from pbem.parsing.verbs import Order
from pbem.parsing.vocabulary import Vocabulary

_PICTURE = r"(?:\p{So}|\p{Emoji_Modifier}|\ufe0f|[:;]-?[)D])"
_BREAK = regex.compile(rf"(?<=[.!?,]|{_PICTURE}) +|(?<=\S) +(?=[-–—]+ |\()")
_FINISHED = regex.compile(rf"(?:(?<!\.)\.|!|{_PICTURE})$")
_DASH = regex.compile(r"^[-–—]+ +")
_MOST_PARTS, _LONGEST_LINE = 12, 1000


def split_at_steps(line: str, vocabulary: Vocabulary) -> list[str] | None:
    """Return the talk before the steps, the steps and the talk after them, as a line each.

    The steps must begin a sentence or follow a greeting, since "If I were you, b3" plays nothing.
    """
    if len(line) > _LONGEST_LINE:
        return None
    parts = _BREAK.split(line.strip(), maxsplit=_MOST_PARTS)
    spans = combinations(range(len(parts) + 1), 2)
    splits = [[" ".join(each) for each in (parts[:a], parts[a:b], parts[b:])] for a, b in spans]
    counted = [(_count_steps(plain(each[1]), vocabulary), each) for each in splits if _is_finished(each[0])]
    # As few words as can be go with the steps, so that a "sorry" next to them is weighed as talk.
    count, (before, steps, after) = max(counted, key=lambda each: (each[0], -len(each[1][1])))
    return [each for each in (before, steps, _DASH.sub("", after)) if each] if count else None


def _count_steps(text: str, vocabulary: Vocabulary) -> int:
    """Return 0 unless the text is all steps. One word is too little, as "Rain, rain all week!" shows."""
    found = read_line(text, vocabulary) or read_casual_steps(text, vocabulary, is_first=True) or []
    words = {word for each in found if isinstance(each, Order) for word in each.text.split()}
    is_distinct = len(words) > 1 or any(not word.isalpha() for word in words)
    return len(found) if is_distinct and all(ends_in_step([each]) for each in found) else 0


def _is_finished(talk: str) -> bool:
    if ": " in talk:  # It may be somebody's words, quoted after their name.
        return False
    last = sentences_of(talk)[-1]
    return not last or is_formula(last) or bool(_FINISHED.search(last) and not plain(last).endswith("?"))
