"""Every kind of mail, for every game, in a real browser and against what mail programs keep."""

import re
from typing import get_args

import pytest
from freezegun import freeze_time

from pbem.notices import Kind
from tests.support.browser import DESKTOP, PHONE, chromium
from tests.support.gallery import GAMES, gallery
from tests.support.host import START
from tests.support.turn_mails import rendered, turn_notices

pytestmark = pytest.mark.servers

# By caniemail.com, Gmail, Outlook and Apple Mail keep these, on the web and in their apps.
TAGS = "html head meta style body table tr td th h1 h2 p div pre span b br a img"
ATTRIBUTES = """lang charset name content class style role aria-label aria-hidden scope width align valign
    cellpadding cellspacing href src alt"""
PROPERTIES = """background border border-top border-left border-color border-width border-collapse color font
    font-family font-size font-weight line-height margin padding width height text-align text-decoration
    vertical-align"""
# Some drop these, above all Outlook for Windows, so they may only refine what is readable without them.
REFINEMENTS = """bdi border-radius display max-height max-width min-width table-layout white-space word-break
    word-wrap"""
KEPT = set(f"{TAGS} {ATTRIBUTES} {PROPERTIES} {REFINEMENTS}".split())
DROPPED_VALUES = re.compile(r"\b(?:flex|grid|none !important|[0-9.]+(?:rem|vw|vh))\b|\w+\(|:-[0-9]")


def not_kept(html):
    tags = re.findall(r"<(\w+)([^>]*)>", html)
    attributes = [pair for _, rest in tags for pair in re.findall(r'([\w-]+)=("[^"]*"|\S+)', rest)]
    styles = [value for name, value in attributes if name == "style"]
    styles += re.findall(r"\{([^{}]*)\}", "".join(re.findall(r"(?s)<style>.*?</style>", html)))
    names = {name for name, _ in tags + attributes} | set(re.findall(r"([\w-]+) *:", ";".join(styles)))
    return names - KEPT | set(DROPPED_VALUES.findall(";".join(styles)))


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


def test_every_kind_of_mail_reads_well_everywhere(host, browser):
    with freeze_time(START) as clock:
        mails = gallery(host, clock)
    shown = {(name.split()[0], mail.kind) for name, mail in mails.items()}
    assert shown >= {(rules, kind) for rules in GAMES for kind in get_args(Kind) if kind != "digest"}
    assert ("club", "digest") in shown
    assert [name for name, mail in mails.items() if not mail.text.replace("ç", "").isascii()] == []
    assert [(name, names) for name, mail in mails.items() if (names := not_kept(mail.html))] == []
    faults = {name: browser.faults(mail.html, mail.pictures) for name, mail in mails.items()}
    assert {name: found for name, found in faults.items() if found} == {}
    for check in (browser.faults_when_inverted, browser.faults_in_outlook):
        faults = {name: check(mail.html, mail.pictures) for name, mail in mails.items()}
        assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("rules", ["samurai", "takenoko"])
def test_a_regulars_turn_mail_is_at_most_1400_pixels_tall_on_a_phone(browser, rules, seats):
    for kind, notice in turn_notices(rules, seats):
        mail = rendered(notice)
        assert browser.height(mail.html, mail.pictures, 390) <= 1400, kind


@pytest.mark.parametrize(
    ("markup", "check"),
    [
        ('<span style="color:#c62f24">&#9679;</span>', "swatch"),
        ('<p style="color:dimgray">Words</p>', "color-contrast"),
        ('<div style="width:46px">X</div>', "slab"),
        ('<a href="mailto:" style="padding:10px;background:#f4efe6;color:#2a2520">Go</a>', "bare-button"),
        (
            '<a href="mailto:" style="display:inline-block;border:9px solid;color:#2a2520">Go</a><br>' * 2,
            "overlap",
        ),
    ],
)
def test_what_would_break_in_gmails_dark_mode_or_in_outlook_is_found(browser, markup, check):
    page = f'<body style="background:#ffffff;color:#2a2520">{markup}</body>'
    faults = browser.faults_when_inverted(page, {}) + browser.faults_in_outlook(page, {})
    assert {name for name, _ in faults} == {check}


@pytest.mark.parametrize(
    ("markup", "dropped"),
    [
        ("<svg></svg>", "svg"),
        ('<p hidden="">', "hidden"),
        ('<p style="color:#000000;position:absolute">', "position"),
        ('<p style="display:flex">', "flex"),
        ("<style>.ink { color: var(--ink); }</style>", "var("),
    ],
)
def test_markup_that_is_dropped_is_found(markup, dropped):
    assert not_kept(markup) == {dropped}


@pytest.mark.parametrize(
    ("pattern", "planted", "check", "where"),
    [
        ("max-width:100%;", "", "overflow", {"width": PHONE}),
        ("max-width:520px", "min-width:900px", "overflow", {"width": DESKTOP}),
        ("color:#6b6257", "color:#a09890", "color-contrast", {"scheme": "light"}),
        (r"\.soft \{.*", "", "color-contrast", {"scheme": "dark"}),
        ('<img class="ink"', "<img", "color-contrast", {"scheme": "dark", "pictures": False}),
        (' alt="[^"]*"', ' alt=""', "alternative-text", {}),
        ('src="cid:', 'src="lost:', "broken-picture", {}),
        ("</h1>", '</h1><table width="9" style="word-break:break-all"><td>m13</table>', "split-word", {}),
        (' lang="en"', "", "html-has-lang", {}),
    ],
)
def test_each_check_can_fail(host, browser, pattern, planted, check, where):
    mail = host.write("Ann", "rules samurai").to("Ann")
    faults = browser.faults(re.sub(pattern, planted, mail.html), mail.pictures)
    assert {name for name, _, _ in faults} == {check}
    assert any(where.items() <= setting._asdict().items() for _, setting, _ in faults)
