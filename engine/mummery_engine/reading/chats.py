"""Turns cues in brackets, as chat logs have them, into `Name: words`, without moving any line."""

import re

from mummery_engine.reading.cues import TITLES

_IRC_CUE = re.compile(r"\n<[ @+%~&]?([^<>\n]{1,30})>:? ++(?=\S)")  # after the mark of a rank
_IRC_NOTICE = re.compile(r"\n(?:-!-|\*\*\*|---|-->|<--) .*+")
_IRC_ACTION = re.compile(r"\n *+\* (\w.*+)")
_SQUARE_CUE = re.compile(rf"\n\[(?=[A-ZА-Я])((?:(?i:{TITLES})\. )?[^\[\].\n]{{1,30}})\]:? ++(?=\S)")
_JAPANESE_SPEECH = re.compile(r"\n(\w{1,12}+) *+(\([^()\n]*+\))? *+「(.*)」(?=\n)")


def with_plain_cues(text: str) -> str:
    """Read `<Orla>`, `[Orla]` or `Orla「…」` as a cue, in a text where most lines start so."""
    if "\n<" in text:
        log = _IRC_ACTION.sub(r"\n[\1]", _IRC_NOTICE.sub("\n", text))
        if plain := _if_mostly(*_IRC_CUE.subn(r"\n\1: ", log)):
            return plain
    if "「" in text and (plain := _if_mostly(*_JAPANESE_SPEECH.subn(r"\n\1\2: \3", text))):
        return plain
    return _if_mostly(*_SQUARE_CUE.subn(r"\n\1: ", text)) or text


def _if_mostly(text: str, cues: int) -> str | None:
    """Return a text if more than half of its lines were given cues."""
    return text if cues and cues * 2 > sum(map(bool, text.split("\n"))) else None
