"""A mail's HTML in Debian's Chromium, and what a reader would find wrong with it there."""

import base64
import re
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import sync_playwright

from tests.support.servers import program

PHONE, DESKTOP = 360, 800
_INVERSE = str.maketrans("0123456789abcdef", "fedcba9876543210")

_OVERFLOWING = """() => [...document.querySelectorAll("html, body *")]
    .filter(each => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
    .map(each => each.outerHTML)"""
# A table may break a long name to fit, but never a short word, such as a hex's name.
_SPLIT = """() => [...document.querySelectorAll("table:not([role]) :is(td, th)")]
    .flatMap(cell => [...cell.childNodes].filter(node => node.data))
    .flatMap(node => [...node.data.matchAll(/\\b\\w{2,12}\\b/g)].filter(word => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getClientRects().length > 1;
    })).map(word => word[0])"""
_BROKEN = "() => [...document.images].filter(each => !each.naturalWidth).map(each => each.alt)"
# axe lets a blank alt pass as decoration, and we send none.
_UNDESCRIBED = "() => [...document.images].filter(each => !each.alt.trim()).map(each => each.outerHTML)"
# axe reads only text in the page, so a blocked picture's words are put there, in its colours.
_SPELL_OUT = """() => [...document.images].forEach(each => {
    const look = {className: each.className, style: each.style.cssText, textContent: each.alt};
    each.after(Object.assign(document.createElement("span"), look));
})"""
_AXE = """async rules => {
    const checks = {"color-contrast": {options: {ignoreLength: true}}};
    const found = await axe.run({runOnly: rules, checks, resultTypes: ["violations"], selectors: false});
    return found.violations.flatMap(rule => rule.nodes.map(node => [rule.id, node.html]));
}"""
# A coloured shape in the text is a key to a picture, and no longer matches it once it is inverted.
_SWATCHES = """() => [...document.querySelectorAll("[style*=color]")]
    .filter(each => /^[\\u25a0-\\u25ff\\u2616\\u2617\\u2b00-\\u2b55]$/.test(each.textContent.trim()))
    .map(each => ["swatch", each.outerHTML])"""
_AS_OUTLOOK = """() => {
    document.querySelectorAll("style").forEach(each => each.remove());
    for (const each of document.querySelectorAll("[style]")) {
        const lacking = ["display", "border-radius", "max-width", "min-width", "white-space"];
        if (!each.matches("td, th")) lacking.push("padding");
        if (!each.matches("td, th, table")) lacking.push("width", "height");
        each.dataset.width = each.style.width;
        lacking.forEach(name => each.style.removeProperty(name));
    }
}"""
# A box must keep its width, a link that is drawn as a button its size, and no link may cover another.
_MISSHAPEN = """() => {
    const links = [...document.links], found = [];
    for (const each of document.querySelectorAll("[data-width$=px]"))
        if (each.offsetWidth > parseInt(each.dataset.width) + 10) found.push(["slab", each.outerHTML]);
    for (const each of links) {
        if (each.style.background && each.offsetHeight < 26) found.push(["bare-button", each.outerHTML]);
        const covers = other => [...each.getClientRects()].some(a => [...other.getClientRects()].some(b =>
            a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom));
        if (links.some(other => other !== each && covers(other))) found.push(["overlap", each.outerHTML]);
    }
    return found;
}"""
_FOR_SCREEN_READERS = """html-has-lang heading-order empty-heading link-name empty-table-header
    scope-attr-valid th-has-data-cells aria-hidden-focus aria-prohibited-attr""".split()


class Setting(NamedTuple):
    width: int
    scheme: str
    pictures: bool


class Browser:
    def __init__(self, page):
        self.page = page
        page.evaluate(AXE_SCRIPT)  # it outlives set_content

    def settings(self, html, pictures):
        """Shows the mail in each setting in turn."""
        for shown in (True, False) if pictures else (True,):
            self.page.set_content(_with_pictures(html, pictures) if shown else html)
            for width, scheme in product((PHONE, DESKTOP), ("light", "dark")):
                self.page.set_viewport_size({"width": width, "height": 800})
                self.page.emulate_media(color_scheme=scheme)
                yield Setting(width, scheme, shown)

    def faults(self, html, pictures):
        """Each as the check that failed, the setting, and the markup at fault."""
        found = []
        for setting in self.settings(html, pictures):
            faults = [("overflow", each) for each in self.page.evaluate(_OVERFLOWING)]
            faults += [("split-word", each) for each in self.page.evaluate(_SPLIT)]
            if setting == (PHONE, "light", True):
                faults += [("broken-picture", each) for each in self.page.evaluate(_BROKEN)]
                faults += [("alternative-text", each) for each in self.page.evaluate(_UNDESCRIBED)]
                faults += self.page.evaluate(_AXE, _FOR_SCREEN_READERS)
            if setting == (PHONE, "light", False):
                self.page.evaluate(_SPELL_OUT)
            # No colour depends on the width, and blocked pictures only add words.
            if setting.width == PHONE and setting.pictures != bool(pictures):
                faults += self.page.evaluate(_AXE, ["color-contrast"])
            found += [(check, setting, markup[:200]) for check, markup in faults]
        return found

    def height(self, html, pictures, width):
        self.page.set_viewport_size({"width": width, "height": 100})
        self.page.set_content(_with_pictures(html, pictures))
        return self.page.evaluate("document.documentElement.scrollHeight")

    def faults_when_inverted(self, html, pictures):
        """Show the mail as Gmail on iOS does in the dark: every colour is inverted, but for the pictures'."""
        inverted = re.sub(
            r"(?<=[: ]#)(?:[0-9a-f]{3}){1,2}(?=[;\" ])", lambda rgb: rgb[0].translate(_INVERSE), html
        )
        self._show(inverted, pictures, PHONE)
        return self.page.evaluate(_AXE, ["color-contrast"]) + self.page.evaluate(_SWATCHES)

    def faults_in_outlook(self, html, pictures):
        """Show the mail without the styles that Outlook for Windows lacks."""
        self._show(re.sub(r"<!--\[if mso\]>|<!\[endif\]-->", "", html), pictures, DESKTOP)
        self.page.evaluate(_AS_OUTLOOK)
        overflowing = [["overflow", each] for each in self.page.evaluate(_OVERFLOWING)]
        return overflowing + self.page.evaluate(_MISSHAPEN)

    def _show(self, html, pictures, width):
        self.page.set_viewport_size({"width": width, "height": 800})
        self.page.emulate_media(color_scheme="light")
        self.page.set_content(_with_pictures(html, pictures))


def _with_pictures(html, pictures):
    def inline(match):
        return f'src="data:image/png;base64,{base64.b64encode(pictures[match[1]]).decode()}"'

    return re.sub(r'src="cid:([^"]+)"', inline, html)


@contextmanager
def chromium():
    path = program("chromium", "chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield Browser(browser.new_page(offline=True))
