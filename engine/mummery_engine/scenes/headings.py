"""Gives a scene its heading."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.text import DIRECTION, HEADING, SPEECH
from mummery_engine.corpus.words import is_balanced, words_of
from mummery_engine.decency import offensive
from mummery_engine.lines import Heading, Source
from mummery_engine.scenes.stage import Stage

_NUMBER = r"(?:[IVXL]+|\d+|one|two|three|four|five|first|second|third|fourth|fifth|last)"
_NUMBERING = re.compile(
    rf"^(?:\W*(?:(?:the )?{_NUMBER} (?:act|scene)|(?:act|scene)(?: (?:the )?{_NUMBER})?)\b)+\W*",
    re.IGNORECASE,
)
_SLUG = re.compile(r"(?:(?:INT|EXT|I/E)\b[./ ]*)+", re.IGNORECASE)
_TITLE = r"(?:Mrs?|MRS?|Dr|DR)\."
_NAME = rf"(?:{_TITLE} )?(?!{_TITLE})[A-Z][\w’']+(?: [A-Z][\w’']+){{0,2}}"
_NOUN = (
    rf"(?:\w+-|(?i:drawing|sitting|dining|living) )?(?i:{'|'.join(sorted(english.PLACES))})\b(?!-)"
)
_WHOLE = r"(?<![’'][sS])(?=\s*[.,;:()—-]| (?:at|in|on|near|with|which|where|is)\b)"
_PLACE = re.compile(
    rf"\b(?:(?i:the|an?) )?(?P<owned>(?:{_NAME}(?<=[’'][sS]) )?{_NOUN})"
    rf"(?P<where> (?:at|in|of) (?:the )?{_NAME}(?: {_NOUN})?{_WHOLE})?"
)
_ELSEWHERE = re.compile(r"\b(?:to|into|from|like|overlooking) $")
_NOT_A_PLACE = english.AUXILIARIES | {"before", "later", "continuous", "prologue", "part", "end"}
_EARLIER_SCENES = 4
_ROWS = 6


def heading_at(stage: Stage, turn: int) -> Heading | None:
    """Return the place of a turn's scene, as briefly as it takes to copy nothing."""
    corpus = stage.corpus
    for line in _settings(corpus, turn):
        is_heading = corpus.text.kinds[line] == HEADING
        rows = corpus.text.line(line).sources[:_ROWS]
        for source in rows:
            setting, goes_on = _NUMBERING.sub("", source.text), source is not rows[-1]
            for place in _places(setting, is_heading and len(rows) == 1, goes_on):
                if heading := as_heading(stage, Source(place, source.file, source.line)):
                    return heading
    return None


def as_heading(stage: Stage, source: Source) -> Heading | None:
    """Return some words as a heading, unless they copy or offend."""
    place = source.text.upper()
    is_new = not stage.corpus.originality.copies(place, stage.max_copy)
    if (
        is_new
        and 0 < len(words_of(place)) <= stage.max_copy
        and is_balanced(place)
        and not offensive(place)
    ):
        return Heading(place, (Source(place, source.file, source.line),))
    return None


def _settings(corpus: Corpus, turn: int) -> Iterator[int]:
    """Yield the lines that may say where a turn is. "The same" sends us to the scene before."""
    text, scene = corpus.text, int(corpus.turns.scenes[turn])
    for earlier in range(scene, max(scene - _EARLIER_SCENES, -1), -1):
        first = int(text.scenes.searchsorted(np.int32(earlier)))
        if text.works[first] == corpus.turns.works[turn] and text.kinds[first] != SPEECH:
            yield first
            following = range(first + 1, min(first + 4, len(text.kinds)))
            yield from takewhile(lambda line: text.kinds[line] == DIRECTION, following)


def _places(setting: str, is_heading: bool, goes_on: bool) -> Iterator[str]:
    """Yield a slug line and its shortenings, or else the place that a description names.

    A setting that `goes_on` in the next row may break off in the middle of a name.
    """
    found = _PLACE.search(setting if goes_on else f"{setting}.")
    if is_heading and (_SLUG.match(setting) or (not setting.isascii() and not found)):
        yield setting
        yield setting.rpartition(" - ")[0]
        yield _SLUG.sub("", setting).partition(" - ")[0]
    elif "same" in words_of(setting)[:3]:
        return
    elif found and not _ELSEWHERE.search(setting[: found.start()]):
        yield from (found[0], found["owned"] + (found["where"] or ""), found["owned"])
    elif is_heading and len(words := words_of(setting)) <= 4 and _NOT_A_PLACE.isdisjoint(words):
        yield setting.rstrip(".")
