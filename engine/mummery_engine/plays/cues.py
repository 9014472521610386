"""The search terms of `data/intents.toml`, and where a corpus has them."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus

DATA = Path(__file__).parent / "data"

_NOUN = "@"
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

    before: tuple[Choice, ...]
    after: tuple[Choice, ...] | None  # None if it has no noun
    ends_clause: bool
    asks: bool


class Match(NamedTuple):
    """The places at which a corpus has one wording of a cue."""

    places: Array
    size: int  # symbols
    noun: int  # how far in its noun is, or 0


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


def matches(corpus: Corpus, cue: Cue) -> list[Match]:
    """Return each wording of a cue that the corpus has."""
    phrases = corpus.phrases
    wordings: list[list[int]] = [[]]
    for choice in cue.before:
        longer = (ids + phrases.encode(words) for ids in wordings for words in choice)
        wordings = [ids for ids in longer if not ids or phrases.count(ids)]
    found = [Match(phrases.find(ids), len(ids), 0) for ids in wordings]
    if cue.after is None:
        return found
    found = [_with_noun(corpus, match) for match in found]
    for choice in cue.after:
        found = [_followed(corpus, match, words) for match in found for words in choice]
    return found


def _with_noun(corpus: Corpus, match: Match) -> Match:
    nouns = corpus.phrases.stream.take(match.places + match.size, mode="clip")
    fits = corpus.terms.is_telling[nouns] & ~corpus.phrases.is_name[nouns]
    return Match(match.places[fits], match.size + 1, match.size)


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
    before, noun, after = spelled.partition(_NOUN)
    return Cue(_choices(before), _choices(after) if noun else None, text[-1] == ".", "?" in text)


def _choices(text: str) -> tuple[Choice, ...]:
    return tuple(map(_choice, _PART.findall(text)))


@cache
def _choice(part: str) -> Choice:
    options = part.strip("[]").split("|")
    for option in options.copy():
        if short := _CONTRACTION.search(option):
            options += [option.replace(short[0], long, 1) for long in _LONG_FORMS[short[0]]]
    return tuple(tuple(option.split()) for option in dict.fromkeys(options))
