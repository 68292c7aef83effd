"""Split talk into sentences and clauses, and recognise those that are only greetings and thanks."""

import re

from pbem.parsing import hedges
from pbem.parsing.language_files import pattern
from pbem.parsing.normalize import plain, unpunctuated

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")

_SENTENCE_END = re.compile(r"(?<=[.!?。！？])(?<!\b[A-Z]\.) +(?=[^\s»])")
_CLAUSE_END = re.compile(r"[,.!?;:。、！¡¿]+| -+ ")
_KISSES = re.compile(r"(?: (?:x{1,9}|(?:xo){1,4}x?|[:;]-?[)d]|<3)){1,5}$", re.IGNORECASE)
_MOST_CLAUSES = 6
_MOST_NAMES = 2


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def clauses_of(text: str) -> list[str]:
    """Return the normalized parts of the text between its commas and stops."""
    return [clause for part in _CLAUSE_END.split(plain(text)) if (clause := unpunctuated(part))]


def is_salute(clause: str) -> bool:
    return bool(pattern("thanks", "greetings", "closings", "salutes", "praise", "laughs").fullmatch(clause))


def is_formula(sentence: str) -> bool:
    """Return whether a sentence is only salutes and the names after them, like "Love, Margaret"."""
    parts = [words for part in _CLAUSE_END.split(sentence) if plain(part) and (words := part.split())]
    if not 0 < len(parts) <= _MOST_CLAUSES or any(map(str.isdigit, sentence)) or not _is_saluting(parts[0]):
        return False
    if hedges.corrects(plain(sentence)):  # After "Sorry", a capital letter shows no name.
        return all(is_salute(clause) for clause in clauses_of(sentence))
    return all(_is_saluting(words) or are_names(words) for words in parts[1:])


def are_names(words: list[str]) -> bool:
    """Return whether the words are what a salute may call somebody, like "Aunt Jo", "dear" or "Nan xx"."""
    words = without_kisses(" ".join(words)).split()
    text = " ".join(words)
    if pattern("pet_names").fullmatch(plain(text)):
        return True
    is_shouted = len(words) > 1 and text.isupper()
    are_capitalised = all(word[0].isupper() or not plain(word) for word in words)
    return len(words) <= _MOST_NAMES and are_capitalised and not (is_shouted or hedges.qualifies(plain(text)))


def without_kisses(text: str) -> str:
    """Remove the kisses, smiles and pictures after a name. A picture of doubt stays."""
    pictures = "".join(each for each in set(text) if not plain(each))
    return _KISSES.sub("", text.rstrip(pictures))


def is_address_to_somebody(line: str) -> bool:
    """Return whether a line opens a letter, like "Aunt Jo," or "Lieber Kim!"."""
    title = pattern("dears").match(line.lower())
    names = WORD.findall(line[title.end() if title else 0 :])
    return line.endswith((",", "!") if title else ",") and bool(names) and are_names(names)


def _is_saluting(words: list[str]) -> bool:
    """Return whether the words are a salute, or two with an "and", and then perhaps a name."""
    for cut in range(len(words), max(len(words) - _MOST_NAMES - 1, 0), -1):
        text = unpunctuated(plain(" ".join(words[:cut])))
        halves = pattern("additions").split(text, maxsplit=1)
        if (is_salute(text) or all(is_salute(each.strip()) for each in halves)) and are_names(words[cut:]):
            return True
    return False
