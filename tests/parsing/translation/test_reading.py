"""What German and French lines mean, to their speakers and to others."""

import pytest

from pbem.games.registry import load_rules
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import read_orders
from pbem.parsing.language_files import language_of


def read(text, language, game="niya", names=()):
    """Return the orders in English. One that would be asked about ends in a question mark."""
    orders = read_orders(text.split("\n"), vocabulary([load_rules(game)], names, [language])).orders
    return "; ".join(f"#{o.game} " * bool(o.game) + o.written + "?" * (not o.is_sure) for o in orders)


GERMAN = {
    "Aufgeben.": "resign",
    "Ich möchte aufgeben": "resign",
    "aufgeben?": "",
    "Ich werde nicht aufgeben": "",
    "Aufgabe": "",
    "REMIS ANBIETEN": "offer draw",
    "Ich biete dir ein Remis an, danke!": "offer draw",
    "zuruecknehmen": "undo",
    "Hilfe?": "help",
    "Hilfe zu herausfordern": "help challenge",
    "Zeig mir das Brett": "board",
    "Partie 12 beitreten": "#12 join",
    "beitreten Partie 12": "#12 join",
    "Partie 3: Ahorn Vogel": "#3 maple bird",
    "Urlaub 10 Tage": "vacation 10d",
    "Urlaub für zwei Wochen, bitte": "vacation 2w",
    "Urlaub bis zum 3. März": "vacation until 3 mar",
    "Urlaub bis 3.4.": "vacation until 3 apr",
    "Urlaub bis 3.4.2100": "vacation until 3 apr 2100",
    "Urlaub bis 2100-03-04": "vacation until 2100-03-04",
    "Urlaub bis Montag": "vacation until monday",
    "Urlaub war schön": "",
    "um einen Tag verlängern": "extend 1d",
    "setze Name Jürgen": "set name Jürgen",
    "anmelden als Regen": "signup Regen",
    "setze Ruhezeit von 22 bis 7 Uhr": "set quiet 22 to 7",
    "setze Erinnerungen auf aus": "set reminders off",
    "Sprache: Deutsch": "set language deutsch",
    "Sprache ist schwer": "",
    "Ich fordere Ben zu Niya heraus": "challenge ben for niya",
    "herausfordern niya und@example.com Zugzeit=3 Tage gewertet=nein": (
        "challenge niya und@example.com pace=3d rated=no"
    ),
    "Adresse ein.tag@example.net hinzufügen": "address add ein.tag@example.net",
    "b3, sagen Ich gebe nie auf, Vogel!": "b3; say Ich gebe nie auf, Vogel!",
    "Notiz: Ahorn Vogel": "note Ahorn Vogel",
    "Wir können Oma einladen": "",
    "Notiz für mich:": "",
    "Notiz löschen": "note clear",
    "Sag mal, wie geht es dir": "",
    "wenn b1, dann Kiefer Regen": "if b1 then pine rain",
    "Vorschau b3": "preview; b3",
    "Ich nehme die Kirschblüte mit dem Vogel": "the cherry with the bird",
    "resign": "resign",
}
FRENCH = {
    "J’abandonne !": "resign",
    "abandonner ?": "",
    "annuler": "undo",
    "b3\nannuler": "b3",
    "Je te propose la nulle.": "offer draw",
    "règles ?": "rules",
    "REGLES": "rules",
    "partie": "",
    "vacances jusqu’au 3 mars": "vacation until 3 mar",
    "vacances jusqu'au 1er fevrier": "vacation until 1 feb",
    "vacances jusqu'au 3/4": "vacation until 3 apr",
    "vacances sept jours": "vacation 7d",
    "prolonger d'une semaine": "extend 1w",
    "régler silence 22h30-7h": "set quiet 22:30-7",
    "régler nom Zoé": "set name Zoé",
    "défier Ben à Niya cadence=2 jours": "challenge ben for niya pace=2d",
    "dire : Bien joué, l'oiseau !": "say Bien joué, l'oiseau !",
    "Organiser une revanche, ça te dit": "",
    "organisateur Quand commence le tournoi ?": "organiser Quand commence le tournoi ?",
    "régler silence de 22h à 7h": "set quiet 22 to 7",
    "note effacer": "note clear",
    "je prends b3": "b3",
    "Je prends l’érable avec l’oiseau, merci": "the maple with the bird",
    "a 3": "a 3",
    "si b1 alors c2": "if b1 then c2",
}


@pytest.mark.parametrize(
    ("language", "text", "meant"),
    [*(("de", *each) for each in GERMAN.items()), *(("fr", *each) for each in FRENCH.items())],
)
def test_a_line_means_its_english_order(language, text, meant):
    assert read(text, language) == meant


@pytest.mark.parametrize(
    ("game", "text", "meant"),
    [
        ("samurai", "Helm 4 auf k20", "helmet 4 on k20"),
        ("samurai", "Reis4 k20 und dann Schiff 1 auf j19", "rice4 k20; ship 1 on j19"),
        ("samurai", "leg Helm4 auf k20", "put helmet4 on k20"),
        ("takenoko", "zieh eine Pandakarte", "panda card"),
        ("takenoko", "eine Beetkarte ziehen", "plot card"),
        ("samurai", "casque 4 en k20", "helmet 4 on k20"),
        ("samurai", "samourai 3 à k20", "samurai 3 on k20"),
        ("samurai", "h4 b4 r4 s3 Reiter behalten", "keep h4 b4 r4 s3 ronin"),
        ("samurai", "fin du tour", "end?"),
        ("takenoko", "Gaertner 3", "gardener 3"),
        ("takenoko", "grün auf 8 legen", "green on 8 put"),
        ("takenoko", "Karte 2 erfüllen", "claim card 2"),
        ("takenoko", "Pandakarte ziehen", "panda card move"),
        ("takenoko", "piocher un objectif jardinier", "objective gardener"),
        ("takenoko", "bewässern", "irrigate?"),
        ("niya", "Ahorn Vogel", "maple bird"),
        ("niya", "hilfe", "help"),
        ("niya", "aufgeben", "resign?"),
        ("niya", "annuler", "undo?"),
    ],
)
def test_another_language_is_read_but_one_fateful_word_is_asked_about(game, text, meant):
    assert read(text, "en", game) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Brett",
        "fin",
        "Beet",
        "leg",
        "vent",
        "Dire straits",
        "parties",
        "aide",
        "Tag",
        "rose 3",
        "ignore",
        "Armer Gärtner",
    ],
)
def test_english_talk_is_no_order_of_another_language(text):
    assert read(text, "en", "takenoko") == ""


def test_the_senders_name_is_no_step_in_their_language():
    assert read("b3\n\nIris Vogel", "de", names={"iris", "vogel"}) == "b3"
    assert read("b3, danke, Brett", "de", names={"brett"}) == "b3"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("aufgeben", "de"),
        ("Helm 4 auf k20", "de"),
        ("b3\nDas war aber ein guter Zug", "de"),
        ("je prends b3", "fr"),
        ("b3\nThanks for the game, it is fun", "en"),
        ("resign", None),
        ("b3\nmerci", None),
        ("panda 3\nBrett", None),
        ("", None),
    ],
)
def test_the_language_of_a_reply(text, language):
    assert language_of(text.split("\n")) == language
