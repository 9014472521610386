"""Takes the dates and times out of chat logs and timed transcripts, without moving any line."""

import re
from collections import Counter

from mummery_engine.reading.cues import case_of, could_be_name

_WEEKDAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6}+,? "
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}+"
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
_SPELT_DATE = rf"(?:{_MONTH} \d\d?|\d\d? {_MONTH}),? \d{{4}}"
_DAY = rf"(?:{_WEEKDAY})?+(?:{_DATE}|{_SPELT_DATE})|Today|Yesterday"
_AT = r",? ++(?:at |à |um |klo |kl\. )?|T"
_CLOCK = r"\d\d?:\d\d(?::\d\d){0,2}+(?:[.,]\d+)?+(?: ?(?i:[ap]m\b|[ap]\. ?m\.))?+"
_DOTTED_CLOCK = r"\d\d?(?:\.\d\d){1,2}+"  # too like a price to count without a date

DATED_TIME = rf"(?:(?:{_DAY})(?:{_AT})(?:{_CLOCK}|{_DOTTED_CLOCK})|{_CLOCK}, {_DATE})"
TIME = rf"(?:{DATED_TIME}|{_CLOCK}(?: ?(?:-->|[-–]) ?{_CLOCK})?+)"

_ANY_CLOCK = re.compile(r":\d\d")
_HEADERS = [
    re.compile(rf"\n([^\n:]{{1,40}}) — {TIME}(?=\n)"),
    re.compile(rf"\n\[([^\n\[\]]{{1,40}})\] {TIME}(?=\n)"),  # Zoom's captions
    re.compile(rf"\n{TIME} ++From ++([^\n:]{{1,40}}?)(?: ++[Tt]o [^\n:]{{1,60}})? ?:"),  # its chat
]
_LOOSE_HEADER = re.compile(rf"\n(\w[^\n:,]{{0,39}}?)(?:,| [-–|•·])? ++{TIME}(?=\n)")
_OPENING_STAMP = re.compile(
    rf"\n *+(?:[\[(]{TIME}[\])](?![,.;]) *+(?:[-–] )?"
    rf"|(?:{TIME}|{_WEEKDAY}{_DATE})(?=\n)"
    rf"|(?=\d){TIME} ++(?:[-–] )?(?=[<\[(]|[^\n:]{{1,40}}:))"
)
_LOOSE_STAMP = re.compile(rf"\n *+(?=\d){TIME} ++(?:[-–] )?")
_LATER_STAMP = re.compile(
    rf", \[{TIME}\](?=\n)"
    rf"| (?:\[{TIME}\]|\({TIME}\)(?=[:\n])|(?<=: )\({TIME}\)|(?<=[^\s:] ) ++{TIME}(?=\n))"
)
_FEWEST_IN_A_HABIT = 3
_MOST_LINES_FOR_EACH = 10


def without_timestamps(text: str) -> str:
    """Drop the times, and end a message's header with a colon. Newlines enclose the text.

    A loose form, such as `Orla 10:30`, may be spoken. It counts only in a text that is full of it.
    """
    if not _ANY_CLOCK.search(text):
        return text
    for header in _HEADERS:
        text = header.sub(r"\n\1:", text)
    text = _with_loose_headers(text)
    is_stamped = _is_habit(len(_LOOSE_STAMP.findall(text)), text)
    text = _OPENING_STAMP.sub("\n", _LOOSE_STAMP.sub("\n", text) if is_stamped else text)
    return _LATER_STAMP.sub("", text)


def _is_habit(count: int, text: str) -> bool:
    """Say whether something that is on `count` lines of a text is there too often for chance."""
    return count >= _FEWEST_IN_A_HABIT and count * _MOST_LINES_FOR_EACH > text.count("\n")


def _with_loose_headers(text: str) -> str:
    """Read `Orla 10:30` as a cue. In `May 3, 2021 10:30`, the month is no name."""
    found = Counter(
        header[1]
        for header in _LOOSE_HEADER.finditer(text)
        if not _OPENING_STAMP.match(header[0] + "\n")
    )
    names = {name: count for name, count in found.items() if _is_name(name)}
    if not _is_habit(sum(names.values()), text):
        return text
    return _LOOSE_HEADER.sub(
        lambda header: f"\n{header[1]}:" if header[1] in names else header[0], text
    )


def _is_name(words: str) -> bool:
    is_capitalised = case_of(words) in ("upper", "title")
    return (is_capitalised or " " not in words) and words[-1].isalnum() and could_be_name(words)
