"""The experiment's grid beside the paper's procedure, on one core and a sample of cells."""

from collections import Counter
from collections.abc import Sequence
from unittest.mock import patch

from benchmarks.harness import best_of, compare, sample_origin
from mummery_engine.background import unreported
from mummery_engine.corpus.compiling import compile_origins
from mummery_engine.experiment.cells import write_cell
from mummery_engine.experiment.grid import COMBINATIONS, Plan
from mummery_engine.scenes import topic_filter

SAMPLE = COMBINATIONS[::5]  # eleven cells, with every value of every setting


def by_the_paper(candidates: Sequence[str], context: Sequence[str], matches: int) -> int | None:
    """Do `first_match`'s job with two fresh LDA models for every attempt."""
    for place, candidate in enumerate(candidates):
        if topic_filter.count_matches(_fresh([candidate]), _fresh(context)) >= matches:
            return place
    return None


def _fresh(lines: Sequence[str]) -> Counter[str]:
    words, bags = topic_filter.bags_of_words(lines)
    return Counter(words[number] for number in topic_filter.fit(bags))


def main() -> None:
    corpus = compile_origins([sample_origin("shaw")], unreported)
    _fresh(["Import gensim before the clock starts."])
    written = []

    def write() -> None:
        written.append([list(write_cell(corpus, Plan(), cell)) for cell in SAMPLE])

    ours = best_of(1, write)  # once, so that it starts with no model remembered
    with patch("mummery_engine.scenes.paper.first_match", by_the_paper):
        theirs = best_of(1, write)
    assert written[0] == written[1], "the shortcuts changed a script"
    compare(f"{len(SAMPLE)} cells of 25 scripts, on Shaw", ours, theirs, 10)


if __name__ == "__main__":
    main()
