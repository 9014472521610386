"""Stages a play: casts it, plans its tale, and fills the scenes with the corpus's talk."""

from random import Random
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.lines import Line
from mummery_engine.pieces import Draft
from mummery_engine.plays.acting import Acting
from mummery_engine.plays.billing import billing_for, cast_list
from mummery_engine.plays.blocking import Blocking
from mummery_engine.plays.naming import nouns_for
from mummery_engine.plays.plotting import plot_for
from mummery_engine.plays.props import furnished
from mummery_engine.plays.scenario import Scenario, scenario_for
from mummery_engine.plays.subjects import Brief, brief_for
from mummery_engine.plays.troupe import Troupe, troupe_for
from mummery_engine.requests import PlayRequest, SceneRequest
from mummery_engine.scenes.casting import set_stage
from mummery_engine.scenes.names import find_cast
from mummery_engine.stories.casting import Player
from mummery_engine.stories.lore import Lore


class Production(NamedTuple):
    """A play's lines, and what they were made from."""

    lines: list[Line]
    scenario: Scenario
    blocking: Blocking
    acting: Acting
    notes: tuple[str, ...]


def stage_play(corpus: Corpus, lore: Lore, request: PlayRequest) -> Draft:
    """Write a play. The same corpus, counts and request always give the same one."""
    play = produce(corpus, lore, request)
    title, logline = billing_for(play.scenario.plot, Random(request.seed))
    return Draft(title, iter(play.lines), logline, cast_list(play.blocking), play.notes)


def produce(corpus: Corpus, lore: Lore, request: PlayRequest) -> Production:
    """Cast, plot and act the play that a request asks for."""
    rng, chance = Random(request.seed), np.random.default_rng(request.seed)
    named = find_cast(corpus, request.cast)
    brief = brief_for(corpus, lore, request.about)
    stage = set_stage(corpus, named, brief.spoken, SceneRequest().max_copy, chance)
    troupe = troupe_for(stage, named)
    scenario = _scenario(corpus, lore, troupe, brief, request, rng)
    blocking = Blocking(scenario, rng)
    actors = {stage.name(who): who for who in troupe.everyone}
    parts = {role: actors[name] for role, name in blocking.names.items()}
    acting = Acting(stage, parts, nouns_for(corpus, scenario.plot, parts), brief.spoken)
    notes = corpus.notes + brief.notes + scenario.plot.notes
    return Production(acting.play(blocking.scenes), scenario, blocking, acting, notes)


def _scenario(
    corpus: Corpus, lore: Lore, troupe: Troupe, brief: Brief, request: PlayRequest, rng: Random
) -> Scenario:
    leads = [_player(corpus, who) for who in troupe.leads]
    spares = [_player(corpus, who) for who in troupe.spares]
    mate = None if troupe.mate is None else _player(corpus, troupe.mate)
    if brief.plotted and mate and len(request.cast) < 2:
        leads, spares = leads[:1], leads[1:] + spares  # the subject's plots may have no foil
    plot = plot_for(lore, leads, spares, brief.plotted, request.ending, rng)
    return scenario_for(furnished(plot, corpus, rng, brief.prize), mate, rng)


def _player(corpus: Corpus, who: int) -> Player:
    character = corpus.cast.characters[who]
    return Player(character.name, character.pronoun)
