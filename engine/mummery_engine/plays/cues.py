"""The search terms of `data/intents.toml`, and where a corpus has them."""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.words import OPENING
from mummery_engine.plays.caching import once_per_corpus

DATA = Path(__file__).parent / "data"

_NOUN = "@"
_JUMP = "~"
_MOST_SEARCHED = 5_000  # places of one wording, however large the corpus
_PRONOUNS = frozenset(("it", "him", "her", "them", "he", "she"))
_DETERMINERS = frozenset(("the", "my", "your", "his", "her", "our", "this", "that", "a", "some"))
_LONG_FORMS = {
    "can't": ["cannot"],
    "won't": ["will not"],
    "shan't": ["shall not"],
    "let's": ["let us"],
    "n't": [" not"],
    "'m": [" am"],
    "'re": [" are"],
    "'ve": [" have"],
    "'ll": [" will", " shall"],
    "'s": [" is"],
}
_CONTRACTION = re.compile("|".join(_LONG_FORMS))
_NESTED = re.compile(r"(\[[^\[\]]*)\[([^\[\]]*)\]")  # as "[|THAT]" becomes
_PART = re.compile(r"\[[^\]]*\]|[^\s\[\]]+")

Choice = tuple[tuple[str, ...], ...]


class Cue(NamedTuple):
    """Choices of words in a row, before and after an optional place for a noun."""

    lead: tuple[Choice, ...]  # the first words of some other sentence, if any may go before
    before: tuple[Choice, ...]
    after: tuple[Choice, ...] | None  # None if it has no noun
    ends_clause: bool
    asks: bool


class Match(NamedTuple):
    """The places at which a corpus has one wording of a cue."""

    places: Array
    size: int  # symbols
    noun: tuple[int, int] = (0, 0)  # how far in its noun starts and stops


@cache
def intents() -> dict[str, str]:
    """Return each intent's cues, as written."""
    written: dict[str, str] = _table()["intents"]
    return written


def stand_ins(intent: str) -> list[str]:
    """Return the intents that will do when a corpus has no clause left for this one."""
    names: str = _table()["stand_ins"].get(intent, "")
    return names.split()


@cache
def cues_of(intent: str) -> tuple[Cue, ...]:
    """Return an intent's cues."""
    return tuple(_cue(text.strip()) for text in re.split("[;\n]", intents()[intent]))


def openings(corpus: Corpus, choices: tuple[Choice, ...]) -> list[Match]:
    """Return each wording of some choices with which a sentence opens."""
    return _wordings(corpus, (((OPENING,),), *choices))


def matches(corpus: Corpus, cue: Cue) -> list[Match]:
    """Return each wording of a cue that the corpus has, leaving its lead aside."""
    found = _wordings(corpus, cue.before)
    if cue.after is None:
        return found
    found = [longer for match in found for longer in _with_noun(corpus, match)]
    for choice in cue.after:
        found = [_followed(corpus, m, words) for m in found if len(m.places) for words in choice]
    return found


def splices(corpus: Corpus, cue: Cue) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the wordings of a cue that the corpus has only as two phrases with a word in common.

    "Keep an eye on" and "on you" give "keep an eye on you".
    """
    phrases = corpus.phrases
    for ids in _spellings(corpus, cue.before, lambda ids: all(map(phrases.count, pairwise(ids)))):
        if not phrases.count(ids):
            halves = ((ids[: at + 1], ids[at:]) for at in range(1, len(ids) - 1))
            yield from islice((pair for pair in halves if all(map(phrases.count, pair))), 1)


def thinned(places: Array, most: int) -> Array:
    """Return at most so many places, evenly spread."""
    return places[:: len(places) // most + 1]


def _wordings(corpus: Corpus, choices: tuple[Choice, ...]) -> list[Match]:
    phrases = corpus.phrases
    wordings = _spellings(corpus, choices, phrases.count)
    return [Match(thinned(phrases.find(ids), _MOST_SEARCHED), len(ids)) for ids in wordings]


def _spellings(
    corpus: Corpus, choices: tuple[Choice, ...], may_grow: Callable[[list[int]], int]
) -> list[list[int]]:
    """Make the choices in every way, giving up on a wording as soon as it may not grow."""
    wordings: list[list[int]] = [[]]
    for choice in choices:
        longer = (ids + corpus.phrases.encode(words) for ids in wordings for words in choice)
        wordings = [ids for ids in longer if not ids or may_grow(ids)]
    return wordings


def _with_noun(corpus: Corpus, match: Match) -> list[Match]:
    """Return a match followed by a name or a pronoun, and by a determiner and its noun."""
    phrases, (places, size, _) = corpus.phrases, match
    first, second = (phrases.stream.take(places + size + step, mode="clip") for step in (0, 1))
    alone = phrases.is_name[first] | _among(corpus, _PRONOUNS)[first]
    pair = _among(corpus, _DETERMINERS)[first] & corpus.terms.is_telling[second]
    return [
        Match(places[fits], size + width, (size, size + width))
        for width, fits in ((1, alone & ~pair), (2, pair))
    ]


@once_per_corpus
def _among(corpus: Corpus, words: frozenset[str]) -> Array:
    return corpus.phrases.among(words)


def _followed(corpus: Corpus, match: Match, words: tuple[str, ...]) -> Match:
    places = match.places
    for step, symbol in enumerate(corpus.phrases.encode(words), match.size):
        places = places[corpus.phrases.stream.take(places + step, mode="clip") == symbol]
    return Match(places, match.size + len(words), match.noun)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((DATA / "intents.toml").read_text("utf-8"))


def _cue(text: str) -> Cue:
    spelled = re.sub("[A-Z]+", lambda name: _table()["choices"][name[0]], text.rstrip("?."))
    spelled = _NESTED.sub(r"\1\2", spelled)
    lead, _, clause = spelled.rpartition(_JUMP)
    before, noun, after = clause.partition(_NOUN)
    rest = _choices(after) if noun else None
    return Cue(
        _choices(lead), _choices(before), rest, ends_clause=text[-1] == ".", asks="?" in text
    )


def _choices(text: str) -> tuple[Choice, ...]:
    return tuple(map(_choice, _PART.findall(text)))


@cache
def _choice(part: str) -> Choice:
    options = part.strip("[]").split("|")
    for option in options.copy():
        if short := _CONTRACTION.search(option):
            options += [option.replace(short[0], long, 1) for long in _LONG_FORMS[short[0]]]
    return tuple(tuple(option.split()) for option in dict.fromkeys(options))
