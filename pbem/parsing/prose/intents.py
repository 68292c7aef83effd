"""Read everyday answers and requests. A fixed phrase is clear, and the classifier only guesses."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pbem.parsing import hedges
from pbem.parsing.language_files import meaning_of, pattern, table, unaccented
from pbem.parsing.normalize import plain, without_courtesy
from pbem.parsing.prose import classifier
from pbem.parsing.prose.asides import Aside
from pbem.parsing.prose.courtesy import clauses_of, is_salute
from pbem.parsing.prose.doubts import DOUBT_CUT, LIKELY_DOUBT
from pbem.parsing.prose.signatures import Role
from pbem.parsing.translation.translator import translators

NO_INTENT = ("chat", "doubt", "unsure")
"""These labels of the examples ask for nothing."""

_THUMBS_UP = re.compile("[👍👌✅✔]")
_MOST_PHRASES, _MOST_SENTENCES = 3, 20
_UNLIKELY = 0.1
_DOUBT_WITHOUT_MOVE = 0.25
"""The label "doubt" counts this much where no move can be taken back, or the transformer hears no doubt."""
_NAME = r"[^\W\d_][\w'-]{0,23}"


class Intent(NamedTuple):
    label: str
    text: str
    """The words that it was found in."""
    likelihood: float = 1
    """A fixed phrase has 1, and nothing else has."""


def plain_answer(asides: Sequence[Aside], *, among_talk: bool) -> str | None:
    """Return "yes" or "no" if the words plainly are that. `among_talk` lets harmless talk follow it."""
    said = [each for each in asides if each.role in (Role.TALK, Role.COURTESY)]
    clauses = [clause for each in said for clause in _clauses_beyond_courtesy(each)]
    if not clauses:
        return "yes" if any(_THUMBS_UP.search(each.text) for each in said) else None
    if any("?" in plain(each.text) for each in (said[:1] if among_talk else said)):
        return None
    answers = [_answer_in(clause) for clause in clauses]
    if answers[0] and set(answers) == {answers[0]}:
        return answers[0]
    if not (among_talk and answers[0]) or len({*answers} - {None}) > 1:
        return None
    rest = [clause for clause, answer in zip(clauses, answers, strict=True) if answer is None]
    if answers[0] == "no":
        return "no" if all(classifier.intents_in(each)["yes"] < _UNLIKELY for each in rest) else None
    is_reserved = any(pattern("reservations").search(each) or hedges.retracts(each) for each in rest)
    is_doubted = any(classifier.doubt_in(each) >= LIKELY_DOUBT for each in rest)
    is_no = any(classifier.intents_in(each)["no"] >= _UNLIKELY for each in rest)
    return None if is_reserved or is_doubted or is_no else "yes"


def intent_in(talk: Sequence[Aside], meanings: Mapping[str, str]) -> Intent | None:
    """Return what the talk most likely asks for. `meanings` says what each possible label stands for here."""
    whole = " ".join(sentence for each in talk for sentence in each.sentences)
    if phrased := _phrased(talk, whole, meanings):
        return phrased
    intents: list[Intent] = []
    for text in [*dict.fromkeys([whole, *(one for each in talk for one in each.sentences)])][
        :_MOST_SENTENCES
    ]:
        odds = classifier.intents_in(text)
        if "doubt" not in meanings or classifier.doubt_in(text) < DOUBT_CUT:
            odds["doubt"] *= _DOUBT_WITHOUT_MOVE
        possible = sum(each for label, each in odds.items() if label in meanings or label in NO_INTENT)
        for meaning in dict.fromkeys(meanings.values()):
            share = sum(odds.get(label, 0) for label, each in meanings.items() if each == meaning) / possible
            intents.append(Intent(meaning, text, min(share, 0.99)))
    return max(intents, key=lambda intent: intent.likelihood, default=None) if whole else None


def days_in(text: str) -> int | None:
    """Return the number of days in words like "for two weeks" or "eine Woche"."""
    words = re.findall(r"[^\W\d]+|[0-9]{1,3}", unaccented(plain(text)))
    found = []
    for at, word in enumerate(words):
        before = [w if w.isdigit() else meaning_of(w, "numbers") for w in words[max(at - 2, 0) : at]]
        count = next((int(each) for each in reversed(before) if each), None)
        if (
            (days := meaning_of(word, "days"))
            and (count or len(word) > 4 or days != "1")
            and (count or len(word) > 1)
        ):
            found.append((count is None, int(days) * (count or 1)))
    return min(found, key=lambda each: each[0])[1] if found else None


def days_after_until(text: str) -> list[str]:
    """Return the runs of words after "until" that may name a day, the longest first."""
    match = pattern("until").search(lower := plain(text))
    words = re.split(r"[,!?;]|(?<![0-9])\. ", lower[match.end() :])[0].rstrip(".").split() if match else []
    runs = [" ".join(words[:count]) for count in range(min(len(words), 4), 0, -1)]
    return [day for run in runs for day in (*(each.time_meant(run) for each in translators().values()), run)]


def name_in(text: str) -> str | None:
    """Return the name in words like "call me Maria". After "I am", only a capital letter shows a name."""
    lead_in = f"{pattern('introductions').pattern}(?: {pattern('softeners').pattern}){{0,3}}"
    found = re.finditer(rf"{lead_in}[\s:\"“„«]+({_NAME})", text.replace("’", "'"), re.I)
    names = [match[1] for match in found]
    names = [
        name
        for name in names
        if not is_salute(name.lower()) and (name[0].isupper() or not classifier.is_known(name))
    ]
    return next((name for name in names if not classifier.is_known(name)), next(iter(names), None))


def bare_name(line: str) -> str | None:
    """Return the name that a line is by itself, give or take courtesy, like "Cleo, please"."""
    words = re.findall(_NAME, line)
    rest = without_courtesy(" ".join(words).lower(), ()).split()
    if len(rest) != 1 or "?" in line or _answer_in(rest[0]) or hedges.retracts(rest[0]):
        return None
    name = next(word for word in words if word.lower() == rest[0])
    return str(name) if name[0].isupper() or classifier.doubt_in_signature(name) < LIKELY_DOUBT else None


def bot_in(text: str) -> str | None:
    """Return the bot that words like "against an easy computer" ask for."""
    lower = plain(text)
    if named := re.search(r"\bbot-[a-z]+", lower):
        return named[0]
    level = next((name for name, each in table("levels").items() if each.search(lower)), "bot")
    return level if pattern("bots").search(lower) else None


def _phrased(talk: Sequence[Aside], whole: str, meanings: Mapping[str, str]) -> Intent | None:
    """Return the request that a fixed phrase makes. One for no more mail is clear among other words too."""
    clauses = [without_courtesy(clause, ()) for each in talk for clause in _clauses_beyond_courtesy(each)]
    for label, phrase in table("requests").items():
        fitting = [clause for clause in clauses if phrase.fullmatch(clause)]
        if fitting and label in meanings:
            is_meant = label == "stop" and "?" not in whole and _has_sentence_of(talk, fitting)
            is_meant = is_meant and not any(map(hedges.retracts, clauses))
            return Intent(meanings[label], whole, 1 if is_meant or len(fitting) == len(clauses) else 0.9)
    return None


def _has_sentence_of(talk: Sequence[Aside], fitting: Collection[str]) -> bool:
    """Return whether some sentence is nothing but these clauses and courtesy."""
    sentences = (
        [without_courtesy(c, ()) for c in clauses_of(one)] for each in talk for one in each.sentences
    )
    return any(set(clauses) <= {"", *fitting} for clauses in sentences)


def _clauses_beyond_courtesy(aside: Aside) -> list[str]:
    if aside.role is Role.COURTESY:  # "OK" is courtesy before a move, but an answer by itself.
        return [clause for clause in clauses_of(aside.text) if _answer_in(clause)]
    return [clause for each in aside.sentences for clause in clauses_of(each) if not is_salute(clause)]


def _answer_in(clause: str) -> str | None:
    """Return "yes" or "no" if the clause is made of such phrases and courtesy, like "yes sure thanks"."""
    for answer in ("yes", "no"):
        if _is_made_of(clause.split(), answer, _MOST_PHRASES) and pattern(answer).search(clause):
            return answer
    return None


def _is_made_of(words: list[str], answer: str, most: int) -> bool:
    starts = (
        at
        for at in range(1, min(len(words), 6) + 1)
        if pattern(answer, "thanks").fullmatch(" ".join(words[:at]))
    )
    return not words or (most > 0 and any(_is_made_of(words[at:], answer, most - 1) for at in starts))
