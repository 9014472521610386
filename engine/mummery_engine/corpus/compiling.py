"""Turns files into a compiled corpus."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from mummery_engine.background import Progress, unreported
from mummery_engine.corpus.cast import index_cast
from mummery_engine.corpus.chains import ORDERS, build_chains
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.decomposing import Decomposer
from mummery_engine.corpus.effort import estimate_effort
from mummery_engine.corpus.gestures import find_gestures
from mummery_engine.corpus.originality import index_originality
from mummery_engine.corpus.phrases import index_phrases
from mummery_engine.corpus.swapping import find_swaps
from mummery_engine.corpus.terms import index_terms
from mummery_engine.corpus.text import DIRECTION, Text, index_text
from mummery_engine.corpus.topics import find_topics
from mummery_engine.corpus.turns import index_turns
from mummery_engine.reading.scripts import read_script
from mummery_engine.script import Origin, Script

_STEPS = 6
_SPEECHES_TO_A_DIRECTION = 30
_LIKELY_TO_HAVE_TOPICS = 80_000  # bytes


def compile_origins(origins: Sequence[Origin], progress: Progress) -> Corpus:
    """Read and compile one corpus, or several as a blend."""
    paths = [path for origin in origins for path in origin.files.values() if path.is_file()]
    with Decomposer() as decomposer:
        if sum(path.stat().st_size for path in paths) > _LIKELY_TO_HAVE_TOPICS:
            decomposer.start()
        scripts = [read_script(origin, progress) for origin in origins]
        notes = tuple(note for script in scripts for note in script.notes)
        progress("Compiling", 0, _STEPS)
        text = index_text(scripts)
        del scripts  # they are several times the size of their index
        return _compile(text, decomposer, notes, progress)


def _compile(
    text: Text, decomposer: Decomposer, notes: tuple[str, ...], progress: Progress
) -> Corpus:
    """Compile an indexed text. What is mostly sorting runs in a second thread, as NumPy allows."""
    step = count(1)
    with ThreadPoolExecutor(1) as aside:
        chains = aside.submit(lambda: dict(zip(ORDERS, build_chains(text), strict=True)))
        progress("Compiling", next(step), _STEPS)
        phrases = index_phrases(text)
        originality = aside.submit(index_originality, phrases)
        progress("Compiling", next(step), _STEPS)
        terms = index_terms(phrases)
        topics = aside.submit(find_topics, phrases, terms, decomposer)
        turns = index_turns(text, phrases)
        progress("Compiling", next(step), _STEPS)
        cast = index_cast(text, phrases, turns)
        progress("Compiling", next(step), _STEPS)
        swaps = find_swaps(phrases, terms)
        progress("Compiling", next(step), _STEPS)
        directions = int((text.kinds == DIRECTION).sum())
        return Corpus(
            text=text,
            phrases=phrases,
            terms=terms,
            turns=turns,
            cast=cast,
            swaps=swaps,
            effort=estimate_effort(phrases, turns, cast, swaps),
            gestures=find_gestures(text, phrases, terms),
            is_directed=_SPEECHES_TO_A_DIRECTION * directions > len(turns.lines),
            chains=chains.result(),
            originality=originality.result(),
            topics=topics.result(),
            notes=notes,
        )


def compile_scripts(scripts: Sequence[Script]) -> Corpus:
    """Compile scripts that have been read."""
    with Decomposer() as decomposer:
        return _compile(index_text(scripts), decomposer, (), unreported)
