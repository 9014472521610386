"""The signs that one run of speeches goes on naturally from another."""

import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.signs import Signs
from mummery_engine.scenes.runs import Runs
from mummery_engine.scenes.threads import Threads

PROMPT_ARRIVAL = 2
"""Someone who speaks within so many speeches of a run's start comes on before it."""

_NEAR = 60  # turns
_NEAREST, _FARTHEST = 16, 1024


def join_signs(runs: Runs, threads: Threads) -> Signs:
    """Yield arrays by the run before and the run after, or by the run after alone."""
    yield from _arrival(runs)
    yield from _company(runs)
    yield from _distance(runs)
    yield "shared terms", np.sqrt(threads.shared)
    yield "terms taken up at once", np.sqrt(threads.taken_up)
    yield "terms around the next", np.sqrt(threads.around)
    yield "terms never said", np.sqrt(threads.unmet)
    yield "shared topics", threads.topical
    yield "terms at its start", np.sqrt(threads.opening)


def entrance_signs(runs: Runs) -> Signs:
    """Yield what is gained if a direction brings on one of a run's speakers."""
    known = runs.corpus.turns
    silences = known.silences[runs.turns[:PROMPT_ARRIVAL]].max(axis=0)
    yield "entrance", np.ones(len(runs))
    yield "entrance that leans", runs.leans[0]
    yield "entrance after a silence", np.log2(silences, dtype=np.float32)
    yield "entrance as in the source", known.after_move[runs.firsts]
    yield "entrance with a greeting", known.greets[runs.turns].any(axis=0)


def voices(runs: Runs, within: int | None = None) -> tuple[Array, Array]:
    """Return everyone who speaks, and a 1 by run and speaker if it is `within` so many steps."""
    speakers, places = np.unique(runs.speakers, return_inverse=True)
    speaks = np.zeros((len(runs), len(speakers)), np.float32)
    speaks[np.arange(len(runs)), places[:within]] = 1
    return speakers, speaks


def _arrival(runs: Runs) -> Signs:
    known = runs.corpus.turns
    yield "leans", runs.leans[0]
    yield "is cut", runs.is_cut[0]
    yield "opens a scene", known.opens_scene[runs.firsts]
    yield "strangers", runs.strangers.any(axis=0)
    yield "leaves hanging", runs.hangs[runs.sizes - 1, np.arange(len(runs))][:, None]


def _company(runs: Runs) -> Signs:
    speakers, speaks = voices(runs)
    newcomers = (1 - speaks) @ speaks.T
    yield "newcomers", newcomers
    yield "leavers", newcomers.T
    yield "the last speaker stays", speaks[:, np.searchsorted(speakers, runs.speakers[-1])].T
    yield "same speaker", runs.speakers[-1][:, None] == runs.speakers[0]


def _distance(runs: Runs) -> Signs:
    known = runs.corpus.turns
    ahead = (runs.firsts - runs.lasts[:, None]).astype(np.float32)
    scenes, works = known.scenes[runs.firsts], known.works[runs.firsts]
    yield "doublings apart", np.log2(np.abs(ahead).clip(_NEAREST, _FARTHEST) / _NEAREST)
    yield "goes back", ahead < 0
    yield "a little further on", (ahead > 0) & (ahead < _NEAR)
    yield "another scene", scenes[:, None] != scenes
    yield "another work", works[:, None] != works
