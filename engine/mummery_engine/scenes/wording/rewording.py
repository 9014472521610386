"""Rewords one speech for its place in a scene."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from mummery_engine.corpus import english
from mummery_engine.corpus.cast import Stretch
from mummery_engine.corpus.words import OPENING, is_balanced, words_of
from mummery_engine.lines import Speech
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.addresses import addresses
from mummery_engine.scenes.wording.covering import cheapest, reaches
from mummery_engine.scenes.wording.cuts import cuts
from mummery_engine.scenes.wording.extracts import Edit, Extract
from mummery_engine.scenes.wording.joints import asides, swaps
from mummery_engine.scenes.wording.leaps import leaps
from mummery_engine.scenes.wording.spelling import spell

_LONGEST_EXTRACT = 150  # symbols
_LONGEST_ASIDE = 4
_TRIES = 3
_CHANCE = 0.3
_ADDRESS = "a form of address"
_FILLERS = english.FUNCTION_WORDS - english.ADDRESSES - english.ENDEARMENTS


class Wording(NamedTuple):
    """A speech that copies nothing, as positions in the corpus."""

    cost: float
    positions: list[int]
    words: tuple[str, ...]
    added: list[str]  # what was put in that a listener would tire of


class Rewording:
    """The ways in which a cut of a turn could be said by one character to another."""

    def __init__(
        self, stage: Stage, turn: int, cut: int | Stretch, speaker: int, hearer: int
    ) -> None:
        """`cut` is one of the turn's usual cuts, or any of its sentences as a stretch."""
        corpus = stage.corpus
        if isinstance(cut, int):
            cut = corpus.turns.starts.item(cut, turn), corpus.turns.stops.item(cut, turn)
        start, stop = cut
        self.extract = Extract(corpus, start, min(stop, start + _LONGEST_EXTRACT))
        self._stage, self._turn, self._speaker, self._hearer = stage, turn, speaker, hearer
        said = corpus.cast.addresses(start, start + self.extract.size - 1)
        self._said = [address for address in said if self._is_to_someone(address)]
        self._is_own = corpus.cast.of_turn.item(turn) == speaker

    def word(
        self,
        before: Extract | None,
        after: Extract | None,
        habits: Counter[str],
        rough: bool,
        whim: float = 1,
    ) -> Wording | None:
        """Return a cheap wording that keeps what its neighbours echo. `rough` may change the sense."""
        extract, stage = self.extract, self._stage
        edits = [*self._edits, *cuts(extract, before is not None, after is not None)]
        if rough:
            edits += leaps(extract, stage.rng)
        dear = self._dearness(before, after)
        misaddressed = [start for start, stop in self._said if not self._suits((start, stop))]
        reach = reaches(extract, stage.max_copy, misaddressed)
        habits = habits + Counter(extract.symbols[start + 1] for start, _ in extract.sentences)
        for attempt in range(_TRIES * (1 + 2 * rough)):
            noise = stage.rng.uniform(-0.3, 0.7, len(edits)) * _CHANCE * (whim + attempt)
            priced = list(self._priced(edits, dear, habits, noise.tolist()))
            cost, made = cheapest(extract, priced, reach)
            if cost == inf:
                return None
            positions = list(extract.edited(made))
            insertions = {edit.start: self._added(edit) for edit in made if edit.start == edit.stop}
            added = list(insertions.values())
            if (
                len(set(added)) == len(added)
                and not self._runs_into_cue(made)
                and (words := self._words_if_fit(positions))
            ):
                addressed = [_ADDRESS] * len(self._said)
                return Wording(cost + self._misnaming(), positions, words, added + addressed)
            failed = list(insertions)[-1:] or [edit.start for edit in made[-1:]]
            edits = [edit for edit in edits if edit.start not in failed]
        return None

    def speech(self, wording: Wording) -> Speech:
        """Return a wording as a line, with the source's parenthetical if it is short and general."""
        corpus = self._stage.corpus
        text, sources = spell(corpus, wording.positions)
        aside = corpus.text.asides[corpus.text.parentheticals[corpus.turns.lines[self._turn]]]
        words = words_of(aside)
        is_general = len(words) <= _LONGEST_ASIDE and english.FUNCTION_WORDS.isdisjoint(words)
        is_whole = self.extract.start == corpus.turns.starts.item(0, self._turn)
        keeps = is_general and is_whole and aside.islower()
        return Speech(self._stage.name(self._speaker), text, aside if keeps else "", sources)

    @cached_property
    def _edits(self) -> list[Edit]:
        corpus = self._stage.corpus
        usual = corpus.cast.characters[self._speaker].calls.get(self._hearer, [])
        return [
            *swaps(corpus, self.extract, usual),
            *asides(self.extract),
            *addresses(self.extract, self._said, usual),
        ]

    def _runs_into_cue(self, made: list[Edit]) -> bool:
        """Whether a name put at the end makes a copied run with the next speaker's cue in the file."""
        extract, last = self.extract, made[-1] if made else None
        if last is None or last.start != last.stop or extract.words(last.stop, extract.size):
            return False
        run = extract.words(made[-2].stop if made[1:] else 0, last.start)
        return (
            self._added(last) == _ADDRESS and run + len(last.positions) - 1 > self._stage.max_copy
        )

    def _priced(
        self, edits: list[Edit], dear: list[float], habits: Counter[str], noise: list[float]
    ) -> Iterator[Edit]:
        extract = self.extract
        is_lost = [
            own and not name for own, name in zip(extract.is_telling, extract.is_name, strict=True)
        ]
        for (start, stop, positions, cost), chance in zip(edits, noise, strict=True):
            if not positions:
                cost += 0.25 * sum(is_lost[start:stop])
            elif start == stop:
                cost += 0.5 * habits[self._added(Edit(start, stop, positions, 0))]
            yield Edit(start, stop, positions, max(cost + sum(dear[start:stop]) + chance, 0.05))

    def _added(self, edit: Edit) -> str:
        """Return what an insertion would make a habit of."""
        phrases = self.extract.phrases
        symbols = [phrases.vocabulary[phrases.stream.item(at)] for at in edit.positions]
        word = next((symbol for symbol in symbols if symbol != ","), "")
        return word if word in _FILLERS else _ADDRESS

    def _dearness(self, *neighbours: Extract | None) -> list[float]:
        """Price the loss of each symbol: the subject, a word that is echoed, a verb that is answered."""
        extract, stage = self.extract, self._stage
        echoed = Counter(extract.ids)
        for other in filter(None, neighbours):
            echoed.update(other.ids)
        answered = english.AUXILIARIES.intersection(
            neighbours[1].symbols[:6] if neighbours[1] else ()
        )
        dear = [
            1.2 * (echoed[symbol] > 1 and telling and not name) + 0.5 * (word in answered)
            for symbol, word, telling, name in zip(
                extract.ids, extract.symbols, extract.is_telling, extract.is_name, strict=True
            )
        ]
        low, high = stage.mentions.searchsorted([extract.start, extract.start + extract.size])
        for mention in stage.mentions[low:high].tolist():
            dear[mention - extract.start] += 20
        return dear

    def _is_to_someone(self, address: Stretch) -> bool:
        """Tell "Peter, of course" said to Peter from the same words said about him."""
        cast, head = self._stage.corpus.cast, self.extract.symbols[address[1] - 1]
        if head in english.ADDRESSES or self.extract.symbols[address[0] - 1] != OPENING:
            return True
        around = cast.of_turn[max(self._turn - 4, 0) : self._turn + 5].tolist()
        return any(head in cast.characters[who].called for who in around)

    def _suits(self, address: Stretch) -> bool:
        """Whether a form of address still fits who is speaking and who is there."""
        stage, head = self._stage, self.extract.symbols[address[1] - 1]
        cast = stage.corpus.cast
        others = [cast.characters[who] for who in stage.cast if who != self._speaker]
        if head not in english.ADDRESSES:
            return any(head in other.called for other in others)
        around = cast.of_turn[max(self._turn - 1, 0) : self._turn + 2].tolist()
        return self._is_own and set(around) <= {self._speaker, self._hearer}

    def _misnaming(self) -> float:
        """Price talk of someone who is on stage, or who was meant to be."""
        stage, extract = self._stage, self.extract
        addressed = {at for start, stop in self._said for at in range(start, stop)}
        names = [
            symbol.removesuffix("'s")
            for at, symbol in enumerate(extract.symbols)
            if extract.is_name[at] and at not in addressed
        ]
        return 1.5 * (not stage.names.isdisjoint(names)) + 0.2 * len(names)

    def _words_if_fit(self, positions: list[int]) -> tuple[str, ...]:
        """Return a finished line's words, or none if it copies or leaves a quotation open."""
        corpus = self._stage.corpus
        symbols = [corpus.phrases.vocabulary[s] for s in corpus.phrases.stream[positions].tolist()]
        folded = " ".join(symbols).replace(OPENING, ".")
        is_plain = all(symbol[0].isalnum() or symbol in "^^,.?!;-" for symbol in symbols)
        if corpus.originality.copies(folded, self._stage.max_copy):
            return ()
        return (
            tuple(words_of(folded)) if is_plain or is_balanced(spell(corpus, positions)[0]) else ()
        )
