"""The script paper's generator (Rodrigo 2017, "The Script Generator")."""

from collections.abc import Iterator

from numpy.random import Generator

from mummery_engine.corpus.chains import sentence_starts, walk
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.text import SPEECH
from mummery_engine.lines import Line, Speech
from mummery_engine.requests import SceneRequest


def paper_lines(corpus: Corpus, request: SceneRequest, rng: Generator) -> Iterator[Line]:
    """Yield a scene's lines from the word chain."""
    text = corpus.text
    walks = walk(corpus.chains[request.order], sentence_starts(text, SPEECH), request.lines, rng)
    for index in range(request.lines):
        positions = walks[index]
        speaker = text.names[text.speakers[text.line_at(positions[:1])[0]]]
        yield Speech(speaker, text.spell(positions), sources=text.sources(positions))
