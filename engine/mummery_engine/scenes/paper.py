"""The script paper's generator (Rodrigo 2017, "The Script Generator").

Its three methods are the controls, so nothing here limits copying or ranks lines.
docs/experiment.md lists where we had to read between the paper's lines.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.chains import Chain
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.text import SPEECH, Text
from mummery_engine.lines import Direction, Line, Speech
from mummery_engine.requests import SceneRequest
from mummery_engine.scenes.paper_habits import habits_of
from mummery_engine.scenes.topic_filter import first_match

END_SCENE = Direction("(END SCENE)")
"""The last line of a scene for which no attempt passed the topic filter."""


def paper_lines(
    corpus: Corpus, request: SceneRequest, rng: Generator, cast: Sequence[str] = ()
) -> Iterator[Line]:
    """Yield a scene's lines. If `cast` names any speakers, they alone speak."""
    text, habits = corpus.text, habits_of(corpus)
    writer = _Writer(text, corpus.chains[request.order], request, rng)
    appeared = dict.fromkeys(cast)
    for kind in habits.draw_kinds(request.lines, rng):
        positions = writer.sentence(kind)
        if positions is None:
            yield END_SCENE
            return
        words, sources = text.spell(positions), text.sources(positions)
        if kind == SPEECH:
            speaker = _speaker(list(appeared), text, positions, rng)
            appeared[speaker] = None
            yield Speech(speaker, words, sources=sources)
        else:
            yield Direction(words, sources)
        if not cast:
            appeared |= dict.fromkeys(habits.names_in(words))


class _Writer:
    """Walks the two word chains. Each carries on from the last words that it gave."""

    def __init__(self, text: Text, chain: Chain, request: SceneRequest, rng: Generator) -> None:
        self._text = text
        self._chain = chain
        self._request = request
        self._rng = rng
        self._script: list[str] = []
        self._last = {  # by kind of line, for each corpus of a blend
            kind: np.array([own[rng.integers(len(own))] for own in stops])
            for kind, stops in chain.stops.items()
        }

    def sentence(self, kind: int) -> Array | None:
        """Return the script's next sentence, unless no attempt passes the topic filter."""
        request, chain, last = self._request, self._chain, self._last[kind]
        filtered = bool(self._script) and request.method != "plain"
        corpora = self._rng.integers(len(last), size=request.attempts if filtered else 1)
        walks = chain.walk(chain.step(last[corpora], self._rng), self._rng)
        candidates = walks.spell(self._text)
        context = self._script[-1:] if request.method == "byline" else self._script
        chosen = first_match(candidates, context, request.matches) if filtered else 0
        if chosen is None:
            return None
        self._script.append(candidates[chosen])
        last[corpora[chosen]] = walks[chosen][-1]
        return walks[chosen]


def _speaker(appeared: list[str], text: Text, positions: Array, rng: Generator) -> str:
    """Choose a name that has appeared in the script, or else that of the line's first source."""
    if appeared:
        return appeared[rng.integers(len(appeared))]
    name: str = text.names[text.speakers[text.line_at(positions[:1])[0]]]
    return name
