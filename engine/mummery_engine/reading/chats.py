"""Turns chat logs and timed transcripts into `Name: words`, without moving any line."""

import re

from mummery_engine.reading.cues import TITLES

_DAY = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}(?:,? |T)|(?:Today|Yesterday) at "
_TIME = rf"(?:{_DAY})?+\d\d?:\d\d(?::\d\d)?+(?:[.,]\d+)?+(?: ?(?i:[ap]m\b|[ap]\.m\.))?+"
_STAMP = rf"[\[(]?{_TIME}[\])]?+"

_CLOCK = re.compile(r":\d\d")
_BEFORE_NAME = re.compile(rf"\n(?=[ \d\[(]) *+{_STAMP}(?: ++(?:[-–] )?|(?=\n))")
_AFTER_NAME = re.compile(
    rf", \[{_TIME}\](?=\n)| (?:\[{_TIME}\]|\({_TIME}\)(?=[:\n])|(?<=: )\({_TIME}\)| {_TIME}(?=\n))"
)
_HEADERS = [
    re.compile(rf"\n([^\n:]{{1,40}}) — {_TIME}(?=\n)"),  # Discord
    re.compile(rf"\n\[([^\n\[\]]{{1,40}})\] {_TIME}(?=\n)"),  # Zoom's captions
    re.compile(rf"\n{_TIME} ++From ++([^\n:]{{1,40}}?) ++[Tt]o [^\n:]{{1,60}}:"),  # Zoom's chat
]
_NO_MESSAGE = re.compile(
    rf"\n{_STAMP} (?:- (?:[^\n:]*+|.*: <Media omitted>)"
    r"|.*: (?:(?:image|video|audio|sticker|GIF) omitted|This message was deleted\.?))(?=\n)"
)
_WHATSAPP = re.compile(rf"\n\[?(?:{_DAY})")
_BRACKETED_CUE = re.compile(
    rf"\n(?:<([^<>\n]{{1,30}})>"
    rf"|\[(?=[A-ZА-Я])((?:(?i:{TITLES})\. )?[^\[\].\n]{{1,30}})\]):? ++(?=\S)"
)


def without_timestamps(text: str) -> str:
    """Drop dates, times and a chat's own notices. The text starts and ends with a newline."""
    if not _CLOCK.search(text):
        return text
    if _WHATSAPP.match(text):
        text = _NO_MESSAGE.sub("\n", text)
    for header in _HEADERS:
        text = header.sub(r"\n\1:", text)
    return _AFTER_NAME.sub("", _BEFORE_NAME.sub("\n", text))


def with_plain_cues(text: str) -> str:
    """Read `<Orla>` and `[Orla]` as cues, in a text where most lines start so."""
    plain, cues = _BRACKETED_CUE.subn(r"\n\1\2: ", text)
    return plain if cues and cues * 2 > text.count("\n") - text.count("\n\n") - 1 else text
