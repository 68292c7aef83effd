"""What mail clients, forwarders and groups make of a reply."""

import base64

import pytest
from asn1crypto import cms

from tests.support.mails import SERVER, letter

PLAIN, HTML = "text/plain; charset=utf-8", "text/html; charset=utf-8"
ANN = "ann@example.com"
SMIME = "application/pkcs7-mime; name=smime.p7m\nContent-Transfer-Encoding: base64"
FORWARDERS = [
    {"From": "no-reply@forward.example.net", "Reply_To": ANN},
    {"From": "relay@forward.example.net", "X_Original_From": ANN},
    {"From": f"Ann via Games <{SERVER}>", "Reply_To": ANN, "List_Id": "<games.example.org>"},
    {"From": "club@example.net", "List_Id": "<club.example.net>"},
    {"Precedence": "bulk"},
]


def raw(mail, content_type, body):
    headers = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in mail.reply_headers.items())
    return f"{headers}To: {SERVER}\nContent-Type: {content_type}\n\n{body}".encode()


def multipart(mail, subtype, *parts):
    body = "".join(f"--b\nContent-Type: {kind}\n\n{text}\n" for kind, text in parts)
    return raw(mail, f'multipart/{subtype}; boundary="b"', f"{body}--b--\n")


def signed(entity):
    content = {"content_type": "data", "content": entity.encode()}
    data = {"version": "v1", "digest_algorithms": [], "encap_content_info": content, "signer_infos": []}
    return base64.encodebytes(
        cms.ContentInfo({"content_type": "signed_data", "content": data}).dump()
    ).decode()


@pytest.mark.parametrize("glue", ["", " "])
def test_the_html_is_read_if_the_text_has_lost_its_line_breaks(host, turn, glue):
    lines = ["Hi,", "a1", "say Good luck", "note aim left", "Sent from my Galaxy"]
    page = "".join(f"<div>{line}</div>" for line in lines)
    mails = host.tick(multipart(turn, "alternative", (PLAIN, glue.join(lines)), (HTML, page)))
    assert "Ann says: Good luck To answer" in mails.to("Ben").words
    assert (host.steps(), "Your note: aim left" in mails.to("Ann").words) == (["a1"], True)


@pytest.mark.parametrize(
    "text",
    [
        "a1Sent from my Galaxy\n-------- Original message --------From: pbem",
        "a1Von meinem/meiner Galaxy gesendet",
        "a1-------- Original message --------From: pbem",
        "a1say Good lucknote aim leftSent from my Verizon, Samsung Galaxy smartphone",
        "a1\n\n---\nA. Smith\nAcme Ltd, Suite #3\nHelp\n\nOn Monday, Games wrote:\n> b4",
        "Hi\n---\na1",
        "a1\n\n-------- Oprindelig besked --------\nFra: games@example.org\nDato: 04.07.2024 17:45\n\nb4",
        "> It is\n[...]\n> your move.\na1\n\n____________\nclub mailing list",
        f"a1\n\n> {'word ' * 13}name.\nand so it ends.\n> b4",
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\na1\n- -- \nb4\n"
        "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEBCAAd\n=b4\n-----END PGP SIGNATURE-----",
    ],
)
def test_a_move_is_told_from_what_a_client_adds(host, turn, text):
    mails = host.tick(raw(turn, PLAIN, text))
    assert (host.steps(), host.show()["status"]) == (["a1"], "active")
    assert "aim left" not in mails.to("Ben").words
    assert "gone to nobody" not in mails.to("Ann").words


def test_a_correction_below_three_hyphens_still_counts(host, turn):
    assert host.tick(turn.reply("a1\n---\nsorry, I meant b4")).kinds == [("ann", "confirmation")]


def test_a_note_that_is_glued_to_talk_is_never_passed_on(host, turn):
    texts = ("say Good luck!note aim left", "say Good lucknote aim left", "say Hi. Note: aim left")
    assert host.tick(*map(turn.reply, texts)).all_to("Ben") == []
    assert "keynote" in host.tick(turn.reply("say A fine keynote today. Note that it rained")).to("Ben").words


def test_signed_mail_is_read(host, turn):
    ben = host.tick(raw(turn, SMIME, signed("Content-Type: text/plain\r\n\r\na1\r\n"))).to("Ben")
    host.tick(multipart(ben, "signed", (PLAIN, "b1"), ("application/pgp-signature", "a2")))
    assert host.steps() == ["a1", "b1"]


def test_the_refusal_names_what_we_cannot_open(host, turn):
    closed = [
        (raw(turn, SMIME, signed("\r\na1")[:40]), "S/MIME"),
        (raw(turn, PLAIN, "-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----"), "PGP"),
        (multipart(turn, "encrypted", ("application/pgp-encrypted", "Version: 1")), "PGP"),
        (multipart(turn, "mixed", (PLAIN, ""), ("application/ms-tnef", "eJ8+")), "winmail.dat"),
    ]
    for message, cause in closed:
        assert cause in host.tick(message).of("refusal").words
    host.tick(multipart(turn, "mixed", (PLAIN, "a1"), ("application/ms-tnef", "eJ8+")))
    assert host.steps() == ["a1"]


def test_a_reaction_gets_no_answer(host, turn):
    gmail = multipart(turn, "alternative", (PLAIN, "👍"), ("text/vnd.google.email-reaction+json", "{}"))
    assert host.tick(gmail, turn.reply("[like]  Ann Smith reacted to your message:")) == []
    assert (host.last_mail()["reason"], turn.message["x-ms-reactions"]) == ("reaction", "disallow")


@pytest.mark.parametrize("headers", FORWARDERS)
def test_a_forwarded_move_is_confirmed_and_the_forwarder_becomes_no_alias(host, turn, headers):
    question = host.tick(turn.reply("a1", **headers)).to("Ann")
    assert (question.kind, host.steps()) == ("confirmation", [])
    host.tick(question.reply("yes", **headers))
    assert (host.steps(), host.player("Ann")["addresses"]) == (["a1"], [ANN])


def test_a_newcomer_can_accept_through_a_forwarder(host):
    invitation = host.write("Ann", "challenge niya zoe@example.net").to("zoe@example.net")
    host.tick(invitation.reply("accept as Zoe", From="no-reply@example.net", Reply_To="zoe@example.net"))
    assert host.player("Zoe")["addresses"] == ["zoe@example.net"]


def test_an_auto_reply_that_holds_an_order_is_asked_about_once_and_cannot_agree(host, turn):
    question = host.tick(turn.reply("a1", Auto_Submitted="auto-replied")).of("confirmation")
    answers = (question.reply(words, Auto_Submitted="auto-replied") for words in ("a1", "yes", "a1\nyes"))
    assert (host.tick(*answers), host.steps()) == ([], [])
    host.tick(question.reply("yes"))
    assert host.steps() == ["a1"]


def test_an_auto_reply_accepts_no_invitation(host):
    invitation = host.write("Ann", "challenge niya Ben").to("Ben")
    assert host.tick(invitation.reply("accept", X_Autoreply="yes")).kinds == [("ben", "confirmation")]
    assert host.tick(letter("accept", X_Autoreply="yes")) == []
    assert host.show()["status"] == "waiting"
