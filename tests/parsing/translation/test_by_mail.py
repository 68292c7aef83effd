"""Players write German and French in whole mails, and read orders in them."""

import re
from urllib.parse import unquote

import pytest


def first_turn(host, language, rules="niya"):
    host.sql(f"UPDATE player SET language = '{language}'")
    host.new(rules, "Ann", "Ben")
    return next(mail for mail in host.tick() if mail.kind == "turn")


def test_a_tile_is_played_by_its_german_name(host):
    host.tick(first_turn(host, "de").reply("Hallo,\n\nAhorn Sonne\n\nViele Grüße"))
    (cell,) = host.steps()
    assert host.position().state.tiles["abcd".index(cell[0]) + 4 * (int(cell[1]) - 1)] == "Ms"


@pytest.mark.parametrize("talk", ["nein, lieber Ahorn Regen", "l'érable avec la pluie", "nur als Vorschau"])
def test_talk_of_another_tile_or_a_preview_holds_the_move(host, talk):
    host.tick(first_turn(host, "en").reply(f"a1\n{talk}"))
    assert host.steps() == []


def test_annuler_cancels_beside_a_move_and_in_reply_to_a_question(host):
    (question,) = host.tick(first_turn(host, "fr").reply("a1\nannuler"))
    assert question.kind == "confirmation"
    (dropped,) = host.tick(question.reply("annuler"))
    assert dropped.kind == "info"
    assert host.steps() == []


def test_a_resignation_in_a_language_that_is_not_set_is_confirmed(host):
    (question,) = host.tick(first_turn(host, "en").reply("aufgeben"))
    assert (question.kind, host.position().resigned) == ("confirmation", ())
    host.tick(question.reply("ja"))
    assert len(host.position().resigned) == 1


@pytest.mark.slow
def test_a_link_holds_a_step_in_the_readers_language_which_plays(host):
    turn = first_turn(host, "de", "takenoko")
    assert "Aufgabe Panda\r\n" in map(unquote, re.findall(r'body=([^"]*)', turn.html))
    host.tick(turn.reply("bewässern\nAufgabe Panda\noffen lassen"))
    assert host.steps() == ["irrigate", "objective panda"]
