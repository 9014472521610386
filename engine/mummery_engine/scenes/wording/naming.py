"""Judges the names in a speech against who says it and who is on stage."""

from collections.abc import Collection

from mummery_engine.corpus import english
from mummery_engine.corpus.cast import Stretch
from mummery_engine.corpus.words import OPENING
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.extracts import Extract

_OF_SOMEONE_PRESENT = 4.0
_TO_SOMEONE_ABSENT = 4.0
_OF_ONESELF = 20.0
_EACH_NAME = 0.2
_EACH_BORROWED_NAME = 4.0


class Naming:
    """The names in an extract of a turn, when `speaker` says it to `hearer`, who may be -1."""

    def __init__(
        self,
        stage: Stage,
        extract: Extract,
        turn: int,
        speaker: int,
        hearer: int,
        present: Collection[int],
    ) -> None:
        cast = stage.corpus.cast
        self._stage, self._extract, self._turn = stage, extract, turn
        self._speaker, self._hearer, self._present = speaker, hearer, present
        self._is_own = cast.of_turn.item(turn) == speaker
        found = cast.addresses(extract.start, extract.start + extract.size - 1)
        self.said = [address for address in found if self._is_to_someone(address)]
        """The extract's forms of address."""
        self.usual = [*filter(self._fits_hearer, cast.characters[speaker].calls.get(hearer, []))]
        """What the speaker calls the hearer elsewhere in the corpus."""

    def misaddressed(self) -> list[int]:
        """Return where the forms of address start that no longer fit."""
        return [
            start for start, stop in self.said if not self._suits(self._extract.symbols[stop - 1])
        ]

    def cost(self) -> float:
        """Price the talk of third persons, above all of someone who is there."""
        extract = self._extract
        addressed = {at for start, stop in self.said for at in range(start, stop)}
        names = [
            symbol.removesuffix("'s")
            for at, symbol in enumerate(extract.symbols)
            if extract.is_name[at] and at not in addressed
        ]
        cost = _OF_SOMEONE_PRESENT * (not self._stage.names.isdisjoint(names))
        cost += _TO_SOMEONE_ABSENT * len(self.misaddressed())
        if self._is_own:
            return cost + _EACH_NAME * len(names)
        is_self = not set(names).isdisjoint(self._called(self._speaker))
        return cost + _EACH_BORROWED_NAME * len(names) + _OF_ONESELF * is_self

    def _fits_hearer(self, form: Stretch) -> bool:
        corpus = self._stage.corpus
        unfit = english.TITLES_UNLIKE[corpus.cast.characters[self._hearer].pronoun]
        return unfit.isdisjoint(corpus.phrases.symbols(*form))

    def _is_to_someone(self, address: Stretch) -> bool:
        """Tell "Peter, of course" said to Peter from the same words said about him."""
        symbols = self._extract.symbols
        head = symbols[address[1] - 1]
        if head in english.ADDRESSES or symbols[address[0] - 1] != OPENING:
            return True
        return any(head in self._called(who) for who in self._speakers_within(4))

    def _suits(self, head: str) -> bool:
        if head in english.ADDRESSES:
            return self._is_own and self._speakers_within(1) <= {self._speaker, self._hearer}
        return any(head in self._called(who) for who in self._present if who != self._speaker)

    def _called(self, who: int) -> list[str]:
        return self._stage.corpus.cast.characters[who].called

    def _speakers_within(self, reach: int) -> set[int]:
        turns = slice(max(self._turn - reach, 0), self._turn + reach + 1)
        return set(self._stage.corpus.cast.of_turn[turns].tolist())
