"""Read one line. It is an order only if all of it reads as one, give or take punctuation and courtesy."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from pbem.parsing import normalize
from pbem.parsing.arguments import LONGEST_ARGUMENTS, read_with_arguments
from pbem.parsing.language_files import either, pattern
from pbem.parsing.phrases import read_phrase
from pbem.parsing.translation.candidates import orders_meant, steps_meant
from pbem.parsing.verbs import CLEAR, MANNERS, MOST_ORDERS, WORDS, Order, Verb
from pbem.parsing.vocabulary import Fault, Found, Vocabulary
from pbem.spelling import one_slip, swapped

LONGEST_ORDER = 160
TABLE_BAR = " | "
"""This stands between the columns of our tables, and no order contains it."""

_JOINT = re.compile(r",|[.!] | -+ ")
_THEN = re.compile(
    rf"\b(?:and then|and finally|and also|after that|and|then|next|also|finally|{either('joints')})\b"
)
_WITH_MANNERS = re.compile(r"(preview )?(.+?)((?: hold| preview){0,2})(?(1) ?\??)")
# These mark a question, a quote, a struck-out line, or a line of ours that must not be taken for a step.
_NEVER_A_STEP = re.compile(r"[?\u203a\u00b7]|^[~|>]")
_NAMES_GAME = re.compile(r"(?:in |for )?(?:(\w+) )?(# ?)?([0-9]{1,9})(?: |$)")
_TOLD_TO_SOMEBODY = ("resign", "stop", "undo", "leave")
_MOST_BEFORE_ARGUMENTS = 3
# A typo of one of these refuses the message. "Records" and "Event" occur in signatures.
_WORTH_A_REFUSAL = {verb for verb in WORDS if len(verb) > 5} - {Verb.EVENTS, Verb.RECORD}


def read_line(line: str, vocabulary: Vocabulary, *, below_a_step: bool = False) -> list[Found] | None:
    """Return what a normalized line holds: None for talk, and an empty list for mere courtesy."""
    if TABLE_BAR in line:
        return None
    rest = normalize.without_preamble(line)
    if rest != line and normalize.without_courtesy(normalize.unpunctuated(rest), ()) in _TOLD_TO_SOMEBODY:
        return None  # "Hey Bob, resign!"
    found: list[Found] = []
    for clause in rest.split(";"):
        pieces = _read_clause(clause, vocabulary, after_a_step=ends_in_step(found) if found else below_a_step)
        if pieces is None:
            return None
        found += pieces
        if len(found) > MOST_ORDERS:
            break
    return _spread_game(found)


def read_casual_steps(line: str, vocabulary: Vocabulary, *, is_first: bool) -> list[Found] | None:
    """Read a line like "well, b2 haha". Only steps are read so, since "resign haha" is a joke.

    An interjection counts only before the first words of a message. Later it may mark a second thought.
    """
    if len(line) > LONGEST_ORDER:
        return None
    bare = normalize.without_laughter(normalize.without_interjection(line) if is_first else line)
    found = read_line(bare, vocabulary) if bare != line else None
    return found if found and all(ends_in_step([each]) for each in found) else None


def ends_in_step(found: list[Found] | None) -> bool:
    return bool(found and isinstance(found[-1], Order) and found[-1].verb is Verb.STEP)


def is_signed(line: str, vocabulary: Vocabulary) -> bool:
    """Return whether a normalized line opens with the sender's name alone, as a signature does."""
    name = normalize.unpunctuated(line.partition(",")[0])
    return (
        bool(name)
        and name not in vocabulary.spellings
        and all(word in vocabulary.names for word in name.split())
    )


def bare_words(written: str, vocabulary: Vocabulary) -> str:
    """Return the words that a game's rules would be given to read if the line were a step."""
    text = normalize.unpunctuated(normalize.without_preamble(normalize.plain(written[:LONGEST_ORDER])))
    return normalize.without_lead_in(normalize.without_courtesy(text, vocabulary.names), to_step=True)


def near_verb(text: str, vocabulary: Vocabulary) -> str | None:
    """Return the verb of which the text is most likely a typo."""
    if 3 <= len(text) <= 12 and "?" not in text and text not in (*WORDS, "sign up"):
        for word, verb in vocabulary.spellings.items():
            if word[0] == text[0] and len(word) > 3 and one_slip(text, word):
                return verb.value
    return None


def _read_clause(clause: str, vocabulary: Vocabulary, *, after_a_step: bool) -> list[Found] | None:
    if "if " in clause:
        clause = clause.replace(", then ", " then ")
    if len(clause) <= LONGEST_ARGUMENTS and (ending := _read_ending_in_arguments(clause, vocabulary)):
        return ending
    split = _JOINT.split(clause)
    found = _read_pieces(split, vocabulary)
    if found is None and len(split) > 1:  # "pine, bird"
        found = _read_pieces([clause], vocabulary)
    if found is None and len(clause) <= LONGEST_ORDER and (after_a_step or not _THEN.match(clause.strip())):
        # Only the steps of a turn are joined so, since "if you take a1" may stand above "then b3".
        steps = [piece for each in split for piece in _THEN.split(each)]
        found = _read_pieces(steps, vocabulary) if len(steps) > len(split) else None
        verbs = [each.verb for each in found or () if isinstance(each, Order)]
        if len(verbs) < (1 if after_a_step else 2) or not {Verb.STEP, Verb.AUTO, *MANNERS}.issuperset(verbs):
            return None
    return found


def _read_ending_in_arguments(clause: str, vocabulary: Vocabulary) -> list[Found] | None:
    """Read a clause that ends in an order with arguments, which may hold commas and run to its end."""
    if order := read_with_arguments(clause, vocabulary):
        return [order]
    for joint in islice(_JOINT.finditer(clause), _MOST_BEFORE_ARGUMENTS):
        order = read_with_arguments(clause[joint.end() :], vocabulary)
        if order and (before := _read_pieces(_JOINT.split(clause[: joint.start()]), vocabulary)) is not None:
            return [*before, order]
    first, _, rest = clause.strip().partition(" ")
    for verb in _mistyped_verbs(first) if rest else ():
        mended = f"{verb} {rest}"
        if read_with_arguments(mended, vocabulary) or read_phrase(normalize.unpunctuated(mended), vocabulary):
            return [Fault("typo", clause.strip(), mended)]
    return None


@lru_cache(maxsize=1024)
def _mistyped_verbs(word: str) -> list[Verb]:
    """Return the verbs that the word may be a typo of. For short verbs only swapped letters count."""
    near = (verb for verb in WORDS if one_slip(word, verb) and not word.startswith(verb))
    return [verb for verb in near if len(verb) > 5 or swapped(word, verb)]


def _read_pieces(pieces: list[str], vocabulary: Vocabulary) -> list[Found] | None:
    found: list[Found] = []
    for piece in pieces:
        if (
            len(piece) > LONGEST_ORDER
            or (each := _read_piece(normalize.unpunctuated(piece), vocabulary)) is None
        ):
            return None
        found += each
        if len(found) > MOST_ORDERS:
            break
    return found


def _spread_game(found: list[Found]) -> list[Found]:
    """Give each order the game that a `#12` before it on the line names."""
    if all(isinstance(each, int) for each in found):
        return found
    game = None
    spread: list[Found] = []
    for each in found:
        if isinstance(each, int):
            game = each
        else:
            spread.append(replace(each, game=each.game or game) if isinstance(each, Order) else each)
    return spread


def _read_piece(piece: str, vocabulary: Vocabulary) -> list[Found] | None:
    if verb := normalize.verb_meant(piece):
        return [Order(Verb(verb))]
    found: list[Found] = []
    text = piece
    # The sender's names are stripped last, or a player called Iris could not take "the sun and iris".
    for names in ((), vocabulary.names):
        text = normalize.without_courtesy(text, names)
        match = _NAMES_GAME.match(text)
        # A step may itself begin with its game's name and a number.
        if match and not match[2] and _is_step_in_any_language(text, vocabulary):
            match = None
        if match and (_is_word_for_game(match[1], vocabulary) or (match[2] and not match[1])):
            found, text = [int(match[3])], normalize.without_courtesy(text[match.end() :], names)
        if not text:
            return found
        if orders := _read_translated(text, vocabulary) or _read_english(text, vocabulary):
            return [*found, *orders]
        if text.rpartition(" ")[2] not in vocabulary.names:
            break
    # A slip in a short word often gives another word or a name: Gomes, Stuart, smart, ruler.
    if (guess := near_verb(text, vocabulary)) and (swapped(text, guess) or guess in _WORTH_A_REFUSAL):
        return [Fault("typo", text, guess)]
    return [] if normalize.is_courtesy_by_name(piece) else None


def _is_step_in_any_language(text: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.is_step(text) or any(
        vocabulary.is_step(each.text) for each in steps_meant(text, vocabulary)
    )


def _is_word_for_game(word: str | None, vocabulary: Vocabulary) -> bool:
    return word in ("game", *vocabulary.rules) or bool(word and pattern("games").fullmatch(word))


def _read_translated(text: str, vocabulary: Vocabulary) -> list[Order]:
    """Read another language. This is tried first, since a game would take "casque 4 k20" for a typo."""
    for candidate in chain(orders_meant(text, vocabulary), steps_meant(text, vocabulary)):
        orders = _read_english(candidate.text, vocabulary)
        if orders and candidate.is_of_game == any(map(_has_steps, orders)):
            return [replace(each, is_sure=each.is_sure and candidate.vouches_for(each)) for each in orders]
    return []


def _has_steps(order: Order) -> bool:
    return order.verb is Verb.STEP or (order.verb is Verb.IF and order.text != CLEAR)


def _read_english(text: str, vocabulary: Vocabulary) -> list[Order]:
    if orders := _read_step_with_manner(text, vocabulary):
        return orders
    order = read_phrase(text, vocabulary) or _read_order(text, vocabulary)
    return [order] if order else []


def _read_order(text: str, vocabulary: Vocabulary) -> Order | None:
    asked = text.rstrip("? ")
    first, _, rest = normalize.without_lead_in(asked, to_step=False).partition(" ")
    if first in vocabulary.rules and rest:
        if rest == Verb.RULES:
            return Order(Verb.RULES, first)
        return _read_step(text, vocabulary) or (_read_step(rest, vocabulary) if asked == text else None)
    verb = vocabulary.spellings.get(first)
    if verb is Verb.RULES and (kind := rest.removeprefix("of ").removeprefix("for ")) in vocabulary.rules:
        return Order(verb, kind)
    parts = [part for part in vocabulary.setup_parts if part.rstrip("s") == rest.rstrip("s")]
    if verb is Verb.AUTO and asked == text and parts:
        return Order(verb, parts[0])
    if verb and (not rest or rest in vocabulary.syntax[verb].endings):
        syntax = vocabulary.syntax[verb]
        # "Help?" asks for help, but "resign?" only wonders.
        if syntax.only_asks or (asked == text and (not syntax.is_literal or text.startswith(first))):
            return Order(verb)
    return _read_step(text, vocabulary)


def _read_step_with_manner(text: str, vocabulary: Vocabulary) -> list[Order] | None:
    """Read a line like "preview h4 k20 hold". Only a preview may be put as a question."""
    match = _WITH_MANNERS.fullmatch(text) if Verb.HOLD in text or Verb.PREVIEW in text else None
    manners = dict.fromkeys(f"{match[1] or ''}{match[3]}".split()) if match else ()
    if match and manners and (step := _read_step(match[2], vocabulary)):
        return [*(Order(Verb(manner)) for manner in manners), step]
    return None


def _read_step(text: str, vocabulary: Vocabulary) -> Order | None:
    if not _NEVER_A_STEP.search(text):
        for step in dict.fromkeys((text, normalize.without_lead_in(text, to_step=True))):
            if vocabulary.is_step(step):
                return Order(Verb.STEP, step)
    return None
