"""The story paper's final `linkWords`: finds words that lead from one word to another."""

from collections import Counter
from random import Random

from mummery_engine.stories.lore import Chains, Table, commonest, drawn

LIKELY = 0.05  # the share of a word's neighbours that makes a part of speech likely
DEEPEST = 3  # rounds of recursion; the paper has no bound


class Linker:
    """Works inwards from both ends until their parts of speech can meet."""

    def __init__(self, chains: Chains, rng: Random) -> None:
        self._chains = chains
        self._rng = rng

    def link(self, first: str, last: str) -> list[str]:
        """Return the words to put between two words: often none, and never more than seven."""
        between = self._inwards([first], [last], DEEPEST)[1:-1]
        # The paper removes by rule the "and" that turned up between a subject and its verb.
        return [] if between == ["and"] else between

    def tag(self, word: str) -> str:
        """Return a word's likeliest part of speech. The paper found any other choice ruinous."""
        return commonest(self._chains.tags.get(word) or {"NN": 1})

    def _inwards(self, left: list[str], right: list[str], rounds: int) -> list[str]:
        following = self._chains.forward.get(left[-1], {})
        preceding = self._chains.backward.get(right[0], {})
        after, before = self._likely_tags(following), self._likely_tags(preceding)
        if self.tag(right[0]) in after and self.tag(left[-1]) in before:
            return left + right
        if middle := self._middle(following, preceding, after & before):
            return [*left, middle, *right]
        if not (rounds and following and preceding):
            return left + right
        onward = self._next(self._chains.forward, left[-2:], following)
        back = self._next(self._chains.backward, right[:2], preceding)
        if onward == back:
            return [*left, onward, *right]
        return self._inwards([*left, onward], [back, *right], rounds - 1)

    def _likely_tags(self, neighbours: dict[str, int]) -> set[str]:
        counts = Counter[str]()
        for word, times in neighbours.items():
            counts[self.tag(word)] += times
        least = LIKELY * counts.total()
        return {tag for tag, times in counts.items() if times >= least}

    def _middle(self, following: dict[str, int], preceding: dict[str, int], tags: set[str]) -> str:
        """Return the word of a shared part of speech that the counts on both sides favour."""
        scores = {
            word: times * preceding[word]
            for word, times in following.items()
            if word in preceding and self.tag(word) in tags
        }
        return commonest(scores) if scores else ""

    def _next(self, table: Table, context: list[str], bigrams: dict[str, int]) -> str:
        """Take the trigram's likeliest word, or back off to a draw from the bigrams."""
        if len(context) == 2 and (trigrams := table.get(" ".join(context))):
            return commonest(trigrams)
        return drawn(bigrams, self._rng)
