"""Rewords one speech for its place in a scene."""

from collections import Counter
from collections.abc import Collection
from math import inf

from mummery_engine.corpus import english
from mummery_engine.corpus.cast import Stretch
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import OPENING, is_balanced, words_of
from mummery_engine.decency import offensive
from mummery_engine.lines import Speech
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.addresses import addresses
from mummery_engine.scenes.wording.covering import cheapest, reaches
from mummery_engine.scenes.wording.cuts import cuts
from mummery_engine.scenes.wording.extracts import Edit, Extract, Wording
from mummery_engine.scenes.wording.joints import asides, swaps
from mummery_engine.scenes.wording.leaps import leaps
from mummery_engine.scenes.wording.naming import Naming
from mummery_engine.scenes.wording.pricing import ADDRESS, habit_of, jostled, priced
from mummery_engine.scenes.wording.spelling import spell

_LONGEST_EXTRACT = 150  # symbols
_LONGEST_PARENTHETICAL = 4
_TRIES = 4
_CHANCE = 0.4
_PLAIN_MARKS = frozenset((OPENING, *",.?!;-"))


class Rewording:
    """The ways in which a cut of a turn could be said by one character to another."""

    def __init__(
        self,
        stage: Stage,
        turn: int,
        cut: int | Stretch,
        speaker: int,
        hearer: int,
        present: Collection[int] = (),
    ) -> None:
        """`cut` is one of the turn's usual cuts, or any of its sentences as a stretch.

        Only those `present` may be addressed; by default, the whole cast.
        """
        corpus = stage.corpus
        if isinstance(cut, int):
            cut = corpus.turns.starts.item(cut, turn), corpus.turns.stops.item(cut, turn)
        start, stop = cut
        self.extract = Extract(corpus, start, min(stop, start + _LONGEST_EXTRACT))
        self._stage, self._turn, self._speaker = stage, turn, speaker
        self._naming = Naming(stage, self.extract, turn, speaker, hearer, present or stage.cast)

    def word(
        self,
        before: Wording | None,
        after: Extract | None,
        habits: Counter[str],
        rough: bool,
        whim: float = 1,
    ) -> Wording | None:
        """Return a cheap wording that keeps what its neighbours echo. `rough` may garble it."""
        extract, stage = self.extract, self._stage
        offered = self._edits(before is not None, after is not None, rough)
        edits = list(priced(stage, extract, before, after, offered, habits))
        reach = reaches(extract, stage.max_copy, self._naming.misaddressed())
        for attempt in range(_TRIES * (1 + rough)):
            noise = stage.rng.uniform(-0.3, 0.7, len(edits)) * _CHANCE * (whim + attempt)
            cost, made = cheapest(extract, jostled(edits, noise.tolist()), reach)
            if cost == inf:
                break
            if wording := self._if_fit(made, cost):
                return wording
            suspects = [edit for edit in made if edit.start == edit.stop] or made
            edits = [edit for edit in edits if not suspects or edit[:3] != suspects[-1][:3]]
        return None

    def speech(self, wording: Wording) -> Speech:
        """Return a wording as a line, with the source's parenthetical if that would suit anyone."""
        corpus = self._stage.corpus
        text, sources = spell(corpus, wording.positions)
        aside = corpus.text.asides[corpus.text.parentheticals[corpus.turns.lines[self._turn]]]
        words = words_of(aside)
        is_general = len(words) <= _LONGEST_PARENTHETICAL and english.FUNCTION_WORDS.isdisjoint(
            words
        )
        is_whole = self.extract.start == corpus.turns.starts.item(WHOLE, self._turn)
        keeps = is_general and is_whole and aside.islower() and not offensive(aside)
        return Speech(self._stage.name(self._speaker), text, aside if keeps else "", sources)

    def _edits(self, answers: bool, prompts: bool, rough: bool) -> list[Edit]:
        extract, naming = self.extract, self._naming
        return [
            *swaps(self._stage.corpus, extract, naming.usual),
            *asides(extract),
            *addresses(extract, naming.said, naming.usual),
            *cuts(self._stage.corpus.turns, extract, answers, prompts),
            *(leaps(extract, self._stage.rng) if rough else ()),
        ]

    def _if_fit(self, made: list[Edit], cost: float) -> Wording | None:
        """Check the finished line: the cover knows only its own extract, not the whole corpus."""
        corpus = self._stage.corpus
        positions = list(self.extract.edited(made))
        symbols = [corpus.phrases.vocabulary[s] for s in corpus.phrases.stream[positions].tolist()]
        folded = " ".join(symbols).replace(OPENING, ".")
        words = tuple(words_of(folded))
        added = [habit_of(self.extract, edit) for edit in made if edit.start == edit.stop]
        if not words or len(set(added)) < len(added):
            return None
        if corpus.originality.copies(folded, self._stage.max_copy):
            return None
        is_plain = all(symbol[0].isalnum() or symbol in _PLAIN_MARKS for symbol in symbols)
        if not (is_plain or is_balanced(spell(corpus, positions)[0])):
            return None
        added += [ADDRESS] * len(self._naming.said)
        exchanged = {self.extract.swap(edit) for edit in made if edit.positions}
        return Wording(cost + self._naming.cost(), positions, words, added, exchanged)
