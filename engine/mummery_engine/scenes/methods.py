"""Writes a scene by the method that was asked for."""

from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.errors import SettingsError
from mummery_engine.pieces import Draft
from mummery_engine.requests import SceneRequest
from mummery_engine.scenes.names import find_cast
from mummery_engine.scenes.subjects import find_subject

if TYPE_CHECKING:
    from mummery_engine.scenes.critic import Critic


def write_scene(corpus: Corpus, request: SceneRequest, critic: "Critic | None" = None) -> Draft:
    """Begin a scene. The same corpus, request and seed always give the same one."""
    rng = np.random.default_rng(request.seed)
    named = find_cast(corpus, request.cast)
    if request.method != "reply":
        from mummery_engine.scenes.paper import paper_lines

        if request.about or request.critic:
            raise SettingsError("A subject and the critic work only with the method 'reply'.")
        names = [corpus.cast.characters[who].name for who in named]
        return Draft(
            f"Scene {request.seed}", paper_lines(corpus, request, rng, names), notes=corpus.notes
        )

    from mummery_engine.scenes.casting import open_stage, share_of
    from mummery_engine.scenes.reply import reply_scene

    subject = find_subject(corpus, request.about) if request.about.strip() else None
    stage = open_stage(corpus, named, subject, request.max_copy, rng, share_of(request.seed or 0))
    draft = reply_scene(stage, request.lines, critic)
    return replace(draft, notes=(*corpus.notes, *(subject.notes if subject else ()), *draft.notes))
