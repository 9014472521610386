"""Writes a scene by the method that was asked for."""

from typing import TYPE_CHECKING

import numpy as np

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.pieces import Draft
from mummery_engine.requests import SceneRequest
from mummery_engine.scenes.paper import paper_lines

if TYPE_CHECKING:
    from mummery_engine.scenes.critic import Critic


def write_scene(corpus: Corpus, request: SceneRequest, critic: "Critic | None" = None) -> Draft:
    """Begin a scene. The same corpus, request and seed always give the same one."""
    rng = np.random.default_rng(request.seed)
    return Draft("Untitled", paper_lines(corpus, request, rng), notes=corpus.notes)
