"""Learns from books of tales, parsing them with spaCy on several cores."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stderr
from functools import cache
from importlib.util import find_spec
from multiprocessing.connection import Pipe
from pathlib import Path
from typing import TYPE_CHECKING

from mummery_engine.background import Progress
from mummery_engine.errors import CorpusError
from mummery_engine.interrupts import Lifeline, follow, interrupts_held
from mummery_engine.script import Origin
from mummery_engine.stories.books import read_tales
from mummery_engine.stories.counting import Observation, count, tabulate
from mummery_engine.stories.lexicon import known_nouns
from mummery_engine.stories.lore import save_lore

if TYPE_CHECKING:
    from spacy.language import Language

FEWEST_WORDS = 1_000
MOST_WORDS = 20_000_000
FEWEST_NOUNS = 5  # that can fill a role
LONGEST_SENTENCE = 5_000  # characters; the parser's memory grows with it
_BATCH = 400  # sentences
_MOST_WORKERS = 8  # each holds its own copy of the model
_TASK = "Learning from the tales"


def learn(origin: Origin, path: Path, spacy_model: str, progress: Progress) -> None:
    """Count what is in the books, and write the counts to `path`."""
    tales = read_tales(origin)
    sentences = [sentence for tale in tales for sentence in tale.sentences]
    words = sum(len(sentence.split()) for sentence in sentences)
    _check_size(origin.name, words)
    counts: Counter[Observation] = Counter()
    for batch in _count_all(sentences, spacy_model, progress):
        counts.update(batch)
    lore = tabulate(counts, words, len(tales))
    if len(known_nouns() & lore.usage.nouns.keys()) < FEWEST_NOUNS:
        raise CorpusError(
            f"{origin.name} names too few people, creatures, things and places to make a tale. "
            "Give stories written in English."
        )
    save_lore(lore, path)


def _check_size(name: str, words: int) -> None:
    if words < FEWEST_WORDS:
        raise CorpusError(
            f"{name} is too small to learn from: it has {words:,} words of tales, and at least "
            f"{FEWEST_WORDS:,} are needed. Add more tales; a whole book works well."
        )
    if words > MOST_WORDS:
        raise CorpusError(
            f"{name} has {words:,} words, and the limit for tales is {MOST_WORDS:,}. "
            "Give fewer books."
        )


def _count_all(
    sentences: list[str], model: str, progress: Progress
) -> Iterator[Counter[Observation]]:
    if not (find_spec("spacy") and find_spec("joblib")):
        raise CorpusError(
            "Learning from tales needs spaCy. In Mummery's folder, run: pip install '.[tales]' "
            "&& python -m spacy download en_core_web_sm"
        )
    from joblib import Parallel, cpu_count, delayed

    batches = [sentences[start : start + _BATCH] for start in range(0, len(sentences), _BATCH)]
    progress(_TASK, 0, len(batches))
    size = min(len(batches), cpu_count(), _MOST_WORKERS)
    their_end, _ = _lifeline()
    workers = Parallel(size, return_as="generator", initializer=follow, initargs=(their_end,))
    # Workers inherit the descriptor of stderr, and the TUI's stand-in for stderr has none.
    with redirect_stderr(sys.__stderr__), interrupts_held():
        results = workers(delayed(_count)(each, model) for each in batches)
    for done, counts in enumerate(results, 1):
        progress(_TASK, done, len(batches))
        yield counts


@cache
def _lifeline() -> tuple[Lifeline, Lifeline]:
    """Return a pipe that stays open as long as this process, since joblib reuses its workers."""
    return Pipe(duplex=False)


def _count(sentences: list[str], model: str) -> Counter[Observation]:
    parts = (
        sentence[start : start + LONGEST_SENTENCE]
        for sentence in sentences
        for start in range(0, len(sentence), LONGEST_SENTENCE)
    )
    return count(_parser(model).pipe(parts, batch_size=64))


@cache
def _parser(model: str) -> "Language":
    import spacy

    try:
        return spacy.load(model, exclude=["ner"])
    except OSError as error:
        raise CorpusError(
            f"spaCy has no model called {model!r}. Run: python -m spacy download en_core_web_sm "
            "(or set corpora.spacy_model in config.toml to a model's name or folder)."
        ) from error
