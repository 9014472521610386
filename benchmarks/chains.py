"""The word chain beside markovify on a million words: sampling, building, and a cold start."""

from functools import partial
from pathlib import Path

import markovify
import numpy as np

from benchmarks.harness import (
    PLAYWRIGHTS,
    best_of,
    compare,
    gutenberg_files,
    mummery,
    python,
    report,
    sample_origin,
    scratch_home,
)
from mummery_engine.corpus.chains import build_chains
from mummery_engine.corpus.text import SPEECH, Text, index_text
from mummery_engine.lines import Source, Speech
from mummery_engine.reading.scripts import read_script
from mummery_engine.script import Script, Work

WORDS = 1_000_000
SENTENCES = 20_000
RUNS = 7

_MARKOVIFY = "import markovify, sys; markovify.Text.from_json(open(sys.argv[1]).read())"


def million_words() -> list[Speech]:
    """Return the sample plays' speeches, and then the Fairy Books' paragraphs, up to the size."""
    works = read_script(sample_origin(*PLAYWRIGHTS)).works
    said = [(x.speaker, x.text) for work in works for x in work.lines if isinstance(x, Speech)]
    for book in gutenberg_files("lang"):
        paragraphs = book.read_text("utf-8", errors="replace").split("\n\n")
        said += [("NARRATOR", " ".join(paragraph.split())) for paragraph in paragraphs]
    said = [(speaker, words) for speaker, words in said if words]
    count = int(np.cumsum([len(words.split()) for _, words in said]).searchsorted(WORDS)) + 1
    return [
        Speech(speaker, words, sources=(Source(words, "plays", line),))
        for line, (speaker, words) in enumerate(said[:count], 1)
    ]


def building(script: Script, prose: str) -> None:
    """Both start from strings, split sentences and words, and end ready to sample."""
    ours = best_of(RUNS, lambda: next(build_chains(index_text([script]))))
    theirs = best_of(3, lambda: _markovify(prose))
    compare("build the order-2 chain", ours, theirs, 4)


def sampling(text: Text, model: markovify.Text) -> None:
    """Times are for a million words each, since the two end sentences at different marks."""
    chain, rng = next(build_chains(text)), np.random.default_rng(0)

    def ours() -> list[str]:
        starts = chain.step(rng.choice(chain.stops[SPEECH][0], SENTENCES), rng)
        return chain.walk(starts, rng).spell(text)

    def theirs() -> list[str]:
        return [model.make_sentence(test_output=False) for _ in range(SENTENCES)]

    times = [
        best_of(RUNS, sample) * WORDS / len(" ".join(sample()).split()) for sample in (ours, theirs)
    ]
    compare("sample a million words to strings", *times, 10)


def starting(speeches: list[Speech], prose: str, home: Path) -> None:
    """Ours prints a scene. Markovify only loads, and uncompiled, which is its quicker form."""
    corpus, saved = home / "plays.txt", home / "model.json"
    corpus.write_text("".join(f"{line.speaker}: {line.text}\n" for line in speeches), "utf-8")
    saved.write_text(markovify.Text(prose).to_json(), "ascii")
    theirs = best_of(RUNS, lambda: python("-c", _MARKOVIFY, saved))
    for method in ("plain", "reply"):
        scene = partial(mummery, "scene", "--corpus", corpus, "--method", method)
        scene()  # fills the cache
        ours = best_of(RUNS, scene)
        compare(f"a new process's first scene, {method}", ours, theirs, 5)


def _markovify(prose: str) -> markovify.Text:
    """Keep sentences with quotes and brackets, as we do."""
    return markovify.Text(prose, well_formed=False).compile(inplace=True)


def main() -> None:
    speeches = million_words()
    script = Script((Work("Plays", "plays", "transcript", tuple(speeches)),))
    prose = "\n".join(line.text for line in speeches)
    report("corpus", len(prose.split()), "words")
    building(script, prose)
    sampling(index_text([script]), _markovify(prose))
    with scratch_home() as home:
        starting(speeches, prose, home)


if __name__ == "__main__":
    main()
