"""Gives a scene its title and its heading."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.text import DIRECTION, HEADING, SPEECH
from mummery_engine.corpus.words import is_balanced, words_of
from mummery_engine.decency import offensive
from mummery_engine.lines import Heading, Source
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.spelling import spell

_NUMBER = r"(?:[IVXL]+|\d+|one|two|three|four|five|first|second|third|fourth|fifth|last)"
_NUMBERING = re.compile(
    rf"^(?:\W*(?:(?:the )?{_NUMBER} (?:act|scene)|(?:act|scene)(?: (?:the )?{_NUMBER})?)\b)+\W*",
    re.IGNORECASE,
)
_SLUG = re.compile(r"(?:(?:INT|EXT|I/E)\b[./ ]*)+", re.IGNORECASE)
_NAME = r"(?:(?:Mrs?|MRS?|Dr|DR)\. )?[A-Z][\w’']+(?: [A-Z][\w’']+)?"
_NOUN = (
    rf"(?:\w+-|(?i:drawing|sitting|dining|living) )?(?i:{'|'.join(sorted(english.PLACES))})\b(?!-)"
)
_PLACE = re.compile(
    rf"\b(?:(?i:the|an?) )?(?P<owned>(?:{_NAME}(?<=[’'][sS]) )?{_NOUN})"
    rf"(?P<where> (?:at|in|of) (?:the )?{_NAME}(?: {_NOUN})?)?"
)
_ELSEWHERE = re.compile(r"\b(?:to|into|from|like|overlooking) $")
_NOT_A_PLACE = english.AUXILIARIES | {"before", "later", "continuous", "prologue", "part", "end"}
_ARTICLES = ("the", "a", "an", "my", "your", "our")
_EARLIER_SCENES = 4
_ROWS = 6
_ANY_WORD, _A_NOUN, _THE_SUBJECT = 0.15, 0.4, 5.0  # their worth as a title


def title_of(stage: Stage, speeches: Sequence[Sequence[int]]) -> tuple[str, tuple[Source, ...]]:
    """Name a scene after the thing that its speeches, given as positions, dwell on most."""
    corpus = stage.corpus
    terms, stream = corpus.terms, corpus.phrases.stream
    worth, places = defaultdict[int, float](float), {}
    said = np.concatenate(speeches)
    said = said[corpus.phrases.is_word[stream[said]]]
    asked = set(said[stage.mentions_at(said)].tolist())
    for position in said.tolist():
        symbol = stream.item(position)
        if terms.is_telling.item(symbol) and corpus.phrases.vocabulary[symbol] not in stage.names:
            term, framed = terms.of_symbol.item(symbol), len(_noun_phrase(corpus, position)) > 1
            kind = _ANY_WORD + terms.is_noun.item(term) * (_A_NOUN + framed)
            worth[term] += terms.rarity.item(term) * kind + _THE_SUBJECT * (position in asked)
            if framed or term not in places:
                places[term] = position
    position = places[max(worth, key=worth.__getitem__)] if worth else said.item(0)
    text, sources = spell(corpus, _noun_phrase(corpus, position))
    return " ".join(word[0].upper() + word[1:] for word in text.split()), sources


def _noun_phrase(corpus: Corpus, position: int) -> range:
    """Return a word with its article and any adjective between, if it ends such a phrase."""
    phrases, is_telling = corpus.phrases, corpus.terms.is_telling
    ids = phrases.stream.take(range(position - 2, position + 2), mode="clip").tolist()
    far, near, word, after = (phrases.vocabulary[symbol] for symbol in ids)
    if is_telling[ids[3]] or after == "-":
        return range(position, position + 1)
    is_mismatched = far in ("a", "an") and word.endswith("s")  # "what a nuisance parents are"
    has_adjective = far in _ARTICLES and is_telling[ids[1]] and not is_mismatched
    back = 1 if near in _ARTICLES else 2 if has_adjective else 0
    return range(position - back, position + 1)


def heading_at(stage: Stage, turn: int) -> Heading | None:
    """Return the place of a turn's scene, as briefly as it takes to copy nothing."""
    corpus = stage.corpus
    for line in _settings(corpus, turn):
        is_heading = corpus.text.kinds[line] == HEADING
        rows = corpus.text.line(line).sources[:_ROWS]
        for source in rows:
            for place in _places(_NUMBERING.sub("", source.text), is_heading and len(rows) == 1):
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


def _places(setting: str, is_heading: bool) -> Iterator[str]:
    """Yield a slug line and its shortenings, or else the place that a description names."""
    if is_heading and (
        _SLUG.match(setting) or (not setting.isascii() and not _PLACE.search(setting))
    ):
        yield setting
        yield setting.rpartition(" - ")[0]
        yield _SLUG.sub("", setting).partition(" - ")[0]
    elif "same" in words_of(setting)[:3]:
        return
    elif (found := _PLACE.search(setting)) and not _ELSEWHERE.search(setting[: found.start()]):
        yield from (found[0], found["owned"] + (found["where"] or ""), found["owned"])
    elif is_heading and len(words := words_of(setting)) <= 4 and _NOT_A_PLACE.isdisjoint(words):
        yield setting.rstrip(".")
