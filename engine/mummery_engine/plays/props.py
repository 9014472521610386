"""Furnishes a plot with things that the script corpus talks about."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.stories.english import article
from mummery_engine.stories.lexicon import is_coarse, nouns_of
from mummery_engine.stories.plots import Plot

_HANDLING = ("picks up", "puts down", "sets down", "holds up", "takes out", "holds out", "produces")
_FEWEST_USES = 3


def furnished(plot: Plot, corpus: Corpus, rng: Random, prize: str = "") -> Plot:
    """Make the plot's prize the thing asked for, or else one that the characters speak of."""
    figure = plot.figures.get("prize")
    if figure is None or (not prize and any(s.word == figure.noun for s in plot.subjects)):
        return plot
    taken = {other.noun for other in plot.figures.values()}
    nouns = [prize] if prize else [noun for noun in _props(corpus) if noun not in taken]
    if not nouns:
        return plot
    figure = replace(figure, noun=rng.choice(nouns))
    return replace(plot, figures=plot.figures | {"prize": figure})


def is_prop(corpus: Corpus, word: str) -> bool:
    """Whether the corpus uses a word for a thing that can be counted, and that nobody is inside."""
    phrases = corpus.phrases
    (symbol,) = phrases.encode([word])
    if not phrases.count([symbol]) or phrases.is_name[symbol] or is_coarse(word):
        return False

    def count(before: str) -> int:
        return phrases.count([*phrases.encode(before.split()), symbol])

    within = sum(count(f"{link} the") for link in ("in", "into", "at"))
    is_noun = corpus.terms.is_noun[corpus.terms.of_symbol[symbol]]
    return bool(is_noun and count(article(word)) and 3 * within <= count("the"))


def _props(corpus: Corpus) -> list[str]:
    """Return the usual treasures that the corpus has, and what its directions hand about."""
    phrases, handled = corpus.phrases, Counter[str]()
    for verb in _HANDLING:
        for lead in ("a", "the"):
            words = [*verb.split(), lead]
            for place in (phrases.find(phrases.encode(words)) + len(words)).tolist():
                noun, *after = phrases.symbols(place, place + 2)
                handled[noun] += after in (["."], [","], ["and"])
    nouns = nouns_of("TREASURE") | {noun for noun, count in handled.items() if count}
    return [
        noun
        for noun in sorted(nouns)
        if phrases.count(phrases.encode(["the", noun])) >= _FEWEST_USES and is_prop(corpus, noun)
    ]
