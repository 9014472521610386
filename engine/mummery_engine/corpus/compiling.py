"""Turns files into a compiled corpus."""

from collections.abc import Sequence
from itertools import count

from mummery_engine.background import Progress, unreported
from mummery_engine.corpus.cast import index_cast
from mummery_engine.corpus.chains import ORDERS, build_chains
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.effort import estimate_effort
from mummery_engine.corpus.gestures import find_gestures
from mummery_engine.corpus.originality import index_originality
from mummery_engine.corpus.phrases import index_phrases
from mummery_engine.corpus.swapping import find_swaps
from mummery_engine.corpus.terms import index_terms
from mummery_engine.corpus.text import DIRECTION, index_text
from mummery_engine.corpus.topics import find_topics
from mummery_engine.corpus.turns import index_turns
from mummery_engine.reading.scripts import read_script
from mummery_engine.script import Origin, Script

_STEPS = 6
_SPEECHES_TO_A_DIRECTION = 30


def compile_origins(origins: Sequence[Origin], progress: Progress) -> Corpus:
    """Read and compile one corpus, or several as a blend."""
    return compile_scripts([read_script(origin, progress) for origin in origins], progress)


def compile_scripts(scripts: Sequence[Script], progress: Progress = unreported) -> Corpus:
    """Compile scripts that have been read."""
    done = count()

    def step() -> None:
        progress("Compiling", next(done), _STEPS)

    step()
    text = index_text(scripts)
    step()
    chains = dict(zip(ORDERS, build_chains(text), strict=True))
    step()
    phrases = index_phrases(text)
    originality = index_originality(phrases)
    step()
    terms = index_terms(phrases)
    turns = index_turns(text, phrases)
    cast = index_cast(text, phrases, turns)
    step()
    swaps = find_swaps(phrases, terms)
    effort = estimate_effort(phrases, turns, cast, swaps)
    gestures = find_gestures(text, phrases, terms)
    step()
    topics = find_topics(phrases, terms)
    step()
    is_directed = _SPEECHES_TO_A_DIRECTION * int((text.kinds == DIRECTION).sum()) > len(turns.lines)
    notes = tuple(note for script in scripts for note in script.notes)
    return Corpus(
        text,
        chains,
        phrases,
        originality,
        terms,
        topics,
        turns,
        cast,
        swaps,
        effort,
        gestures,
        is_directed,
        notes,
    )
