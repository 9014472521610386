"""Finds the words that address someone, and learns what each character calls each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from string import ascii_lowercase

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, totals
from mummery_engine.corpus.cast import Stretch
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.turns import WHOLE, Turns
from mummery_engine.corpus.words import OPENING, PAUSES, STOPS, symbols_of

_Call = tuple[int, int, str]  # speaker, hearer and form of address
_Calls = defaultdict[int, dict[int, list[Stretch]]]  # by speaker and hearer
_Heard = defaultdict[int, Counter[str]]  # by hearer and form of address

_HABIT = 2  # uses, since one may be chance
_CALLED_SHARE = 0.25  # of a name's uses, past which it is someone's and not a place's
_OWN_SHARE = 0.7  # of a nickname's uses in a company, past which it is its hearer's
_MOST_FORMS = 2  # from one speaker to one hearer


def words_of_cue(name: str) -> list[str]:
    """Return a speaker's name as symbols, without its punctuation."""
    return [symbol for symbol in symbols_of(name) if symbol[0].isalnum()]


def find_addresses(phrases: Phrases, names: Iterable[str]) -> tuple[Array, Array]:
    """Find clauses like "my dear Mrs. Linde": nothing but names and titles, between pauses."""
    stream = phrases.stream
    cue_words = {word for name in names for word in words_of_cue(name)}
    starts, stops = _runs(phrases.along(phrases.is_word))
    titles = phrases.among(english.ADDRESSES)
    fitting = phrases.is_name | titles | phrases.among(english.ENDEARMENTS | cue_words)
    fitting &= ~phrases.among(("the", "a", "an", "and"))  # as in the cue "THE DOCTOR"
    found = (
        (totals(phrases.along(~fitting), starts, stops) == 0)
        & phrases.among(PAUSES | {OPENING})[stream[starts - 1]]
        & phrases.among(PAUSES | STOPS)[stream.take(stops, mode="clip")]
    )
    heads = stream[stops - 1]
    as_address = np.bincount(heads[found], minlength=len(titles))
    mostly_called = (as_address >= _HABIT) & (as_address > _CALLED_SHARE * phrases.counts)
    people = titles | phrases.is_name & (mostly_called | phrases.among(cue_words))
    found &= people[heads] & ~phrases.among(ascii_lowercase)[heads]  # "B. B." is no name in halves
    found &= ~phrases.among(["your"])[stream[starts]] | phrases.among(english.STYLES)[heads]
    return starts[found], stops[found]


def learn_calls(
    phrases: Phrases,
    turns: Turns,
    of_turn: Array,
    addresses: tuple[Array, Array],
    cues: list[list[str]],
    companies: list[int],
) -> tuple[_Calls, _Heard]:
    """Return what each speaker calls each hearer, and the forms that each hearer answers to."""
    said, places = _said(phrases, turns, of_turn, *addresses)
    return _habits(_rightful(said, cues, companies), places)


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
            return to_hearer[hearer, name] >= _HABIT
        in_all = in_company[companies[hearer], name]
        is_own = to_hearer[hearer, name] > _OWN_SHARE * in_all + 1
        return is_own and (companies[hearer], name) not in cued

    return Counter({call: n for call, n in said.items() if names(call[1], call[2].split()[-1])})


def _habits(said: Counter[_Call], places: dict[_Call, Stretch]) -> tuple[_Calls, _Heard]:
    """Keep the forms that a speaker uses mostly for one hearer."""
    by_speaker = Counter[tuple[int, str]]()
    for (speaker, _, form), count in said.items():
        by_speaker[speaker, form] += count
    calls = _Calls(dict)
    heard = _Heard(Counter)
    for (speaker, hearer, form), count in said.most_common():
        if 3 * count > 2 * by_speaker[speaker, form]:
            heard[hearer][form] += count
            if (
                count >= _HABIT
                and len(forms := calls[speaker].setdefault(hearer, [])) < _MOST_FORMS
            ):
                forms.append(places[speaker, hearer, form])
    return calls, heard
