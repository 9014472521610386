"""Who the characters are, which works share them, and what they call each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal

import numpy as np
from msgspec import Struct

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, changes, totals
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.text import DIRECTION, Text
from mummery_engine.corpus.turns import Turns
from mummery_engine.corpus.words import DASHES, OPENING, STOPS, symbols_of

Pronoun = Literal["he", "she", "they"]

_PAUSES = DASHES | {",", ";"}


class Character(Struct, frozen=True):
    """A speaker in one company: the works, such as a series' episodes, that share a cast."""

    name: str
    company: int
    speeches: int
    pronoun: Pronoun  # "they" where the corpus doesn't show
    called: list[str]  # the folded words that name them, without titles
    calls: dict[int, list[tuple[int, int]]]  # by hearer: stretches that address them


class Cast(Struct, frozen=True):
    """The characters, the one who speaks each turn, and the stretches that address someone."""

    characters: list[Character]
    of_turn: Array
    address_starts: Array
    address_stops: Array

    def parts_by_name(self) -> dict[str, int]:
        """Return each name's number of speeches, the largest first."""
        parts = Counter[str]()
        for character in self.characters:
            parts[character.name] += character.speeches
        return dict(parts.most_common())

    def addresses(self, start: int, stop: int) -> list[tuple[int, int]]:
        """Return the forms of address within a stretch, counted from its start."""
        low, high = self.address_starts.searchsorted(np.array([start, stop], np.int32))
        starts, stops = self.address_starts[low:high] - start, self.address_stops[low:high] - start
        return list(zip(starts.tolist(), stops.tolist(), strict=True))


def index_cast(text: Text, phrases: Phrases, turns: Turns) -> Cast:
    """Find the characters, and learn their names and pronouns from how they are spoken to."""
    speakers = text.speakers[turns.lines]
    companies = _companies(text, turns.works, speakers)[turns.works]
    keys, of_turn, sizes = np.unique(
        companies << 32 | speakers, return_inverse=True, return_counts=True
    )
    names = [text.names[key & 0xFFFFFFFF] for key in keys.tolist()]
    cues = [[symbol for symbol in symbols_of(name) if symbol[0].isalnum()] for name in names]
    starts, stops = _addresses(phrases, {word for cue in cues for word in cue})
    calls, heard = _conversations(phrases, turns, of_turn, starts, stops)
    signs = _gender_signs(text, phrases, turns, of_turn, cues)
    characters = [
        Character(
            name=name,
            company=int(keys[who] >> 32),
            speeches=int(sizes[who]),
            pronoun=_pronoun(cues[who], heard[who], signs[who]),
            called=_called(cues[who], heard[who]),
            calls=calls[who],
        )
        for who, name in enumerate(names)
    ]
    return Cast(characters, of_turn.astype(np.int32), starts, stops)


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


def _addresses(phrases: Phrases, cue_words: set[str]) -> tuple[Array, Array]:
    """Find clauses like "my dear Mrs. Linde": nothing but names and titles, between pauses."""
    stream = phrases.stream
    edges = np.flatnonzero(np.diff(phrases.is_word[stream], prepend=False, append=False))
    starts, stops = edges[::2].astype(np.int32), edges[1::2].astype(np.int32)
    titles = phrases.among(english.ADDRESSES)
    fitting = phrases.is_name | titles | phrases.among(english.ENDEARMENTS | cue_words)
    found = (
        (totals(~fitting[stream], starts, stops) == 0)
        & phrases.among(_PAUSES | {OPENING})[stream[starts - 1]]
        & phrases.among(_PAUSES | STOPS)[stream.take(stops, mode="clip")]
    )
    heads = stream[stops - 1]
    as_address = np.bincount(heads[found], minlength=len(titles))
    mostly_called = (as_address >= 2) & (as_address > 0.25 * phrases.counts)
    people = titles | phrases.is_name & (mostly_called | phrases.among(cue_words))
    found &= people[heads]
    return starts[found], stops[found]


def _conversations(
    phrases: Phrases, turns: Turns, of_turn: Array, starts: Array, stops: Array
) -> tuple[defaultdict[int, dict[int, list[tuple[int, int]]]], defaultdict[int, Counter[str]]]:
    """Return what each speaker calls each hearer, and the forms that each hearer answers to."""
    at = phrases.line_starts[turns.lines].searchsorted(starts, "right") - 1
    before, after = of_turn.take(at - 1, mode="wrap"), of_turn.take(at + 1, mode="wrap")
    spoken = starts < phrases.line_starts[turns.lines[at] + 1]
    clear = (at >= 0) & spoken & (before == after) & (before != of_turn[at])
    rows = np.column_stack((of_turn[at], after, starts, stops))[clear].tolist()
    said = Counter[tuple[int, int, str]]()
    places = {}
    for speaker, hearer, start, stop in rows:
        key = (speaker, hearer, " ".join(phrases.symbols(start, stop)))
        said[key] += 1
        places[key] = (start, stop)
    to_hearer = Counter[tuple[int, str]]()
    by_speaker = Counter[tuple[int, str]]()
    for (speaker, hearer, form), count in said.items():
        to_hearer[hearer, form] += count
        by_speaker[speaker, form] += count
    calls = defaultdict[int, dict[int, list[tuple[int, int]]]](dict)
    heard = defaultdict[int, Counter[str]](Counter)
    for (speaker, hearer, form), count in said.most_common():
        if to_hearer[hearer, form] >= 2 and 3 * count > 2 * by_speaker[speaker, form]:
            heard[hearer][form] += count
            if count >= 2 and len(forms := calls[speaker].setdefault(hearer, [])) < 2:
                forms.append(places[speaker, hearer, form])
    return calls, heard


def _gender_signs(
    text: Text, phrases: Phrases, turns: Turns, of_turn: Array, cues: list[list[str]]
) -> Counter[int]:
    """Score "her" against "his" in the directions that follow a speech and are about its speaker."""
    lean = phrases.among({"she", "her", "herself"}).astype(np.int8)
    lean -= phrases.among({"he", "his", "himself"})
    after = (turns.lines + 1).clip(0, len(text.kinds) - 1)
    before = (turns.lines - 1).clip(0)
    names = phrases.encode(cue[-1] if cue else "" for cue in cues)
    signs = Counter[int]()
    for lines in (before, after):
        starts, stops = phrases.line_starts[lines], phrases.line_starts[lines + 1]
        subjects = phrases.stream.take(starts[:, None] + [1, 2], mode="clip")
        about = (subjects == np.array(names)[of_turn, None]).any(axis=1)
        scores = (
            totals(lean[phrases.stream], starts, stops) * about * (text.kinds[lines] == DIRECTION)
        )
        signs.update(dict(enumerate(np.bincount(of_turn, scores).astype(int).tolist())))
    return signs


def _pronoun(cue: list[str], heard: Counter[str], signs: int) -> Pronoun:
    score = signs + 100 * sum(_leanings(cue[:1] + cue[-1:]))
    score += sum(count * sum(_leanings(form.split())) for form, count in heard.items())
    return "she" if score > 0 else "he" if score < 0 else "they"


def _leanings(words: list[str]) -> Iterator[int]:
    return ((word in english.FEMALE_TITLES) - (word in english.MALE_TITLES) for word in words)


def _called(cue: list[str], heard: Counter[str]) -> list[str]:
    words = cue + [form.split()[-1] for form in heard]
    named = [word for word in words if word not in english.FUNCTION_WORDS]
    return list(dict.fromkeys(named or cue[-1:]))
