"""Render one page from a template in `templates/publish`."""

import re
from html import unescape
from typing import Any

from pbem.operate.publish.folder import signature
from pbem.render.environment import environment

_INLINE_STYLE = re.compile(r' style="([^"<]*)"')  # Text cannot match, since its quotes are escaped.


def render_page(name: str, template: str, **facts: Any) -> bytes:
    """Return the page that is to have the path `name`. Its template gets the way up to the top as `root`."""
    facts |= {"signature": signature(name), "root": "../" * name.count("/")}
    page = environment("html").get_template(f"publish/{template}").render(facts)
    return "\n".join(filter(None, map(str.strip, _with_shared_styles(page).split("\n")))).encode()


def _with_shared_styles(page: str) -> str:
    """Move the inline styles of the mail templates into a style sheet, or each step would repeat them."""
    numbers: dict[str, int] = {}
    page = _INLINE_STYLE.sub(lambda found: f' data-s="{numbers.setdefault(found[1], len(numbers))}"', page)
    rules = "".join(f'[data-s="{number}"]{{{unescape(style)}}}' for style, number in numbers.items())
    return page.replace("</head>", "<style>" + rules.replace("<", r"\3c ") + "</style></head>", 1)
