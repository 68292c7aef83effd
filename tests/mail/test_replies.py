"""Each shape of reply, with a1 as what was typed and d4 in what was quoted."""

import base64
import quopri

import pytest

from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import OverLimit
from pbem.notices import MARKER
from pbem.parsing.grammar import read_orders
from tests.support.mails import ANY_GAME

US = "Games <games@example.org>"


def orders(raw):
    reading = read_orders(ParsedMessage(raw).own_lines(MARKER), ANY_GAME)
    assert reading.fault is None
    return [order.text or order.verb for order in reading.orders]


def mail(body, content_type="text/plain; charset=utf-8", encoding="8bit"):
    head = f"From: ann@example.com\nContent-Type: {content_type}\nContent-Transfer-Encoding: {encoding}\n\n"
    return head.encode() + (body if isinstance(body, bytes) else body.encode())


def multipart(subtype, *parts, boundary="b"):
    body = b"".join(b"--" + boundary.encode() + b"\n" + part + b"\n" for part in parts)
    return mail(body + f"--{boundary}--\n".encode(), f'multipart/{subtype}; boundary="{boundary}"')


TEXTS = {
    "above": f"a1\n\nOn Mon, 4 Jan 2027 at 09:00, {US} wrote:\n> d4",
    "above with no gap": f"a1\nOn 4 Jan 2027 09:00, {US} wrote:\n\n> d4",
    "below": "Games wrote:\n> d4\n\na1\n-- \nAnn",
    "below with no gap": f"> {MARKER}\n> d4\na1",
    "between": "> d4\n\na1\n\n> d4",
    "between, under a whole sentence": f"> {'word ' * 13}name.\na1\n> d4",
    "below a header block and a marked quote": f"From: {US}\nDate: 4 Jan 2027 09:00\n\n> d4\n\na1",
    "below a signature and a quote": "-- \nAnn\n\nGames wrote:\n> d4\n\na1",
    "other quote marks": "| d4\n  > d4\nGames> d4\n\na1",
    "unmarked marker": f"a1\n\n{MARKER}\nd4",
    "marker joined to the move": f"a1 {MARKER} Ann, it is\nd4",
    "wrapped marker": "a1\n\n=== Write your reply\nabove this line ===\nd4",
    "unmarked, attribution": f"a1\n\nOn Monday, {US} wrote:\n\nd4",
    "unmarked, wrapped attribution": "a1\nma 4.1.2027 klo 9.00 Games <\ngames@example.org>\nkirjoitti:\n\nd4",
    "unmarked, attribution with no verb": f"a1\n\n2027年1月4日(月) 9:00 {US}:\nd4",
    "unmarked, attribution in an unknown language": f"a1\n\nAr 4 Ion 2027 am 09:00, ysgrifennodd {US}:\nd4",
    "header block": f"a1\n________\nFrom: {US}\nSent: Monday, 4 January 2027 09:00\nTo: Ann\n\nd4",
    "header block under a labelled move": f"Move: a1\nVon: {US}\nGesendet: Montag, 09:00\nAn: Ann\n\nd4",
    "header block, starred": f"a1\n\n*De :* {US}\n*Envoyé :* lundi 4 janvier 2027\n\nd4",
    "header block, wrapped": "a1\n\nFrom: Games\n<games@example.org>\nSent: Monday 9:00\n\nd4",
    "header block, unknown language": f"a1\n\nNo: {US}\nNosūtīts: 2027. gada 4. janvāris\nKam: Ann\n\nd4",
    "header block, full-width": f"a1\n\n发件人：{US}\n收件人：Ann\n\nd4",
    "header block with no labels": f"a1\n\n{US}\n04/01/2027 09:00\n\nTo\nAnn\n\nd4",
    "rule": "a1\n\n-----Original Message-----\nd4",
    "signature": "a1\n\n-- \nAnn\nd4",
    "banner": "CAUTION: This mail came from outside. Ask help@example.com if unsure.\n\na1",
    "banner with no gap": "--- External sender ---\na1",
    "phone numbers above": "Tel: 020 7946 0000\nMail: ann@example.com\n\na1",
    "prose wrapped onto a cell": f"a1\n\n{'word ' * 12}and the losing\nd4",
    "quote wrapped onto a cell": f"a1\n\n> {'word ' * 13}and\nd4\n> more",
    "old Mac line ends": "a1\r\r> d4",
}


@pytest.mark.parametrize("shape", TEXTS)
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_only_the_typed_move_of_a_text_reply_counts(shape, line_end):
    assert orders(mail(TEXTS[shape]).replace(b"\n", line_end)) == ["a1"]
    assert orders(mail(TEXTS[shape].replace("a1", "Let me think."))) == []


PAGES = {
    "blockquote": "<div>a1</div><div>Games wrote:</div><blockquote>d4</blockquote>",
    "below nested quotes": "<blockquote><blockquote>d4</blockquote>d4</blockquote><p>a1",
    "between": "<blockquote>d4</blockquote>a1<blockquote>d4</blockquote>",
    "quote with brackets in an attribute": 'a1<blockquote cite="mid:<x@example.org>">d4</blockquote>',
    "unclosed quote": "a1<blockquote>d4",
    "quoting div": 'a1<div name="quote"><div>x</div><div>d4</div></div>',
    "header block": "<p>a1<o:p></o:p></p><hr><b>From:</b> Games<br><b>Sent:</b> Monday 9:00<br><p>d4</p>",
    "marker": f"a1<table><tr><td>{MARKER.replace(' ', '&nbsp;')}</td></tr><tr><td>d4</td></tr></table>",
    "split by formatting": "<p><b>a</b><span\nstyle='x'>&#49;</span>&nbsp;</p>",
    "not shown": "<title>d4</title><style>\nd4\n</style><!-- d4 --><div style='display:none'>d4</div>a1",
    "struck out": "<div><s>d4</s> a1</div><div><span style='text-decoration: line-through'>d4</span></div>",
    "hidden by attribute": "<div hidden>d4</div><p HIDDEN=hidden>d4</p><template>d4</template>a1",
    "hidden by style": '<div style="DISPLAY :  none">d4</div><div style="opacity: 0.0">d4</div>a1',
    "faint but visible": '<div style="opacity: 0.5" title="hidden, display:none">a1</div>',
    "unclosed hidden paragraph": '<p style="display:none">d4<p>a1</p>',
    "unclosed hidden paragraph and span": "<p hidden><span>d4<div>a1</div>",
    "unclosed hidden item": "<ul><li hidden>d4<li>a1</ul>",
    "unclosed hidden span": "<div><span hidden>d4</div>a1",
    "paragraph struck out": "<s><p>d4</p></s><strike><p>d4</p></strike>a1",
    "end of the page in a quote": "<body><blockquote>x</body></html><p>d4</blockquote>a1",
    "after the end of the page": "<html><body>Hello</body></html><p>a1",
    "deeply nested": "<div>" * 5000 + "a1",
    "another charset in the page": '<meta charset="utf-16">I’ll take a1',
    "preformatted": "<pre>a1\n&gt; d4</pre>",
    "source lines are no lines": "<p>a1</p><p>It is a pity about\nd4\n</p>",
}


@pytest.mark.parametrize("shape", PAGES)
def test_only_the_visible_unquoted_move_of_an_html_reply_counts(shape):
    assert orders(mail(PAGES[shape], "text/html")) == ["a1"]


@pytest.mark.parametrize(
    ("body", "parameters", "found"),
    [
        ("It is a pity about \nd4\n\na1", "", ["a1"]),
        ("> quoted \na1", "", ["a1"]),
        ("pine bi \nrd", "; delsp=yes", ["pine bird"]),
        (" a1\n-- \nd4", "", ["a1"]),
    ],
)
def test_flowed_text(body, parameters, found):
    assert orders(mail(body, f"text/plain; format=flowed{parameters}")) == found


TYPED = "I’ll take a1\n\n> d4\n"


@pytest.mark.parametrize(
    ("body", "charset", "encoding"),
    [
        (base64.encodebytes(TYPED.encode()), "utf-8", "BASE64"),
        (base64.encodebytes(TYPED.encode()), "utf-8", "base64 "),
        (b"YTE=", "utf-8", "base64"),
        (quopri.encodestring(TYPED.encode()), "utf-8", "quoted-printable"),
        (TYPED.encode(), "utf-8", "x-unheard-of"),
        (TYPED.encode("cp1252"), "iso-8859-1", "8bit"),
        (TYPED.encode(), "us-ascii", "7bit"),
        (TYPED.encode(), "no-such-charset", "8bit"),
        (TYPED.encode(), "rot13", "8bit"),
        (TYPED.encode("utf-8-sig"), "utf-8", "8bit"),
        (TYPED.encode("cp874"), "windows-874", "8bit"),
        (base64.encodebytes(TYPED.encode("utf-16")), "utf-8", "base64"),
        (b"a1", "utf-7", "7bit"),
        (b"a1", "iso-2022-kr", "7bit"),
        ("ａ１".encode("iso2022_jp"), "iso-2022-jp", "7bit"),
        ("ａ１".encode("gbk"), "gb2312", "8bit"),
        ("а1".encode("koi8-r"), "koi8-r", "8bit"),
        (b"a1\0\n", "utf-8", "binary"),
    ],
)
def test_a_body_is_decoded_as_declared(body, charset, encoding):
    assert orders(mail(body, f"text/plain; charset={charset}", encoding)) == ["a1"]


@pytest.mark.parametrize(
    ("body", "charset", "encoding"),
    [
        (base64.encodebytes(TYPED.encode()) + b"\n-- \nScanned for viruses\n", "utf-8", "base64"),
        (base64.b64encode(TYPED.encode())[:-3], "utf-8", "base64"),
        (base64.encodebytes(TYPED.encode()), "utf-8", "7bit"),
        (TYPED.encode(), "utf-8", "base64"),
        (quopri.encodestring(TYPED.encode()), "utf-8", "7bit"),
        (TYPED.encode("cp1252"), "utf-8", "8bit"),
        (TYPED.encode(), "windows-1252", "8bit"),
        (TYPED.encode(), "utf-16", "8bit"),
        (base64.encodebytes(TYPED.encode("utf-16-le")), "utf-8", "base64"),
    ],
)
def test_a_misdeclared_body_never_gives_the_quoted_move(body, charset, encoding):
    assert orders(mail(body, f"text/plain; charset={charset}", encoding)) in ([], ["a1"])


@pytest.mark.parametrize("line", ["pace=3D", "example.org/?id=3D7F", "=C2=A0", "c2F5IGhlbGxvIHRoZXJl"])
@pytest.mark.parametrize("encoding", ["7bit", "8bit", "binary"])
def test_a_body_that_only_looks_encoded_is_left_alone(line, encoding):
    assert ParsedMessage(mail(line, encoding=encoding)).own_lines(MARKER)[0] == line


ATTACHED = b"Content-Type: text/plain\nContent-Disposition: attachment; filename=notes.txt\n\nd4"
PICTURE = b"Content-Type: image/png\nContent-Transfer-Encoding: base64\n\niVBORw0KGgo="
STRUCTURES = {
    "text wins over HTML": multipart("alternative", mail("a1"), mail("d4", "text/html")),
    "blank text gives way": multipart("alternative", mail(" \n\xa0\n"), mail("<p>a1", "text/html")),
    "a stub gives way": multipart("alternative", mail("This mail is in HTML."), mail("<p>a1", "text/html")),
    "only HTML can strike out": multipart(
        "alternative", mail("d4\na1"), mail("<s>d4</s><br>a1", "text/html")
    ),
    "a body with a name": b"From: ann@example.com\nContent-Disposition: inline; filename=msg.txt\n\na1",
    "inline attachment": multipart("mixed", mail("a1"), ATTACHED.replace(b"attachment", b"inline")),
    "attachment": multipart("mixed", ATTACHED, mail("a1")),
    "attached mail": multipart("mixed", mail("a1"), mail(mail("d4"), "message/rfc822")),
    "text split by a picture": multipart("mixed", mail("Look!"), PICTURE, mail("a1")),
    "banner as a part of its own": multipart("mixed", mail("Scanned."), mail("<p>a1", "text/html")),
    "nested": multipart(
        "mixed", multipart("related", mail("a1", "text/html"), PICTURE, boundary="bb"), PICTURE
    ),
    "no closing boundary": multipart("mixed", mail("a1")).replace(b"--b--", b""),
    "wrong boundary": multipart("mixed", b"Content-Type: text/plain\n\na1").replace(b'"b"', b'"x"'),
    "multipart with no parts": mail("a1", "multipart/mixed; boundary=b"),
    "part with no headers": multipart("mixed", b"\na1"),
    "HTML called text": mail("<html><body><p>a1</p><blockquote>\nd4\n</blockquote>"),
    "no content type": b"From: ann@example.com\n\na1",
    "mbox line and a broken header": b"From ann Mon Jan 4\nFrom: ann@example.com\nbroken\nTo: x\n\na1",
    "no blank line": b"From: ann@example.com\nSubject: x\na1\n",
    "no headers": b"a1\n\n> d4",
    "carriage returns alone": b"From: ann@example.com\r\ra1\r",
}


@pytest.mark.parametrize("shape", STRUCTURES)
def test_the_move_is_found_in_any_mime_structure(shape):
    assert orders(STRUCTURES[shape]) == ["a1"]


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ("Ann <Ann@Example.COM>", "ann@example.com"),
        ("ann@example.com (Ann)", "ann@example.com"),
        ('"Ann \\" <eve@example.net>" <ann@example.com>', "ann@example.com"),
        ('"Ann <ann@example.com>', "ann@example.com"),
        ("Lee, Ann <ann@example.com>", "ann@example.com"),
        ('"ann@example.com" <eve@example.net>', "eve@example.net"),
        ("ann@example.com <eve@example.net>", "eve@example.net"),
        ("=?utf-8?q?ann=40example.com?= <eve@example.net>", "eve@example.net"),
        ("Zoë <zoe@bücher.example>", "zoe@xn--bcher-kva.example"),
        ("Zoë <zoe@Straße.example>", "zoe@xn--strae-oqa.example"),
        ("Ann [Club] <ann@example.com>,", "ann@example.com"),
        (":" * 5000, None),
        ("ann@example.com, eve@example.net", None),
        ("-oQ/tmp@example.com", None),
        ("(" * 5000, None),
    ],
)
def test_the_sender(header, sender):
    assert ParsedMessage(f"From: {header}\n\nx".encode()).sender == sender


def test_an_encoded_and_folded_subject():
    raw = b"Subject: =?utf-8?q?Re=3A_Zo=C3=AB_=5Bk7m2q9?=\n =?UTF-8?B?eHc0aGQzcF0=?=\n\nx"
    assert (ParsedMessage(raw).subject, ParsedMessage(raw).tickets) == (
        "Re: Zoë [k7m2q9xw4hd3p]",
        ["k7m2q9xw4hd3p"],
    )


@pytest.mark.parametrize(
    ("header", "subject"),
    [
        ("Å =?iso-8859-1?q?Zo=EB?= 李", "Å Zoë 李"),
        ("=?utf-8?q?Zo=C3?= =?utf-8?q?=AB?=", "Zoë"),
        ("=?iso-8859-8-i?q?=E0?=", "א"),
        ("=?utf-8?b?A?= x", "=?utf-8?b?A?= x"),
    ],
)
def test_a_subject_may_mix_raw_encoded_and_broken_words(header, subject):
    assert ParsedMessage(f"Subject: {header}\n\nx".encode()).subject == subject


def test_every_recipient_of_a_flawed_header_is_found():
    raw = b'To: games@example.org; "Lee, Ben" <ben@example.com>,\nCc: Club: Cleo <cleo@example.com>;\n\nx'
    assert ParsedMessage(raw).recipients == {"games@example.org", "ben@example.com", "cleo@example.com"}


def test_a_broken_header_line_hides_no_later_header():
    raw = b"Subject: badly\nfolded\nFrom : ann@example.com\nContent-Transfer-Encoding: base64\n\nYTE="
    assert (ParsedMessage(raw).sender, orders(raw)) == ("ann@example.com", ["a1"])


@pytest.mark.parametrize(
    "parameters", ["boundary*=b; boundary*0=b", "boundary*=idna''b", "charset*=utf-7''+2AA-"]
)
@pytest.mark.parametrize("content_type", ["multipart/report", "text/plain"])
def test_malformed_parameters_do_not_raise(content_type, parameters):
    message = ParsedMessage(mail("PiBkNA==", f"{content_type}; {parameters}", "base64"))
    assert (message.sender, message.tickets, orders(message.raw)) == ("ann@example.com", [], [])


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: mail("<i>" * 50_001, "text/html"), "text"),
        (lambda: mail("\r" * 1_200_001, "image/png"), "text"),
        (lambda: b"Content-Type: message/rfc822\n\n" * 5000, "depth"),
        (lambda: mail("a: b\n\n" * 5000, "message/delivery-status"), "parts"),
        (lambda: b"a: b\n" * 10_001 + multipart("mixed", b"\na1"), "parts"),
    ],
    ids=["tags", "lines", "attached mails", "status blocks", "fields"],
)
def test_what_would_be_slow_to_parse_is_over_a_limit(make, limit):
    with pytest.raises(OverLimit) as caught:
        orders(make())
    assert caught.value.cause == limit
