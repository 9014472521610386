"""Chooses who is in a scene, and the place in the corpus from which it sets out."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.subjects import Subject

_SMALL_PART = 30  # speeches
_LARGEST_CAST = 4
_GOLDEN_RATIO = 0x9E3779B97F4A7C15  # its fraction, in 64 bits
_REACH = np.arange(-8, 50)
_TALKATIVE = 8  # speeches within that reach
_NEXT_TO = 12  # what a speech beside the character's own counts as
_ACQUAINTED = 6  # exchanges


def set_stage(
    corpus: Corpus,
    named: Sequence[int],
    subject: Subject | None,
    max_copy: int,
    rng: Generator,
    share: float | None = None,
) -> Stage:
    """Cast the `named` characters, and others who suit them and the subject.

    The scene sets out from that `share` of the way through the turns that would suit it.
    """
    near = _anchor(corpus, named, subject, rng.random() if share is None else share)
    cast = list(named) or [int(corpus.cast.of_turn[near])]
    if len(cast) == 1:
        cast += _visitors(corpus, cast[0], rng) or partners(corpus, cast[0], near)
    return _about(subject, Stage(corpus, cast, near, max_copy, rng, owes_speech={*named}))


def open_stage(
    corpus: Corpus,
    named: Sequence[int],
    subject: Subject | None,
    max_copy: int,
    rng: Generator,
    share: float,
) -> Stage:
    """Leave seats for whoever speaks the passages that suit best, unless several are `named`.

    One who may have to borrow lines, for a small part or a subject, is given partners in advance.
    A blend is cast in advance too.
    """
    may_borrow = any(subject or is_small_part(corpus, who) for who in named)
    if len(named) > 1 or may_borrow or corpus.text.parts[-1]:
        return set_stage(corpus, named, subject, max_copy, rng, share)
    stage = Stage(corpus, [], _anchor(corpus, named, subject, share), max_copy, rng, _LARGEST_CAST)
    stage.admit(named)
    stage.lead, stage.owes_speech = next(iter(named), None), {*named}
    return _about(subject, stage)


def _about(subject: Subject | None, stage: Stage) -> Stage:
    if subject:
        stage.mentions, stage.owes_subject = subject.mentions, True
        stage.remember(subject.terms)
    return stage


def is_small_part(corpus: Corpus, who: int) -> bool:
    """Whether a character says so little that they may borrow from the rest of their company."""
    return corpus.cast.characters[who].speeches < _SMALL_PART


def are_strangers(corpus: Corpus, cast: Sequence[int]) -> bool:
    """Whether the corpus has no talk to follow between some of a cast and the others."""
    characters = [corpus.cast.characters[who] for who in cast]
    if len({character.company for character in characters}) > 1:
        return True
    large = [who for who in cast if not is_small_part(corpus, who)]
    return len(large) == 2 and len(_exchanges(corpus, large[0], large[1:])) < _ACQUAINTED


def share_of(seed: int) -> float:
    """Spread seeds by the golden ratio, so that a run of them sets out from places far apart."""
    return (seed + 1) * _GOLDEN_RATIO % 2**64 / 2**64


def _anchor(corpus: Corpus, named: Sequence[int], subject: Subject | None, share: float) -> int:
    if subject:
        own = subject.turns[np.isin(corpus.cast.of_turn[subject.turns], named)]
        turns = own if len(own) else subject.turns
    elif named:
        together = np.concatenate([_exchanges(corpus, who, named) for who in named])
        turns = together if len(together) else corpus.cast.turns_of(named[0])
    else:
        parts = _part_bounds(corpus)
        part, share = divmod(share * len(parts), 1)
        low, high = parts[int(part)]
        return low + int(share * (high - low))
    return int(turns[int(share * len(turns))])


def _exchanges(corpus: Corpus, who: int, others: Sequence[int]) -> Array:
    turns = corpus.cast.turns_of(who)
    answerers = corpus.cast.of_turn.take(turns + 1, mode="clip")
    answered: Array = turns[np.isin(answerers, [other for other in others if other != who])]
    return answered


def partners(corpus: Corpus, who: int, near: int) -> list[int]:
    """Return whoever talks most with a character from a turn on, and others who talk much there."""
    own = corpus.cast.turns_of(who)
    centre = int(own[np.abs(own - near).argmin()])
    turns = (centre + _REACH).clip(0, len(corpus.turns.lines) - 1)
    turns = turns[corpus.turns.scenes[turns] == corpus.turns.scenes[centre]]
    talk = Counter[int]()
    for turn, speaker in zip(turns.tolist(), corpus.cast.of_turn[turns].tolist(), strict=True):
        talk[speaker] += _NEXT_TO if abs(turn - centre) == 1 else 1
    del talk[who]
    if not talk:
        largest = np.argsort(-np.diff(corpus.cast.turn_starts), kind="stable")
        return [int(other) for other in largest[largest != who][:1]]
    ranked = enumerate(talk.most_common(_LARGEST_CAST - 1))
    return [other for rank, (other, count) in ranked if count >= _TALKATIVE * bool(rank)]


def _visitors(corpus: Corpus, who: int, rng: Generator) -> list[int]:
    """Draw one character from each other corpus of a blend, large parts the likeliest."""
    first = corpus.cast.turns_of(who)[0]
    others = [(low, high) for low, high in _part_bounds(corpus) if not low <= first < high]
    drawn = [others[place] for place in rng.permutation(len(others))[: _LARGEST_CAST - 1]]
    return [int(corpus.cast.of_turn[rng.integers(low, high)]) for low, high in drawn]


def _part_bounds(corpus: Corpus) -> list[tuple[int, int]]:
    parts = corpus.text.parts
    first_works = parts.searchsorted(np.arange(parts[-1] + 2)).astype(np.int32)
    bounds = corpus.turns.works.searchsorted(first_works).tolist()
    return list(pairwise(bounds))
