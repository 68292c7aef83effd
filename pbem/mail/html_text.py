"""An HTML mail as the lines that its writer saw, with `> ` before those that are quoted.

One pass over the tags, with no tree. Both `html.parser` and lexbor take quadratic time on
unclosed tags, and anybody can send us a megabyte of those.
"""

import html
import re

_TOKEN = re.compile(
    r"""<!--(?:.*?-->|.*)
      | <(?P<raw>script|style|title|textarea|xml)(?=[\s>])(?:.*?</(?P=raw)\s*>|.*)
      | <(?P<closes>/?)(?P<tag>[a-z][^\s/>]*+)(?P<attributes>(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)>?
      | <[!?][^>]*+>?
      | (?P<text><?[^<]++|<)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd div dl dt fieldset figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section table td th tr ul".split()
)
_EMPTY = frozenset(("area", "base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"))
_STRUCK_OUT = frozenset(("del", "s", "strike"))
_UNSEEN_STYLE = re.compile(r"display ?: ?none|visibility ?: ?hidden|line-through", re.IGNORECASE)
_KEEPS_LINES = re.compile(r"white-space ?: ?pre", re.IGNORECASE)
_QUOTE_BOX = re.compile(r"""type=["']?cite|name=["']?quote\b""", re.IGNORECASE)
_HUGE_NUMBER = re.compile(r"&#[0-9]{9,}")  # int() refuses very long numbers
_BREAKING_TAG = re.compile(rf"</?(?:br|{'|'.join(sorted(_BLOCKS))})\b[^>]*>")
_ANY_TAG = re.compile(r"<[^>]*>")


class _Inside:
    """Whether we are within an element, found by counting the tags of its name."""

    def __init__(self) -> None:
        self._tag, self._depth = "", 0

    def __bool__(self) -> bool:
        return self._depth > 0

    def see(self, tag: str, closes: bool, begins: bool) -> None:
        if self._depth and tag == self._tag:
            self._depth += -1 if closes else 1
        elif not self._depth and begins and not closes and tag not in _EMPTY:
            self._tag, self._depth = tag, 1


def html_lines(source: str) -> list[str]:
    lines: list[str] = []
    pieces: list[str] = []
    quoted, unseen, preformatted = _Inside(), _Inside(), _Inside()

    def end_line(*, even_if_blank: bool) -> None:
        line = " ".join("".join(pieces).split())
        if line or even_if_blank:
            lines.append(f"> {line}" if quoted else line)
        pieces.clear()

    for token in _TOKEN.finditer(_HUGE_NUMBER.sub("", source)):
        if token["text"] and not unseen:
            text = html.unescape(token["text"])
            *whole_lines, rest = text.split("\n") if preformatted else [text]
            for line in whole_lines:
                pieces.append(line)
                end_line(even_if_blank=True)
            pieces.append(rest)
        elif token["tag"]:
            tag, closes, attributes = token["tag"].lower(), bool(token["closes"]), token["attributes"]
            if tag == "br" or tag in _BLOCKS:
                end_line(even_if_blank=tag == "br")
            is_quote = tag == "blockquote" or (tag == "div" and bool(_QUOTE_BOX.search(attributes)))
            quoted.see(tag, closes, is_quote)
            unseen.see(tag, closes, tag in _STRUCK_OUT or bool(_UNSEEN_STYLE.search(attributes)))
            preformatted.see(tag, closes, tag == "pre" or bool(_KEEPS_LINES.search(attributes)))
    end_line(even_if_blank=False)
    return lines


def text_of_our_html(source: str) -> str:
    """The words of `html_lines`, far more cheaply, of well-formed HTML that hides nothing in its body."""
    body = source[max(source.find("<body"), 0) :]
    return html.unescape(_ANY_TAG.sub("", _BREAKING_TAG.sub(" ", body)))
