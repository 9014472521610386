"""Finds a corpus's characters, and the companies that they belong to."""

from collections import Counter

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.addressing import learn_calls, words_of_cue
from mummery_engine.corpus.arrays import Array, changes, offsets, ordered
from mummery_engine.corpus.cast import Cast, Character
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.pronouns import choose_pronoun, gender_signs
from mummery_engine.corpus.text import Text
from mummery_engine.corpus.turns import Turns


def index_cast(text: Text, phrases: Phrases, turns: Turns, addresses: tuple[Array, Array]) -> Cast:
    """Find the characters, and learn their names and pronouns from how they are spoken to."""
    names, companies, of_turn, sizes = _characters(text, turns)
    cues = [*map(words_of_cue, names)]
    calls, heard = learn_calls(phrases, turns, of_turn, addresses, cues, companies.tolist())
    signs = gender_signs(text, phrases, turns, of_turn, cues)
    characters = [
        Character(
            name=name,
            company=int(companies[who]),
            speeches=int(sizes[who]),
            pronoun=choose_pronoun(cues[who], heard[who], signs[who]),
            called=_called(cues[who], heard[who]),
            calls=calls[who],
        )
        for who, name in enumerate(names)
    ]
    return Cast(characters, companies, of_turn, ordered(of_turn), offsets(sizes), *addresses)


def _characters(text: Text, turns: Turns) -> tuple[list[str], Array, Array, Array]:
    """Return each character's name and company, each turn's character, and the parts' sizes."""
    speakers = text.speakers[turns.lines]
    keys = _companies(text, turns.works, speakers)[turns.works] * len(text.names) + speakers
    distinct, of_turn, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    companies, names = np.divmod(distinct, len(text.names))
    return [text.names[name] for name in names], companies, of_turn.astype(np.int32), sizes


def _companies(text: Text, works: Array, speakers: Array) -> Array:
    """Put a work in an earlier company if that company's names speak most of it."""
    companies = np.arange(len(text.files))
    latest: dict[tuple[int, int], int] = {}
    firsts = np.flatnonzero(changes(works))
    for work, own in zip(works[firsts].tolist(), np.split(speakers, firsts[1:]), strict=True):
        part, sizes = int(text.parts[work]), Counter(own.tolist())
        known = Counter[int]()
        for speaker, size in sizes.items():
            if (part, speaker) in latest:
                known[latest[part, speaker]] += size
        for company, size in known.most_common(1):
            if 2 * size > len(own):
                companies[work] = company
        latest |= {(part, speaker): int(companies[work]) for speaker in sizes}
    return companies


def _called(cue: list[str], heard: Counter[str]) -> list[str]:
    words = cue + [form.split()[-1] for form in heard]
    named = [word for word in words if word not in english.FUNCTION_WORDS]
    return list(dict.fromkeys(named or cue[-1:]))
