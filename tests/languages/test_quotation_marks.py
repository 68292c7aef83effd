"""An order may be pasted with the quotation marks of any language."""

import re

import pytest

from pbem.games.registry import load_rules
from pbem.mail.unmarked_quotes import UnmarkedQuotes, wording
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import read_orders
from pbem.parsing.translation.translator import in_language
from pbem.render.text import WIDTH, with_orders_held, wrap
from tests.parsing.translation.test_by_mail import first_turn
from tests.parsing.translation.test_writing import GAMES, examples, orders_in

MARKS = [("de", "„{}“"), ("fr", "«\u00a0{}\u00a0»"), ("fr", "« {} »"), ("fr", "«\u202f{}\u202f»")]
each_pair = pytest.mark.parametrize(("language", "marks"), MARKS)


@each_pair
def test_every_example_reads_the_same_in_quotation_marks(language, marks):
    written = [in_language(each, language, GAMES) for each in examples()]
    differing = [
        each for each in written if orders_in(marks.format(each), language) != orders_in(each, language)
    ]
    assert differing == []


@each_pair
def test_talk_loses_the_marks_around_it(language, marks):
    known = vocabulary([load_rules("niya")], languages=[language])
    (order,) = read_orders([f"say {marks.format('Hmm, Ben')}"], known).orders
    assert order.text == "Hmm, Ben"


@each_pair
@pytest.mark.parametrize("reply", [["poser vert 1", "panda 3"], ["garder", "h4 b4", "r4"]])
def test_steps_copied_from_our_mail_are_not_taken_for_its_quote(language, marks, reply):
    steps = ", ".join(map(marks.format, ["poser vert 1", "panda 3", "garder h4 b4 r4 s3"]))
    quotes = UnmarkedQuotes(reply, wording(f"Tu peux envoyer {steps} ici.", "<p>.</p>"), re.compile(">"))
    assert not any(map(quotes.has, range(len(reply))))


def test_a_quote_that_is_wrapped_inside_french_marks_is_still_ours():
    sent = wording("Envoie « panda 3 » pour finir.", "<p>.</p>")
    assert UnmarkedQuotes(["> Envoie «", "panda 3", "> » pour finir."], sent, re.compile(">")).has(1)


@each_pair
def test_a_step_in_a_refusal_stays_on_a_line_with_the_next_word(language, marks):
    sentence = with_orders_held(f"{'x' * (WIDTH - 12)} {marks.format('panda 3')} geht.")
    assert wrap(sentence, is_order=lambda line: False).split("\n")[1].split() == (
        f"{marks.format('panda 3')} geht.".split()
    )


def test_a_move_and_talk_are_pasted_into_a_french_reply(host):
    turn = first_turn(host, "fr")
    mails = host.tick(turn.reply("«\u00a0a1\u00a0»\n«\u00a0dire Bonne chance\u00a0»"))
    assert host.steps() == ["a1"]
    assert re.search(r"Ann dit\s: Bonne chance\n", mails.to("Ben").text)
