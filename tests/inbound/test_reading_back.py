"""What our own mails call a move is understood when a player types it, and never when it is only quoted."""

import re

import pytest

from benchmarks.wordings import send, stage, try_row
from pbem.mail.html_text import html_lines
from pbem.notices import MARKER
from pbem.settings import load_settings
from tests.support.mails import letter

ANSWERS = {"refused", "nothing_to_do"}


def niya_labels(mail):
    for picture, name, cell in re.findall(r"([^\w\s]+) ?([a-z]+ [a-z]+) ([a-d][1-4])\s›", links_of(mail)):
        assert f"[{name}]" in mail.text
        plant, symbol = name.split()
        labels = (picture, f"[{name}]", f"{cell} ›", f"{cell} (the {plant} and {symbol} tile)")
        yield from ((cell, label) for label in labels)


def samurai_labels(mail):
    assert "Ar4" in mail.text  # The key explains a tile's label as its owner, its kind and its strength.
    marks = {"helmet": "h", "buddha": "b", "samurai": "*"}
    for kind, strength in re.findall(r"(\w+)(\d) is normal", mail.text):
        labels = (
            f"A{marks[kind]}{strength} L19",
            f"{kind}{strength} › L19",
            f"I put {kind}{strength} on l19.",
        )
        yield from ((f"{kind}{strength} l19", label) for label in labels)


def placing_labels(mail):
    for phrase, step in re.findall(r'For (an? [\w ]+), write "([\w -]+)"', mail.words):
        colour, _, improvement = step.removeprefix("place ").partition("-")
        labels = (f"{phrase} on (3)", f"{colour[0].upper()}{improvement[:1]} on 3")
        yield from ((f"{step} 3", label) for label in labels)


def takenoko_labels(mail):
    for step, phrase in re.findall(r'"(irrigate)" (takes [\w ]+)\.', mail.words):
        yield f"{step}; plot", f"{phrase.replace('takes', 'Take')}, and draw three plots"
    yield from (
        (f"{body.strip()}; irrigate", f"{body.strip()} ›\nirrigate")
        for body in mail.links
        if "objective" in body
    )


def links_of(mail):
    labels = re.findall(r"<a [^>]*>(.*?)</a>", mail.html, re.S)
    return "\n".join(" ".join(re.sub("<[^>]+>", " ", label).split()) for label in labels).replace(
        "&nbsp;&rsaquo;", " ›"
    )


LABELS = {
    "niya": niya_labels,
    "samurai": samurai_labels,
    "placing": placing_labels,
    "takenoko": takenoko_labels,
}


@pytest.mark.parametrize("scene", LABELS)
@pytest.mark.slow
def test_our_labels_are_read_back_but_our_quoted_mail_brings_no_question(host, scene):
    mail, settings = stage(host, scene), load_settings(host.home, host.environment)
    labels = list(LABELS[scene](mail))
    assert len(labels) >= 4
    with host.transaction() as context:
        for steps, label in labels:
            with context.session.begin_nested() as savepoint:
                assert try_row(context, settings, mail, f"mean {steps}", label) is None, label
                savepoint.rollback()
        for form in (mail.text.splitlines(), html_lines(mail.html)):
            lines = [line for line in form if line.strip() and MARKER not in line]
            for at in range(0, len(lines) - 3, 3):
                with context.session.begin_nested() as savepoint:
                    raw = letter("\n".join(lines[at : at + 4]), **mail.reply_headers)
                    assert {news.item["item"] for news in send(context, settings, raw)} <= ANSWERS, lines[at]
                    savepoint.rollback()
