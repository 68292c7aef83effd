import subprocess
import sys

import pytest

from pbem.games.niya import Niya
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import read_orders
from pbem.parsing.prose import classifier, intents
from pbem.parsing.prose.asides import account_for, games_named
from pbem.parsing.prose.classifier import ngrams
from pbem.parsing.prose.doubts import DOUBT_CUT, is_doubtful

VOCABULARY = vocabulary([Niya()], {"iris", "jones"})


def asides_in(text):
    reading = read_orders(text.split("\n"), VOCABULARY)
    return account_for(reading.remarks, len(reading.orders))


def test_every_line_has_a_role():
    text = "Hi Bob,\nb3\nHow was Lisbon?\n\nLove, Margaret\nHead of Sales\n\nSent from my Galaxy Tab S9"
    roles = [each.role.name.lower() for each in asides_in(text)]
    assert roles == ["courtesy", "talk", "courtesy", "signature", "footer"]


@pytest.mark.parametrize(
    "text",
    [
        *("b3\nScratch that.", "b3...\nor maybe not", "b3\nPlease ignore, wrong game", "Is this legal?\nb3"),
        *(
            "I resign\n\nHaha, kidding!",
            "What happens if I type this?\n\nresign",
            "Yes\nbut I changed my mind",
        ),
        *("b3\nnein, doch nicht", "b3\nattends, je réfléchis", "b3\nespera, todavía no", "b3\nwacht even"),
        *("b3\n\nSent from my phone by accident", "b3\n\nThat was sent in error, please do not act on it"),
        *("b3\nSORRY OTHER ONE", "b3\nthen", "b3\n❌", "b3\n\nCheers,\nIris\nPS hold on, not yet"),
    ],
)
def test_second_thoughts_are_doubtful_whatever_shape_they_take(text):
    assert any(is_doubtful(each, DOUBT_CUT) for each in asides_in(text))


@pytest.mark.parametrize(
    "text",
    [
        *("b3\nSorry that I took so long!", "How is it going?\nb3", "Hallo Kim,\nb3\nLiebe Grüße\nSabine"),
        "b3\n\n____________\nchess club mailing list\n\n-------- Oprindelig besked --------",
        "[...]\nb3",
        "b3\nIf you are not the intended recipient, please disregard this message.",
        *(
            "b3\n\nMet vriendelijke groet,\nJoost",
            "b3\n\n发自我的iPhone",
            "b3\n\nJames Gomes\nTel: 020 7946 0000",
        ),
    ],
)
def test_chat_and_signatures_are_harmless(text):
    assert [each.text for each in asides_in(text) if is_doubtful(each, DOUBT_CUT)] == []


@pytest.mark.parametrize(
    ("line", "games"),
    [("that is for #3", {3}), ("in game 12 I mean", {12}), ("Apt #3", set()), ("12 Elm Street, #3", set())],
)
def test_a_number_in_a_postal_address_is_no_game(line, games):
    assert games_named(line) == games


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        ("yes", ("Sure!", "ok", "No problem, go ahead", "Ja, gerne", "Oui, bien sûr", "Sí, vale", "👍")),
        ("no", ("nah", "No way", "Nein danke", "Non merci", "Ni hablar")),
        (None, ("yeah no", "Sure. When pigs fly.", "ok?", "Yes, but later", "Thanks")),
    ],
)
def test_a_plain_answer_in_four_languages(answer, texts):
    assert {intents.plain_answer(asides_in(text), among_talk=False) for text in texts} == {answer}


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("for two weeks", 14),
        ("10 Tage", 10),
        ("une semaine", 7),
        ("a fortnight", 14),
        ("I'd like a rest", None),
    ],
)
def test_a_length_of_time_is_taken_from_the_words(text, days):
    assert intents.days_in(text) == days


def test_no_more_than_some_thousand_characters_are_weighed():
    reading = read_orders(["b3", *(f"word {number} " * 50 for number in range(500))], VOCABULARY)
    assert reading.is_cut_short
    assert sum(len(each.written) for each in reading.remarks) <= 8000


def test_a_move_with_courtesy_never_loads_the_weights(host, turn, monkeypatch):
    monkeypatch.setattr(classifier, "ngrams", None)
    monkeypatch.setattr(classifier, "transformer", None)
    monkeypatch.setattr(ngrams, "_model", None)
    host.tick(turn.reply("Hi Ben,\n\na1\n\nCheers,\nAnn\n\nSent from my iPhone"))
    assert host.steps() == ["a1"]


@pytest.mark.slow
def test_the_transformer_is_imported_only_for_talk_and_leaves_no_files(tmp_path):
    program = (
        "import sys, pbem.tick.daemon; from pbem.parsing.prose.classifier import *; "
        "assert doubt_in_signature('Head of Sales') < 0.5; assert 'numpy' not in sys.modules; "
        "assert doubt_in('wait, no') > 0.5; import os; assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'"
    )
    run = subprocess.run([sys.executable, "-c", program], env={"HOME": tmp_path}, capture_output=True)
    assert (run.returncode, run.stderr, [*tmp_path.iterdir()]) == (0, b"", [])


def test_a_line_longer_than_the_transformer_reads_is_still_scored():
    assert classifier.doubt_in("Please don't play that yet " + "- " * 4000) > DOUBT_CUT


@pytest.mark.parametrize(
    "text",
    [
        *("b3\nMatilda", "b3\nWINSTON", "b3\nJRH", "b3\n\nRosalind xxx", "b3\nLots of love,\nGran x"),
        *("Hello darling,\nb3", "Evening folks! 🌙\nb3", "Merry Christmas everyone\nb3"),
        *("b3\n\nJake 🎸", "Lieber Kim,\nb3", "Sehr geehrte Frau Roth,\nb3", "b3\nP.S. How is your mother?"),
        "b3\n\nOtto Brandt (he/him)\nSuite #12, 40 Mill Row",
    ],
)
def test_names_kisses_and_pet_names_are_harmless(text):
    assert [each.text for each in asides_in(text) if is_doubtful(each, DOUBT_CUT)] == []


@pytest.mark.parametrize(
    "word",
    ["Unsure", "WRONG", "Wiat", "Botched", "Sbagliato", "Wait xx", "More Coming", "Jake 🤔", "Lieber Nicht,"],
)
def test_a_word_of_doubt_does_not_pass_for_a_name(word):
    assert any(is_doubtful(each, DOUBT_CUT) for each in asides_in(f"b3\n{word}"))


@pytest.mark.parametrize(
    ("below", "is_in_doubt"),
    [
        *((name, False) for name in ("-Sam Example", "-- Will Long", "Mark Example\n12 Elm Street, Apt #3")),
        *((words, True) for words in ("- Wrong Move", "- Scratch That", "Not Sure\npat@example.com")),
    ],
)
def test_a_name_of_ordinary_words_is_known_by_its_dash_or_its_address(below, is_in_doubt):
    assert any(is_doubtful(each, DOUBT_CUT) for each in asides_in(f"b3\n\n{below}")) is is_in_doubt


def test_a_byte_that_could_not_be_decoded_does_not_stop_the_scoring():
    assert classifier.doubt_in("wait, no \udc80") > DOUBT_CUT
