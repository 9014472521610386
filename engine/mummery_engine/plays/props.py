"""Furnishes a plot with things that the script corpus talks about."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.stories.english import article
from mummery_engine.stories.lexicon import is_coarse, nouns_of
from mummery_engine.stories.plots import Plot

_HANDLING = ("picks up", "puts down", "sets down", "holds up", "takes out", "holds out", "produces")
_PETS = "MILKER FOWL donkey pony horse pig lamb dog cat"
_FEWEST_USES = 3


def furnished(plot: Plot, corpus: Corpus, rng: Random, prize: str = "") -> Plot:
    """Make the plot's prize or stolen beast the one asked for, or else one that is spoken of."""
    if "prize" in plot.figures:
        role, nouns = "prize", [prize] if prize else _props(corpus)
    elif "hero wants beast" in plot.steps[-1].world:
        role, nouns = "beast", [noun for noun in sorted(nouns_of(_PETS)) if is_prop(corpus, noun)]
    else:
        return plot
    figure, taken = plot.figures[role], {other.noun for other in plot.figures.values()}
    is_asked = any(subject.word == figure.noun for subject in plot.subjects)
    if not prize:
        nouns = [noun for noun in nouns if noun not in taken and not is_asked]
    if not nouns:
        return plot
    return replace(plot, figures=plot.figures | {role: replace(figure, noun=rng.choice(nouns))})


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
