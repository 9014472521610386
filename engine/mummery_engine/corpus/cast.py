"""Who the characters are, which works share them, and what they call each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal

import numpy as np
from msgspec import Struct

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, changes, offsets, ordered, totals
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.text import DIRECTION, Text
from mummery_engine.corpus.turns import WHOLE, Turns
from mummery_engine.corpus.words import OPENING, PAUSES, STOPS, symbols_of

Pronoun = Literal["he", "she", "they"]
Stretch = tuple[int, int]
_Call = tuple[int, int, str]  # speaker, hearer and form of address

_HERS, _HIS = (
    re.compile(rf"\b(?:{own} (?:head|voice|feet|shoulders|temper|breath)|{self})\b")
    for own, self in (("her", "herself"), ("his", "himself"))
)


class Character(Struct, frozen=True):
    """A speaker in one company: the works, such as a series' episodes, that share a cast."""

    name: str
    company: int
    speeches: int
    pronoun: Pronoun  # "they" where the corpus doesn't show
    called: list[str]  # the folded words that name them, without titles
    calls: dict[int, list[Stretch]]  # by hearer: stretches that address them


class Cast(Struct, frozen=True):
    """The characters, the one who speaks each turn, and the stretches that address someone."""

    characters: list[Character]
    companies: Array
    of_turn: Array
    turns: Array  # character by character
    turn_starts: Array
    address_starts: Array
    address_stops: Array

    def parts_by_name(self) -> dict[str, int]:
        """Return each name's number of speeches, the largest first."""
        parts = Counter[str]()
        for character in self.characters:
            parts[character.name] += character.speeches
        return dict(parts.most_common())

    def turns_of(self, who: int) -> Array:
        """Return a character's turns, in order."""
        return self.turns[self.turn_starts[who] : self.turn_starts[who + 1]]

    def addresses(self, start: int, stop: int) -> list[Stretch]:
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
    said, places = _said(phrases, turns, of_turn, starts, stops)
    calls, heard = _conversations(_rightful(said, cues, (keys >> 32).tolist()), places)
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
    in_order = ordered(of_turn)
    return Cast(
        characters, keys >> 32, of_turn.astype(np.int32), in_order, offsets(sizes), starts, stops
    )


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
    starts, stops = _runs(phrases.along(phrases.is_word))
    titles = phrases.among(english.ADDRESSES)
    fitting = phrases.is_name | titles | phrases.among(english.ENDEARMENTS | cue_words)
    found = (
        (totals(phrases.along(~fitting), starts, stops) == 0)
        & phrases.among(PAUSES | {OPENING})[stream[starts - 1]]
        & phrases.among(PAUSES | STOPS)[stream.take(stops, mode="clip")]
    )
    heads = stream[stops - 1]
    as_address = np.bincount(heads[found], minlength=len(titles))
    mostly_called = (as_address >= 2) & (as_address > 0.25 * phrases.counts)
    people = titles | phrases.is_name & (mostly_called | phrases.among(cue_words))
    found &= people[heads]
    return starts[found], stops[found]


def _runs(marks: Array) -> tuple[Array, Array]:
    """Return where each run of marks starts and stops."""
    edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).astype(np.int32)
    return edges[::2], edges[1::2]


def _said(
    phrases: Phrases, turns: Turns, of_turn: Array, starts: Array, stops: Array
) -> tuple[Counter[_Call], dict[_Call, Stretch]]:
    """Count the forms of address in speeches that stand between two of one other speaker."""
    at = turns.at(starts)
    before, after = of_turn.take(at - 1, mode="wrap"), of_turn.take(at + 1, mode="wrap")
    clear = (at >= 0) & (starts < turns.stops[WHOLE, at]) & (before == after)
    rows = np.column_stack((of_turn[at], after, starts, stops))[clear & (after != of_turn[at])]
    stretches = [(start, stop) for _, _, start, stop in rows.tolist()]
    forms = [" ".join(phrases.symbols(*stretch)) for stretch in stretches]
    calls = list(zip(rows[:, 0].tolist(), rows[:, 1].tolist(), forms, strict=True))
    return Counter(calls), dict(zip(calls, stretches, strict=True))


def _rightful(said: Counter[_Call], cues: list[list[str]], companies: list[int]) -> Counter[_Call]:
    """Keep the calls that name their hearer, and not a bystander or someone spoken of."""
    cued = {(companies[who], word) for who, cue in enumerate(cues) for word in cue}
    to_hearer, in_company = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    for (_, hearer, form), count in said.items():
        name = form.rpartition(" ")[2]
        to_hearer[hearer, name] += count
        in_company[companies[hearer], name] += count

    def names(hearer: int, name: str) -> bool:
        if name in cues[hearer]:
            return True
        if name in english.ADDRESSES:
            return to_hearer[hearer, name] >= 2
        in_all = in_company[companies[hearer], name]
        return (companies[hearer], name) not in cued and to_hearer[hearer, name] > 0.7 * in_all + 1

    return Counter({call: n for call, n in said.items() if names(call[1], call[2].split()[-1])})


def _conversations(
    said: Counter[_Call], places: dict[_Call, Stretch]
) -> tuple[defaultdict[int, dict[int, list[Stretch]]], defaultdict[int, Counter[str]]]:
    """Return what each speaker calls each hearer, and the forms that each hearer answers to."""
    by_speaker = Counter[tuple[int, str]]()
    for (speaker, _, form), count in said.items():
        by_speaker[speaker, form] += count
    calls = defaultdict[int, dict[int, list[Stretch]]](dict)
    heard = defaultdict[int, Counter[str]](Counter)
    for (speaker, hearer, form), count in said.most_common():
        if 3 * count > 2 * by_speaker[speaker, form]:
            heard[hearer][form] += count
            if count >= 2 and len(forms := calls[speaker].setdefault(hearer, [])) < 2:
                forms.append(places[speaker, hearer, form])
    return calls, heard


def _gender_signs(
    text: Text, phrases: Phrases, turns: Turns, of_turn: Array, cues: list[list[str]]
) -> list[float]:
    """Score "she" against "he" in the directions about a speech's speaker."""
    lean = phrases.among({"she", "her", "herself"}).astype(np.int8)
    lean -= phrases.among({"he", "his", "himself"})
    after = (turns.lines + 1).clip(0, len(text.kinds) - 1)
    starts, stops = phrases.line_starts[after], phrases.line_starts[after + 1]
    subjects = phrases.stream.take(starts[:, None] + [1, 2], mode="clip")
    names = np.array(phrases.encode(cue[-1] if cue else "" for cue in cues))
    named = (subjects == names[of_turn, None]).any(axis=1)
    owns = phrases.is_word & ~phrases.among(english.FUNCTION_WORDS)  # "her mop", not "her the mop"
    by_place = phrases.along(lean) * np.roll(phrases.along(owns), -1)
    scores = np.where(named, totals(by_place, starts, stops), 2 * lean[subjects[:, 0]])
    asides = np.array([_own_lean(aside) for aside in text.asides])[text.parentheticals[turns.lines]]
    signs: list[float] = np.bincount(
        of_turn, scores * (text.kinds[after] == DIRECTION) + asides
    ).tolist()
    return signs


def _own_lean(aside: str) -> int:
    """Score a parenthetical. "Shaking her head" tells; "to her" is about someone else."""
    return len(_HERS.findall(aside)) - len(_HIS.findall(aside))


def _pronoun(cue: list[str], heard: Counter[str], signs: float) -> Pronoun:
    score = signs + 100 * sum(_leanings(cue[:1] + cue[-1:]))
    score += sum(count * sum(_leanings(form.split())) for form, count in heard.items())
    return "she" if score > 1 else "he" if score < -1 else "they"


def _leanings(words: list[str]) -> Iterator[int]:
    return ((word in english.FEMALE_TITLES) - (word in english.MALE_TITLES) for word in words)


def _called(cue: list[str], heard: Counter[str]) -> list[str]:
    words = cue + [form.split()[-1] for form in heard]
    named = [word for word in words if word not in english.FUNCTION_WORDS]
    return list(dict.fromkeys(named or cue[-1:]))
