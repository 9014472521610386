"""Stages a play: casts it, plans its tale, and fills the scenes with the corpus's talk."""

import re
from collections.abc import Iterator
from random import Random

import numpy as np
from msgspec.structs import replace

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.errors import WritingError
from mummery_engine.lines import Direction, Line, Speech
from mummery_engine.pieces import Draft, Role
from mummery_engine.plays.blocking import Blocking, Scene, Talk, described
from mummery_engine.plays.plotting import brief_for, plot_for
from mummery_engine.plays.props import spoken_at
from mummery_engine.plays.routines import CHAT, MATE
from mummery_engine.plays.speaking import Speaker
from mummery_engine.plays.troupe import troupe
from mummery_engine.requests import PlayRequest, SceneRequest
from mummery_engine.scenes.casting import set_stage
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.steering import Subject, find_cast, find_subject
from mummery_engine.stories.casting import Player
from mummery_engine.stories.directing import treatment
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.plots import Plot

_CHAT_LENGTH = 3


def stage_play(corpus: Corpus, lore: Lore, request: PlayRequest) -> Draft:
    """Write a play. The same corpus, counts and request always give the same one."""
    rng = Random(request.seed)
    named = find_cast(corpus, request.cast)
    brief = brief_for(corpus, lore, request.about)
    stage = set_stage(corpus, named, brief.spoken, SceneRequest().max_copy, np.random.default_rng(request.seed))
    actors = troupe(stage, named)
    mate = actors.pop() if len(actors) > 2 else None
    if len(actors) > 2 and len(named) < 2 and (brief.plotted or rng.random() < 0.3):
        actors.pop()
    characters = corpus.cast.characters
    players = [Player(characters[who].name, characters[who].pronoun) for who in actors]
    plot = plot_for(corpus, lore, players, brief, request, rng)
    by_name = {stage.name(who): who for who in actors}
    parts = {f.role: by_name[f.name] for f in plot.figures.values() if f.name}
    if mate is not None:
        parts[MATE] = mate
    names = {role: stage.name(who) for role, who in parts.items()}
    subject = brief.spoken
    if not subject and "prize" in plot.figures:
        try:
            subject = find_subject(corpus, plot.figures["prize"].noun)
        except WritingError:
            pass
    stage.mentions = stage.mentions[:0]
    speaker = Speaker(stage)
    lines = [line for scene in Blocking(plot, names, rng).scenes() for line in _played(scene, speaker, parts, subject, stage)]
    titled = replace(plot, figures={r: replace(f, name=f.name.title()) for r, f in plot.figures.items()})
    front = treatment(titled, rng)
    order = sorted(names, key=lambda r: actors.index(parts[r]) if r != MATE else 9)
    cast = tuple(Role(names[r], described(titled, r)) for r in order)
    return Draft(front.title, iter(lines), front.logline, cast, corpus.notes + brief.notes + plot.notes)


def _played(scene, speaker, parts, subject, stage):
    yield scene.heading
    for entry in scene.entries:
        if isinstance(entry, Direction):
            yield entry
            continue
        roles = [m.role for m in entry.exchange]
        if entry.exchange[0].intents == ((CHAT,),):
            yield from speaker.chat([parts[r] for r in roles], _CHAT_LENGTH, subject)
            continue
        for at, move in enumerate(entry.exchange):
            near = [r for r in [*roles[max(at-1,0):at+2], "hero"] if r != move.role]
            speech = speaker.say(parts[move.role], parts[near[0]] if near else -1, move.intents, spoken_at(stage.corpus, entry.thing))
            if not speech:
                break
            yield speech
