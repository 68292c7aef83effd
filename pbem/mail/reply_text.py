"""Find the sender's own words in a reply, in one pass that looks only a few lines ahead or back.

Words above, between and below marked quotes count. An unmarked copy of our mail cuts off all
that follows it; it is known by our marker line, or by the shape of what introduces it.
"""

import re
from collections.abc import Sequence

from pbem.i18n import in_every_language
from pbem.mail.plain_text import is_full, is_wrapped
from pbem.mail.unmarked_quotes import UnmarkedQuotes
from pbem.parsing.hedges import is_afterthought

_LONGEST_INTRODUCTION = 300
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\u00ad]")
_QUOTED = re.compile(r"\s*+(?:[>|\uff1e\u2502\u2503\u258c]|[A-Za-z]{1,12}>(?: |$)|&gt;)")
_MAY_INTRODUCE = re.compile("[:\uff1a]|message", re.IGNORECASE)
_ADDRESS = re.compile(r"\w@\w")
_TIME = re.compile(r"(?<!\d)\d{1,2}[:\uff1a]\d\d(?!\d)")
_DATE = re.compile(r"(?<![\d+])(?:19|20)\d\d(?!\d)|(?<!\d)\d{1,2}[./-]\d{1,2}[./-]\d\d(?!\d)")
_WROTE = re.compile(
    r"(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|napisała?|napisał\(a\)"
    r"|napsal(?:\(a\))?|írta|yazdı|a scris|έγραψε|написала?|написал\(а\)|пишет|写道|寫道"
    r"|작성|كتب|כתב|menulis)\s?[:\uff1a]$",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\*{0,2}([^\W\d][^\d:\uff1a@<>]{0,24}?)\*{0,2} ?[:\uff1a]")
_FROM = frozenset(
    "from von de da van fra från od от від lähettäjä kimden feladó από من מאת 发件人 寄件者 差出人".split()
)
_RULE = re.compile(
    r"[-\u2010\u2014_=]{2,} ?(?:original|forwarded|reply) message|begin forwarded message", re.I
)
_TITLED_RULE = re.compile(r"-{4,} ?\w[^-]{3,40}-{4,}")
_OMISSION = re.compile(r"\[(?:\.\.\.|\u2026|snip)\]|<snip>")
_END_OF_SENTENCE = re.compile(r"[a-z]+(?: [a-z]+){2,}\.")


def own_lines(lines: Sequence[str], marker: str, sent: str = "", *, wrapped: bool) -> list[str]:
    """Return the lines that the sender wrote, with a blank line wherever something was left out.

    `sent` is the wording of the mail it answers. `wrapped` says that the client may have broken lines.
    A line feed marks each such place: within a line if that was in mid-sentence, and else at its start.
    """
    lines = _above_marker(_INVISIBLE.sub("", "\n".join(lines)), marker)
    unmarked_quotes = UnmarkedQuotes(lines, sent, _QUOTED)
    own: list[str] = []
    in_signature = False
    at = 0
    while at < len(lines):
        line = lines[at]
        if not line or _QUOTED.match(line) or _OMISSION.fullmatch(line):
            own.append("")
            in_signature &= not line
        elif _MAY_INTRODUCE.search(line) and (end := _end_of_introduction(lines, at)):
            _drop_wrapped_start(own)
            at = next((index for index in range(end, len(lines)) if lines[index]), len(lines))
            if at < len(lines) and not (_QUOTED.match(lines[at]) or _end_of_introduction(lines, at)):
                break
            continue
        elif in_signature or line.strip() == "--":
            in_signature = True
            own += [line.strip()] if not lines[at - 1] and is_afterthought(line) else []
        elif wrapped and at and is_wrapped(lines[at - 1], line) and _continues(lines, at, own):
            own[-1] = own[-1] and f"{_shortened(own[-1])}\n{line.strip()}"
        elif unmarked_quotes.has(at) or (wrapped and _is_stray_end_of_quote(lines, at)):
            own.append("")
        else:
            may_go_on = wrapped and own and own[-1] and is_full(lines[at - 1], line)
            own.append(f"\n{line.strip()}" if may_go_on else line.strip())
        at += 1
    return own


def _shortened(paragraph: str) -> str:
    """Drop the middle of a very long paragraph, since copying it for each line takes quadratic time."""
    return paragraph if len(paragraph) < 4000 else paragraph[:3000] + paragraph[-1000:]


def _continues(lines: Sequence[str], at: int, own: list[str]) -> bool:
    """Return whether a line continues the one above, be that the sender's own or a quoted one."""
    if _QUOTED.match(lines[at - 1]):
        return at + 1 < len(lines) and bool(_QUOTED.match(lines[at + 1]))
    return bool(own and own[-1])


def _is_stray_end_of_quote(lines: Sequence[str], at: int) -> bool:
    """Return whether a line is a sentence's end that spilled from a full quoted line, below a top post."""
    if not (0 < at < len(lines) - 1 and _END_OF_SENTENCE.fullmatch(lines[at])):
        return False
    is_within_quote = bool(_QUOTED.match(lines[at - 1]) and _QUOTED.match(lines[at + 1]))
    is_top_post = not (_QUOTED.match(lines[0]) or _MAY_INTRODUCE.search(lines[0]))
    return is_within_quote and is_top_post and is_full(lines[at - 1], lines[at])


def _above_marker(text: str, marker: str) -> list[str]:
    """Return the lines above our unquoted marker, in any language, even if it is wrapped or joined."""
    forms = (r"\s+".join(map(re.escape, each.strip("= ").split())) for each in in_every_language(marker))
    pattern = re.compile("|".join(forms), re.IGNORECASE)
    at = 0
    while match := pattern.search(text, at):
        if not _QUOTED.match(text[text.rfind("\n", 0, match.start()) + 1 : match.start()]):
            text = text[: match.start()].rstrip("= \t\xa0>")
            break
        at = text.find("\n", match.start()) + 1 or len(text)
    return [line.rstrip() for line in text.split("\n")]


def _end_of_introduction(lines: Sequence[str], at: int) -> int | None:
    """Return the index past the attribution that ends, or the header block that begins, on this line."""
    line = lines[at].strip()
    if not 3 < len(line) <= _LONGEST_INTRODUCTION:
        return None
    if _RULE.search(line):
        return at + 1
    return _end_of_header_block(lines, at) or (at + 1 if _ends_attribution(lines, at) else None)


def _ends_attribution(lines: Sequence[str], at: int) -> bool:
    """Recognise "On DATE, NAME <ADDRESS> wrote:" in any language, wrapped over up to three lines."""
    line = lines[at]
    colon = line.endswith((":", "\uff1a"))
    if not colon and not _TIME.search(line):
        return False
    first = at
    while first > max(at - 2, 0) and 0 < len(lines[first - 1]) <= _LONGEST_INTRODUCTION:
        first -= 1
    whole = " ".join(each for each in lines[first : at + 1] if not _QUOTED.match(each))
    address, time, date = (bool(pattern.search(whole)) for pattern in (_ADDRESS, _TIME, _DATE))
    if colon:
        return bool(_WROTE.search(line)) or address + time + date >= 2 or line.endswith((">:", "> :"))
    return address and date


def _end_of_header_block(lines: Sequence[str], at: int) -> int | None:
    """Return the index past a run of "Label: value" lines that, unlike a signature, say who or when."""
    first = _FIELD.match(lines[at].strip())
    if not first:
        return None
    says_from = first[1].lower() in _FROM
    if not (says_from or _ADDRESS.search(lines[at]) or _TIME.search(lines[at])):
        return None
    fields = [at]
    for index in range(at + 1, min(at + 7, len(lines))):
        if _QUOTED.match(lines[index]) or index - fields[-1] > 2:
            break
        if _FIELD.match(lines[index].strip()):
            fields.append(index)
    block = " ".join(line[:_LONGEST_INTRODUCTION] for line in lines[at : fields[-1] + 1])
    when = bool(_TIME.search(block) or _DATE.search(block))
    who = bool(_ADDRESS.search(block))
    if len(fields) >= 2 and says_from + when + who + (len(fields) >= 4 and (says_from or when)) >= 2:
        return fields[-1] + 1
    return None


def _drop_wrapped_start(own: list[str]) -> None:
    """Remove the first lines of a wrapped attribution, or the rule above a header block in any language."""
    if own and _TITLED_RULE.fullmatch(own[-1]):
        own.pop()
        return
    for _ in range(2):
        if own and any(pattern.search(own[-1]) for pattern in (_ADDRESS, _TIME, _DATE)):
            own.pop()
