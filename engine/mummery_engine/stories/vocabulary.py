"""Draws a tale's words from a corpus: the lexicon says what would fit, and the counts choose."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random

from msgspec import Struct

from mummery_engine.stories.english import plural
from mummery_engine.stories.lexicon import Pattern, is_coarse, lexicon, nouns_of, words_for
from mummery_engine.stories.lore import Lore, Usage, drawn

_FEWEST_CHOICES = 3  # below this, stock phrases join the corpus's own
_FLATTENING = 0.4  # the power that counts are raised to, so that it is not always a king
_SHUNNED = 0.004  # scales the count of a noun that is better avoided
_STOCK_COUNT = 0.1  # gives a phrase that the corpus lacks a chance
_FEWEST_PRONOUNS = 2  # a name needs more than this many, to be sure of
_SURE = 0.85  # the share of a name's pronouns that must agree


class _Phrase(Struct, frozen=True):
    verb: str
    past: str
    shape: str  # the same for phrases that say much the same
    rest: str
    count: int


class Vocabulary:
    """One tale's supply of words. No noun, adjective or phrase is drawn twice."""

    def __init__(self, lore: Lore, rng: Random) -> None:
        self._lore = lore
        self._usage = lore.usage
        self._rng = rng
        self._taken: set[str] = set()

    def noun(self, fitting: frozenset[str], shunned: frozenset[str]) -> str:
        """Return a noun of the corpus's, a stock one if it has none that fits, or else ""."""
        free = sorted(fitting - self._taken)
        seen = self._usage.nouns
        counts = {noun: sum(seen[noun].values()) for noun in free if noun in seen}
        weights = (counts or dict.fromkeys(free, 1)).items()
        return self._take({noun: n * (_SHUNNED if noun in shunned else 1) for noun, n in weights})

    def adjective(self, noun: str, role: str) -> str:
        """Return an adjective that the corpus gives the noun and that suits the role, or ""."""
        seen = self._usage.adjectives.get(noun, {})
        lists = lexicon().adjectives.items()
        fitting = [
            word for roles, words in lists if role in roles.split() for word in words.split()
        ]
        return self._take({w: seen[w] for w in fitting if w in seen and w not in self._taken})

    def name(self, pronoun: str) -> str:
        """Return a name of the corpus's for a "he" or a "she", or a stock one if it has few."""
        names = _names(self._lore, pronoun)
        stock = lexicon().names[pronoun].split()
        return self._rng.choice(names + stock[len(names) :])

    def verb(self, manner: str, noun: str) -> str:
        """Return, in the past tense, how the corpus has someone speak or move."""
        pasts = dict(each.split("/") for each in words_for(noun, lexicon().verbs[manner]))
        seen = self._usage.deeds.get(noun, {})
        counts = {verb: seen[verb] for verb in pasts if verb in seen}
        return pasts[self._take(counts) or next(iter(pasts))]

    def phrase(self, kind: str, past: bool) -> str:
        """Return a verb phrase of the corpus's, such as a chore or a stretch of travel."""
        known = _phrases(self._lore, kind)
        fresh = [each for each in known if each.shape not in self._taken] or known
        weights = [(each.count + _STOCK_COUNT) ** _FLATTENING for each in fresh]
        chosen = self._rng.choices(fresh, weights)[0]
        self._taken.add(chosen.shape)
        return f"{chosen.past if past else chosen.verb} {chosen.rest}"

    def _take(self, counts: Mapping[str, float]) -> str:
        if not counts:
            return ""
        word = drawn({word: n**_FLATTENING for word, n in counts.items()}, self._rng)
        self._taken.add(word)
        return word


def pronoun_of(name: str, usage: Usage) -> str:
    """Return "he" or "she" if the corpus leaves no doubt about a name, and otherwise ""."""
    counts = usage.names.get(name, {})
    enough = max(_FEWEST_PRONOUNS, _SURE * sum(counts.values()))
    return next((each for each in ("he", "she") if counts.get(each, 0) > enough), "")


@lru_cache(maxsize=16)
def _names(lore: Lore, pronoun: str) -> list[str]:
    unfit = lexicon().names["unfit"].split()
    names = (name for name in lore.usage.names if pronoun_of(name, lore.usage) == pronoun)
    return [name for name in names if name not in unfit and not is_coarse(name)]


@lru_cache(maxsize=16)
def _phrases(lore: Lore, kind: str) -> list[_Phrase]:
    every = [each for pattern in lexicon().phrases[kind] for each in _expand(pattern, lore.usage)]
    seen = [each for each in every if each.count]
    return seen if len({each.shape for each in seen}) >= _FEWEST_CHOICES else every


def _expand(pattern: Pattern, usage: Usage) -> Iterator[_Phrase]:
    table = usage.prepositions if pattern.links else usage.objects
    for verb, past in (each.split("/") for each in pattern.verbs.split()):
        for link in pattern.links.split() or [""]:
            for noun in sorted(nouns_of(pattern.nouns)):
                rest = f"{link} {pattern.form.format(noun=noun, nouns=plural(noun))}".strip()
                count = table.get(verb, {}).get(f"{link} {noun}".strip(), 0)
                yield _Phrase(verb, past, pattern.verbs, rest, count)
