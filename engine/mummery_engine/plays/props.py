"""Furnishes a plot with things that the script corpus talks about."""

from random import Random

from msgspec.structs import replace

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.text import HEADING
from mummery_engine.plays.caching import once_per_corpus
from mummery_engine.stories.english import article
from mummery_engine.stories.lexicon import is_coarse, nouns_of
from mummery_engine.stories.plots import Plot

_HANDLING = ("picks up", "puts down", "sets down", "holds up", "takes out", "holds out", "produces")
_PETS = "MILKER FOWL donkey pony horse pig lamb dog cat"
_ODDMENTS = {
    "trifle": "pencil handkerchief glove key watch pipe pen comb spoon notebook spanner whistle fan"
    " ticket purse cap thimble penny torch sock diary ribbon napkin card button",
    "snack": "bread cake cheese toast ham bacon pie sugar butter jam chocolate pudding mutton beef"
    " fruit fish honey sausage meat biscuit",
}
"""What a companion may mislay, and nibble."""
_FEWEST_USES = 3
_MOST_WITHIN = 1 / 3  # the share of a thing's uses that may be "in the ...", as for a place


def furnished(plot: Plot, corpus: Corpus, rng: Random, prize: str) -> Plot:
    """Choose the plot's treasure or stolen beast, and its oddments, from what the scripts have."""
    if "prize" in plot.figures and prize:
        plot = _with_noun(plot, "prize", prize)
    elif "prize" in plot.figures:
        plot = _with_one_of(plot, "prize", _treasures(corpus), rng)
    elif "hero wants beast" in plot.steps[-1].world:
        pets = [noun for noun in sorted(nouns_of(_PETS)) if is_prop(corpus, noun)]
        plot = _with_one_of(plot, "beast", pets, rng)
    oddments = {key: _oddment(plot, corpus, nouns, rng) for key, nouns in _ODDMENTS.items()}
    return replace(plot, details=plot.details | oddments)


def is_prop(corpus: Corpus, word: str) -> bool:
    """Whether the corpus uses a word for a thing that can be counted, and that nobody is inside."""
    (symbol,) = corpus.phrases.encode([word])
    if not _count(corpus, word) or corpus.phrases.is_name[symbol] or is_coarse(word):
        return False
    if _heads_a_scene(corpus, symbol):
        return False
    within = sum(_count(corpus, f"{link} the {word}") for link in ("in", "into", "at"))
    is_noun = corpus.terms.is_noun[corpus.terms.of_symbol[symbol]]
    is_counted = _count(corpus, f"{article(word)} {word}") > 0
    return bool(is_noun) and is_counted and within <= _MOST_WITHIN * _count(corpus, f"the {word}")


def _heads_a_scene(corpus: Corpus, symbol: int) -> bool:
    """Whether a word ends the name of a place, as "room" does in "INT. ENGINE ROOM - DAY"."""
    phrases = corpus.phrases
    places = phrases.find([symbol])
    places = places[~phrases.is_word[phrases.stream.take(places + 1, mode="wrap")]]
    lines = phrases.line_starts.searchsorted(places, "right") - 1
    is_slug = phrases.among(("int", "int.", "ext", "ext."))[
        phrases.stream[phrases.line_starts[lines] + 1]
    ]
    return bool((is_slug & (corpus.text.kinds[lines] == HEADING)).any())


def _with_noun(plot: Plot, role: str, noun: str) -> Plot:
    return replace(plot, figures=plot.figures | {role: replace(plot.figures[role], noun=noun)})


def _with_one_of(plot: Plot, role: str, nouns: list[str], rng: Random) -> Plot:
    """Recast a role, unless the user asked for its noun."""
    is_asked = any(subject.word == plot.figures[role].noun for subject in plot.subjects)
    free = _unused(plot, nouns)
    return plot if is_asked or not free else _with_noun(plot, role, rng.choice(free))


def _oddment(plot: Plot, corpus: Corpus, nouns: str, rng: Random) -> str:
    free = _unused(plot, nouns.split())
    return rng.choice([noun for noun in free if _count(corpus, noun)] or free)


def _unused(plot: Plot, nouns: list[str]) -> list[str]:
    taken = {figure.noun for figure in plot.figures.values()}
    return [noun for noun in nouns if noun not in taken]


@once_per_corpus
def _treasures(corpus: Corpus) -> list[str]:
    """Return the usual treasures that the corpus has, and what its directions hand about."""
    nouns = sorted(nouns_of("TREASURE") | _handled(corpus))
    common = (noun for noun in nouns if _count(corpus, f"the {noun}") >= _FEWEST_USES)
    return [noun for noun in common if is_prop(corpus, noun)]


def _handled(corpus: Corpus) -> set[str]:
    phrases, nouns = corpus.phrases, set()
    for lead in (f"{verb} {before}".split() for verb in _HANDLING for before in ("a", "the")):
        for place in (phrases.find(phrases.encode(lead)) + len(lead)).tolist():
            words = phrases.symbols(place, place + 2)
            if words[1:] in (["."], [","], ["and"]):
                nouns.add(words[0])
    return nouns


def _count(corpus: Corpus, phrase: str) -> int:
    return corpus.phrases.count(corpus.phrases.encode(phrase.split()))
