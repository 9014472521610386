"""Turns files into a compiled corpus."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import count
from typing import Any, TypeVar

from mummery_engine.background import Progress, unreported
from mummery_engine.corpus.addressing import find_addresses
from mummery_engine.corpus.casting import index_cast
from mummery_engine.corpus.chains import ORDERS, build_chains
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.decomposing import Decomposer
from mummery_engine.corpus.echoes import index_echoes
from mummery_engine.corpus.effort import rewording_costs
from mummery_engine.corpus.gestures import find_gestures
from mummery_engine.corpus.heap import trim_heap
from mummery_engine.corpus.marking import Marks
from mummery_engine.corpus.oddness import estimate_oddness
from mummery_engine.corpus.originality import index_originality
from mummery_engine.corpus.phrases import Phrases, index_phrases
from mummery_engine.corpus.sentences import Sentences
from mummery_engine.corpus.swapping import find_swaps
from mummery_engine.corpus.terms import Terms, index_terms
from mummery_engine.corpus.text import DIRECTION, Text, index_text
from mummery_engine.corpus.topics import NO_TOPICS, Topics, find_topics, has_use_for_topics
from mummery_engine.corpus.turns import index_turns
from mummery_engine.reading.scripts import read_script
from mummery_engine.script import Origin, Script

T = TypeVar("T")

Stow = Callable[[Any], Any]
"""Takes a finished part that no later step needs, and returns what stands for it in the corpus."""

_STEPS = 7
_SPEECHES_TO_A_DIRECTION = 30
_SLOW_TO_READ = 500_000  # bytes
_TOO_MANY_TO_OVERLAP = 4_000_000  # tokens: two steps at once would raise the peak


def _hold(part: object) -> object:
    return part


def compile_origins(origins: Sequence[Origin], progress: Progress, stow: Stow = _hold) -> Corpus:
    """Read and compile one corpus, or several as a blend."""
    paths = [path for origin in origins for path in origin.files.values() if path.is_file()]
    scripts = (read_script(origin, progress) for origin in origins)
    return compile_scripts(scripts, progress, stow, sum(path.stat().st_size for path in paths))


def compile_scripts(
    scripts: Iterable[Script], progress: Progress = unreported, stow: Stow = _hold, size: int = 0
) -> Corpus:
    """Compile scripts. If their `size` in bytes is large, gensim loads while they are read."""
    with Decomposer() as decomposer:
        if size > _SLOW_TO_READ:
            decomposer.start()
        scripts = list(scripts)
        notes = tuple(note for script in scripts for note in script.notes)
        progress("Compiling", 0, _STEPS)
        text = index_text(scripts)
        del scripts  # they are several times the size of their index
        if has_use_for_topics(len(text.kinds)):
            decomposer.start()
        return _compile(text, notes, decomposer, progress, stow)


def topic_labels(corpus: Corpus) -> list[list[str]]:
    """Return the leading words of each topic. A corpus compiled without any has them found now."""
    with Decomposer() as decomposer:
        return corpus.topics.labels or find_topics(corpus.phrases, corpus.terms, decomposer).labels


def _useful_topics(phrases: Phrases, terms: Terms, decomposer: Decomposer) -> Topics:
    is_useful = has_use_for_topics(len(terms.line_starts) - 1)
    return find_topics(phrases, terms, decomposer) if is_useful else NO_TOPICS


def _compile(
    text: Text, notes: tuple[str, ...], decomposer: Decomposer, progress: Progress, stow: Stow
) -> Corpus:
    """Compile an indexed text. What is mostly sorting runs in a second thread, as NumPy allows."""
    steps = count(1)

    def advance() -> None:
        trim_heap()
        progress("Compiling", next(steps), _STEPS)

    def set_aside(step: Callable[[], T]) -> Future[T]:
        running = aside.submit(step)
        if len(text.tokens) > _TOO_MANY_TO_OVERLAP:
            wait([running])
            trim_heap()
        return running

    with ThreadPoolExecutor(1) as aside:
        advance()
        chains = set_aside(lambda: [*map(stow, build_chains(text))])
        phrases = index_phrases(text)
        advance()
        terms = index_terms(phrases)
        topics = set_aside(lambda: _useful_topics(phrases, terms, decomposer))  # ends gensim
        originality = set_aside(lambda: stow(index_originality(text, phrases)))
        advance()
        marks = Marks(Sentences(text, phrases), terms)
        advance()
        swaps = find_swaps(phrases, terms, marks)
        advance()
        addresses = find_addresses(phrases, text.names)
        turns = index_turns(text, marks, rewording_costs(marks.spoken, addresses[0], swaps))
        del marks
        cast = index_cast(text, phrases, turns, addresses)
        advance()
        directions = int((text.kinds == DIRECTION).sum())
        return Corpus(
            text=text,
            phrases=phrases,
            terms=terms,
            echoes=index_echoes(phrases, terms),
            turns=turns,
            cast=cast,
            swaps=swaps,
            oddness=estimate_oddness(phrases, terms, turns, cast),
            gestures=find_gestures(text, phrases, terms),
            is_directed=_SPEECHES_TO_A_DIRECTION * directions > len(turns.lines),
            chains=dict(zip(ORDERS, chains.result(), strict=True)),
            originality=originality.result(),
            topics=topics.result(),
            notes=notes,
        )
