"""Stages a play: casts it, plans its tale, and fills the scenes with the corpus's talk."""

import re
from random import Random

import numpy as np
from msgspec.structs import replace

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.pieces import Draft, Role
from mummery_engine.plays.acting import Acting
from mummery_engine.plays.blocking import Blocking
from mummery_engine.plays.naming import nouns_for
from mummery_engine.plays.plotting import plot_for
from mummery_engine.plays.props import furnished
from mummery_engine.plays.subjects import Brief, brief_for
from mummery_engine.plays.troupe import Troupe, troupe_for
from mummery_engine.requests import PlayRequest, SceneRequest
from mummery_engine.scenes.casting import set_stage
from mummery_engine.scenes.steering import find_cast
from mummery_engine.stories.casting import Player
from mummery_engine.stories.directing import treatment
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.plots import Plot


def stage_play(corpus: Corpus, lore: Lore, request: PlayRequest) -> Draft:
    """Write a play. The same corpus, counts and request always give the same one."""
    rng, chance = Random(request.seed), np.random.default_rng(request.seed)
    named = find_cast(corpus, request.cast)
    brief = brief_for(corpus, lore, request.about)
    stage = set_stage(corpus, named, brief.spoken, SceneRequest().max_copy, chance)
    troupe = troupe_for(stage, named)
    plot = _plot(corpus, lore, troupe, brief, request, rng)
    blocking = Blocking(plot, "" if troupe.mate is None else stage.name(troupe.mate), rng)
    actors = {stage.name(who): who for who in troupe.everyone}
    parts = {role: actors[name] for role, name in blocking.names.items()}
    acting = Acting(stage, parts, nouns_for(corpus, plot, parts), brief.spoken)
    lines = acting.play(list(blocking.scenes()))
    front = treatment(_in_prose(plot), rng)
    notes = corpus.notes + brief.notes + plot.notes
    return Draft(front.title, iter(lines), front.logline, _cast_list(blocking), notes)


def _plot(
    corpus: Corpus, lore: Lore, troupe: Troupe, brief: Brief, request: PlayRequest, rng: Random
) -> Plot:
    leads, spares = troupe.leads, troupe.spares
    if brief.plotted and troupe.mate is not None and len(request.cast) < 2:
        leads, spares = leads[:1], leads[1:] + spares  # the subject's plots may have no foil
    players = [_players(corpus, group) for group in (leads, spares)]
    plot = plot_for(lore, players[0], players[1], brief.plotted, request.ending, rng)
    return furnished(plot, corpus, rng, brief.prize)


def _players(corpus: Corpus, group: list[int]) -> list[Player]:
    characters = (corpus.cast.characters[who] for who in group)
    return [Player(character.name, character.pronoun) for character in characters]


def _cast_list(blocking: Blocking) -> tuple[Role, ...]:
    hero = _as_name(blocking.names["hero"])
    return tuple(
        Role(blocking.names[role], blocking.described(role, hero)) for role in blocking.seen
    )


def _in_prose(plot: Plot) -> Plot:
    figures = {role: replace(own, name=_as_name(own.name)) for role, own in plot.figures.items()}
    return replace(plot, figures=figures)


def _as_name(cue: str) -> str:
    """Return a cue as it is written in prose: "The King’s Fool", "Duke of York", "Henry IV"."""
    small = r"(?<= )(?:Of|The|And|De|Von)\b|(?<=['’])S\b"
    text = re.sub(small, lambda word: word[0].lower(), cue.title())
    return re.sub(r"(?<= )[IVX][ivx]+$", lambda numeral: numeral[0].upper(), text)
