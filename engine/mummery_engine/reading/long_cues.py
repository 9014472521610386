"""Mends cues that run on past their first full stop."""

import re
from collections import defaultdict

from mummery_engine.reading.blocks import Block

_NEXT_WORD = re.compile(r" (?:and )?([A-Z][\w'’]{0,11}+(?: [A-Z]\w{0,11}+)?)\.(?![.\w])")


def mend_long_cues(blocks: list[Block], *, alone: bool) -> None:
    """Read `Sec. Cit.` as one name, and `VARRO. CLAUDIUS.` on a line of its own as two."""
    speeches = defaultdict(list)
    for block in blocks:
        speeches[block.cue].append(block)
    speeches.pop("", None)
    for own in speeches.values():
        if alone or _NEXT_WORD.match(own[0].text):
            _mend(own, cast=speeches if alone else {})


def _mend(speeches: list[Block], cast: dict[str, list[Block]]) -> None:
    found = [(block, word) for block in speeches if (word := _NEXT_WORD.match(block.text))]
    has_words = all(block.text[word.end() :].strip() for block, word in found)
    is_one_name = has_words and len(speeches) == len(found) > len({word[1] for _, word in found})
    for block, word in found:
        rest = block.text[word.end() :]
        if word[1] in cast and rest.startswith("\n"):
            block.cue, block.text = f"{block.cue} and {word[1]}", rest
        elif is_one_name:
            block.cue, block.text = f"{block.cue}. {word[1]}", rest
