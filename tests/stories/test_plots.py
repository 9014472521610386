from itertools import groupby
from random import Random

import pytest

from mummery_engine.plays.billing import billing_for
from mummery_engine.stories.casting import Player, is_being
from mummery_engine.stories.events import all_events
from mummery_engine.stories.plots import plots
from mummery_engine.stories.wording import Wording

PLAYERS = [Player("Orla", "she"), Player("Vole", "he"), Player("Kit"), Player("Bea", "she")]


@pytest.fixture(scope="module")
def thousand(lang):
    return [next(plots(lang, Random(seed))) for seed in range(1000)]


def replayed(plot):
    """Yield each event with the facts before it, by rules written apart from the planner's."""
    facts = set()
    for step in plot.steps:
        yield step.event, frozenset(facts)
        facts -= set(step.event.ends)
        for words in map(str.split, step.event.gives):
            if len(words) == 3 and words[1] == "has":
                facts = {fact for fact in facts if fact.split()[1:] != words[1:]}
            if len(words) == 3 and words[1] == "at":
                facts = {fact for fact in facts if fact.split()[:2] != words[:2]}
            facts.add(" ".join(words))


def test_every_precondition_is_met(thousand):
    for plot in thousand:
        for event, facts in replayed(plot):
            assert facts >= set(event.needs), event.name
            assert not facts & set(event.unless), event.name


def test_the_dead_and_gone_take_no_further_part(thousand):
    departures = 0
    for plot in thousand:
        for event, facts in replayed(plot):
            gone = {fact.split()[0] for fact in facts if fact.endswith(" is gone")}
            departures += len(gone)
            assert not gone & set(event.present), event.name
    assert departures


def test_a_thing_changes_hands_only_from_the_one_who_has_it(thousand):
    for plot in thousand:
        for event, facts in replayed(plot):
            for words in map(str.split, event.gives):
                if len(words) == 3 and words[1] == "has":
                    holders = {fact for fact in facts if fact.split()[1:] == words[1:]}
                    assert holders <= {*event.needs, " ".join(words)}, event.name


def test_every_event_changes_something_that_a_later_one_needs(thousand):
    for plot in thousand:
        events = [step.event for step in plot.steps]
        for place, event in enumerate(events[:-1]):
            later = {fact for each in events[place + 1 :] for fact in each.needs}
            assert later & set(event.gives), event.name


def test_plots_follow_the_grammar_to_the_outcome(thousand):
    for plot in thousand:
        beats = [beat for beat, _ in groupby(step.beat for step in plot.steps)]
        assert beats == ["setting", "event", "reaction", "attempt", "ending"]
        assert ("hero wins" if plot.ending == "happy" else "hero loses") in plot.steps[-1].world


def test_two_roles_never_get_the_same_noun(thousand):
    for plot in thousand:
        assert len({figure.noun for figure in plot.figures.values()}) == len(plot.figures)


def test_plots_differ_in_shape(thousand):
    shapes = {tuple(step.event.name for step in plot.steps) for plot in thousand}
    assert len(shapes) > 500


def test_every_event_can_happen(lang, thousand):
    rng = Random(0)
    more = [next(plots(lang, rng, ending=mood)) for mood in ["happy"] * 1500 + ["sad"] * 500]
    used = {step.event.name for plot in thousand + more for step in plot.steps}
    assert used == {event.name for event in all_events()}


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_players_are_given_parts_and_named_on_stage(lang, size):
    for seed in range(20):
        rng = Random(seed)
        plot = next(plots(lang, rng, PLAYERS[:size]))
        staged = billing_for(plot, rng)
        wording = Wording(plot, rng)
        directions = [wording.sentences(step.event.show) for step in plot.steps]
        text = " ".join(sentence for direction in directions for sentence in direction)
        named = {f.name: f.pronoun for f in plot.figures.values() if f.name and is_being(f.role)}
        assert named == {player.name: player.pronoun for player in PLAYERS[:size]}
        assert all(name in text for name in named)
        assert "Orla" in staged.logline
        assert all(directions)
        assert not set("{}[]|") & set(text + staged.logline + staged.title)
