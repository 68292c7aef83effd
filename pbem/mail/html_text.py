"""Turn HTML into the lines that its writer saw, with `> ` before those that are quoted.

It follows lxml's parsing events, because lxml's tree silently drops text that is nested deeply.
"""

import re
from collections.abc import Mapping
from typing import Any

from lxml import etree

from pbem.mail.mime import OverLimit

_MOST_TAGS = 50_000  # The parser searches all open elements for each end tag.
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd div dl dt fieldset figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section table td th tr ul".split()
)
_HIDDEN_TAGS = frozenset("datalist del iframe noembed script style template textarea title xml".split())
_HIDDEN_STYLE = re.compile(
    r"display:none|visibility:(?:hidden|collapse)|mso-hide:all|(?<!-)opacity:0(?!\.0*[1-9])|line-through"
)
# Unlike a browser, the parser ends <s> and <strike> at a paragraph, and every element at </body>.
_STRIKE_TAG = re.compile(r"<(/?)(?:s|strike)(?=[\s>])", re.IGNORECASE)
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*+>", re.IGNORECASE)


def html_lines(source: str) -> list[str]:
    """Return the visible lines, without what is hidden or struck out. Raise `OverLimit` for too many tags."""
    if source.count("<") > _MOST_TAGS:
        raise OverLimit("text")
    source = _END_OF_PAGE.sub("", _STRIKE_TAG.sub(r"<\1del", source))
    collector: Any = _LineCollector()  # lxml's stubs ask for methods that lxml itself does not need.
    etree.fromstring(source.encode(), etree.HTMLParser(target=collector, encoding="utf-8"))
    return list(collector.lines)


class _LineCollector:
    """A parser target. For each open element it keeps the traits that apply to the text inside."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._traits: list[set[str]] = [set()]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        traits = set(self._traits[-1])
        if tag == "br" or tag in _BLOCKS:
            self._end_line(even_if_blank=tag == "br")
        if tag in _BLOCKS:  # A browser ends an unclosed paragraph here.
            traits.discard("hidden paragraph")
        style = "".join(attributes.get("style", "").lower().split())
        if tag in _HIDDEN_TAGS or "hidden" in attributes or _HIDDEN_STYLE.search(style):
            traits.add("hidden paragraph" if tag == "p" else "hidden")
        if tag == "pre" or "white-space:pre" in style:
            traits.add("preformatted")
        is_quote_box = attributes.get("type", "").lower() == "cite" or attributes.get("name") == "quote"
        if tag == "blockquote" or (tag == "div" and is_quote_box):
            traits.add("quoted")
        self._traits.append(traits)

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line(even_if_blank=False)
        self._traits.pop()

    def data(self, text: str) -> None:
        if self._traits[-1].isdisjoint(("hidden", "hidden paragraph")):
            *whole_lines, rest = text.split("\n") if "preformatted" in self._traits[-1] else [text]
            for line in whole_lines:
                self._pieces.append(line)
                self._end_line(even_if_blank=True)
            self._pieces.append(rest)

    def close(self) -> None:
        self._end_line(even_if_blank=False)

    def _end_line(self, *, even_if_blank: bool) -> None:
        line = " ".join("".join(self._pieces).split())
        if line or even_if_blank:
            self.lines.append(f"> {line}" if "quoted" in self._traits[-1] else line)
        self._pieces.clear()
