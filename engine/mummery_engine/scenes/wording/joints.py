"""Jumps that keep the sense: the corpus's swaps, and the asides that speech is full of."""

from collections.abc import Iterator, Sequence
from itertools import compress
from math import log

from mummery_engine.corpus import english
from mummery_engine.corpus.cast import Stretch
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.scenes.wording.extracts import Edit, Extract

_ASIDE = 0.6
_TAG = 2.2  # "you know" soon sounds like a tic
_INTERRUPTION = 3.0
_GOING_ON = 4.5
_ANY_OPENING = 5.0
_OPENED = english.INTERJECTIONS | english.LINKS | {"o", "or", "because"}
_USUAL_RATE = 1e-4  # of a tag, in modern talk
_PER_NAT_OF_RARITY = 2.5
_LEADS = frozenset(("and", "but", "so", "then", "because"))
_SUBJECTS = english.CLAUSE_OPENERS | english.DETERMINERS - {"no"} | english.ANYONE
_KNOWING = frozenset(("know", "see", "suppose", "think", "hope", "so"))


def swaps(corpus: Corpus, extract: Extract, usual: Sequence[Stretch]) -> Iterator[Edit]:
    """Yield the swaps in an extract, but none that brings in a word which it already has."""
    said, stream = set(compress(extract.ids, extract.is_common)), corpus.phrases.stream
    for start, size, place, length, cost in corpus.swaps.between(
        extract.start + 1, extract.start + extract.size
    ):
        start -= extract.start
        if not size and not length:
            yield from _at_a_breath(extract, start, cost, usual)
        elif start + size <= extract.size:
            avoided = said if size else said | _small_words(extract, start)
            word = stream.item(place)
            if not length or not (word in avoided or corpus.phrases.is_name.item(word)):
                yield Edit(start, start + size, range(place, place + length), cost)


def _small_words(extract: Extract, at: int) -> set[int]:
    """Return the words that a sentence would not want twice, as in "You really don't really"."""
    start, stop = extract.sentence_at(at)
    own = set(extract.symbols[start:stop])
    own |= english.DEGREES if own & english.DEGREES else set()
    return set(extract.phrases.encode(own - {"that", ","}))


def _at_a_breath(
    extract: Extract, at: int, cost: float, usual: Sequence[Stretch]
) -> Iterator[Edit]:
    """Yield asides between commas: what the speaker `usual`ly calls the hearer, or "you know"."""
    phrases = extract.phrases
    comma = phrases.place(phrases.encode(","))
    if comma and usual and phrases.symbols(*usual[0])[-1] not in extract.symbols:
        yield Edit(at, at, (comma, *range(*usual[0]), comma), cost)
    if extract.symbols[extract.sentence_at(at)[1] - 1] != "?":
        cost += _INTERRUPTION + _out_of_character(phrases, ", you know")
        yield from _put_in(extract, at, ", you know ,", cost)


def asides(extract: Extract) -> Iterator[Edit]:
    """Yield words that could open or close a plain clause, where the corpus has them so."""
    for start, stop in extract.sentences:
        mark, rests = extract.symbols[stop - 1], list(extract.rests(start, stop))
        if mark == "?":
            yield from _around_a_question(extract, start, stop)
        elif extract.symbols[start + 1] in _SUBJECTS:
            yield from _put_in(extract, start + 1, *_opener(extract, start, mark))
        if not start and extract.is_word[1] and extract.symbols[1] not in _OPENED:
            yield from _put_in(extract, 1, "oh ," if mark == "!" else "well ,", _ANY_OPENING)
        if mark == ".":
            last_clause = rests[-1][1] + 1 if rests else start + 1
            yield from _tags(extract, last_clause, stop - 1, _TAG)
        for first, at in rests if mark != "?" else ():
            yield from _tags(extract, first, at, _TAG + 2 * _INTERRUPTION)


def _around_a_question(extract: Extract, start: int, stop: int) -> Iterator[Edit]:
    first, second, *rest = extract.symbols[start + 1 : stop + 1]
    is_open = first in english.QUESTION_WORDS and second[0].isalnum()
    if is_open:
        yield from _put_in(extract, start + 1, "and")
    is_inverted = first in english.AUXILIARIES and second in english.SUBJECTS
    if (is_open or is_inverted) and {",", "then"}.isdisjoint(rest):
        yield from _put_in(extract, stop - 1, ", then", _ASIDE if is_open else 2 * _ASIDE)


def _opener(extract: Extract, start: int, mark: str) -> tuple[str, float]:
    """Return what can stand before a statement, and its cost."""
    if mark == "!":
        return "oh ,", 2 * _ASIDE
    if start:
        return "and", _GOING_ON
    return "well ,", _ASIDE if extract.symbols[1] in english.CLAUSE_OPENERS else 2 * _ASIDE


def _tags(extract: Extract, first: int, stop: int, cost: float) -> Iterator[Edit]:
    """Yield what can follow a clause, if that is a plain statement."""
    own = extract.symbols[first:stop]
    is_statement = not _SUBJECTS.isdisjoint(own[: 1 + (own[0] in _LEADS)]) if own else False
    if is_statement and "," not in own and _KNOWING.isdisjoint(own):
        for tag, more in ((", you know", 0), (", you see", _TAG / 2)):
            more += _out_of_character(extract.phrases, tag)
            yield from _put_in(extract, stop, tag, cost + more)


def _out_of_character(phrases: Phrases, tag: str) -> float:
    """Price a tag by how seldom the corpus ends a sentence with it."""
    uses = phrases.count(phrases.encode([*tag.split(), "."]))
    return _PER_NAT_OF_RARITY * max(log(_USUAL_RATE * len(phrases.stream) / (uses + 0.5)), 0)


def _put_in(extract: Extract, at: int, aside: str, cost: float = _ASIDE) -> Iterator[Edit]:
    phrases = extract.phrases
    ids = phrases.encode(aside.split())
    if place := phrases.place(ids):
        yield Edit(at, at, range(place, place + len(ids)), cost)
